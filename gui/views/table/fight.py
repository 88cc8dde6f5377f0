"""The foes, the round, and whose turn it is."""

from core.campaign.actions.fight import NextTurn, StartFight
from core.combat.order import turn_order
from gui.session.context import ViewContext
from gui.views.forms.short import FightTitleForm
from gui.views.table.arrivals import Arrivals
from gui.views.table.chips import attack_chips
from gui.views.table.fallen import FallenFoes
from gui.views.table.foe_row import FoeRow
from gui.views.table.lineup import Lineup
from gui.views.table.morale_bar import MoraleBar
from gui.views.table.order_strip import OrderStrip
from gui.widgets import theme
from gui.widgets.flow import FlowBox
from gui.widgets.layout import Box, column, row
from gui.widgets.text import Button, Elided, Label


class FightPanel(Box):
    def __init__(self, context: ViewContext) -> None:
        super().__init__()
        self._context = context
        self._title, self._round = Elided(role="heading"), Label()
        self._foes = Lineup(
            context, "foes", lambda _: FoeRow, "No foes. Press Add foes, or start an encounter from Prep.", gap=4
        )
        self._foes.setMaximumHeight(theme.px(7 * 36 + 18))
        self._turn, self._attacks, self._order = Elided(role="name", tone="gold"), FlowBox(), OrderStrip(context)
        self._shown_attacks: object = None
        self._morale, self._fallen = MoraleBar(context), FallenFoes(context)
        rename = Button("Name", self._name, "small", "Give this fight a title")
        add, end = context.menu.button("foes", "Add foes", "small"), context.menu.button("end", "End fight", "small")
        self._start = Button(
            "Start fight", lambda: context.runner.perform(StartFight()), "main", context.menu.hint("next")
        )
        next_turn = Button(
            "Next turn", lambda: context.runner.perform(NextTurn(skip_idle=True)), "main", context.menu.hint("next")
        )
        self._volley, side = context.menu.button("volley", "Group attacks"), context.menu.button("side", "End side")
        turn = row(self._turn, (self._attacks, 1), self._volley, side, next_turn)
        self._in_fight = (Box(column(turn, self._order, gap=4, margin=(4, 0))), rename, end, self._round)
        self._note = note = Elided(role="small")
        self._at_peace = Box(row((note, 1), context.menu.button("setup", "Set up…"), self._start, margin=(4, 0)))
        self._arrivals, odds = Arrivals(context), context.menu.button("forecast", "Forecast", "small")
        head = row(self._title, rename, None, self._round, odds, add, end, margin=(4, 0))
        self.setLayout(
            column(head, self._foes, self._fallen, self._arrivals, self._in_fight[0], self._at_peace, self._morale)
        )

    def _name(self) -> None:
        if fight := self._context.state.fight:
            FightTitleForm(self._context, fight).open()

    def refresh(self) -> None:
        state, active = self._context.state, self._context.state.active
        fight = state.fight
        self._foes.refresh(self._fallen.refresh())
        self._morale.refresh()
        self._arrivals.refresh()
        self._title.setText(fight.title if fight and fight.title else "Encounter")
        for widget in self._in_fight:
            widget.setVisible(fight is not None)
        self._at_peace.setVisible(fight is None)
        # A foe's attacks are on its own row.
        attacker = active if active and active.side == "party" else None
        if (attacker, state.rules) != self._shown_attacks:
            self._shown_attacks = (attacker, state.rules)
            self._attacks.set_items(attack_chips(self._context, attacker) if attacker else ())
        width = f" · {state.width} abreast" * bool(state.width)
        if not fight:
            self._note.setText(f"No fight is under way{width}.")
            self._at_peace.setEnabled(any(not one.dead for one in turn_order(state)))
            return
        self._order.refresh()
        self._round.setText(f"Round {fight.round}" + f" · {fight.first} first" * state.rules.combat.by_side + width)
        status = "" if not active or active.status == "up" else f" ({active.status})"
        self._turn.setText(f"{active.name}'s turn{status}" if active else "Everyone has acted")
        self._volley.setVisible(bool(active and active.side == "foes" and active.attacks and not active.dead))
