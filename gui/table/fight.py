"""The foes, the round, and whose turn it is."""

from core.actions.fight import EndFight, NextTurn, StartFight
from core.combat.order import turn_order
from core.words import listed
from gui.desk import Desk
from gui.forms.foes import FoesForm
from gui.forms.short import FightTitleForm
from gui.table.creature_box import attack_chips
from gui.table.foe_row import FoeRow
from gui.table.lineup import Lineup
from gui.widgets.layout import Box, Flow, column, row
from gui.widgets.text import Button, Elided


class FightPanel(Box):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._title, self._round = Elided(role="heading"), Elided()
        self._rename = Button("Name", self._name, "small", "Give this fight a title")
        self._end = Button(
            "End fight", lambda: desk.perform(EndFight()), "small", "The foes leave; the party keeps its wounds"
        )
        add = Button("Add foes", lambda: FoesForm(desk).open(), "small")
        self._foes = Lineup(desk, "foes", lambda _: FoeRow, "No foes. Press Add foes to bring some on.", gap=4)
        self._foes.setMaximumHeight(7 * 36 + 18)
        self._turn, self._then, self._attacks = Elided(role="name", tone="gold"), Elided(role="small"), Flow()
        self._shown_attacks: object = None
        self._start = Button("Start fight", lambda: desk.perform(StartFight()), "main", "Roll initiative (Ctrl+Enter)")
        self._next = Button("Next turn", lambda: desk.perform(NextTurn()), "main", "End this turn (Ctrl+Enter)")
        head = row(self._title, self._rename, None, self._round, add, self._end, margin=(4, 0))
        whose = column(row(self._turn, (self._attacks, 1), gap=10), self._then, gap=2)
        self.setLayout(column(head, self._foes, row((whose, 1), self._start, self._next, margin=(4, 0))))

    def _name(self) -> None:
        if fight := self._desk.state.fight:
            FightTitleForm(self._desk, fight).open()

    def refresh(self) -> None:
        state, active = self._desk.state, self._desk.active
        fight = state.fight
        self._foes.refresh()
        self._title.setText(fight.title if fight and fight.title else "Encounter")
        for widget in (self._rename, self._end, self._next, self._round, self._turn):
            widget.setVisible(fight is not None)
        self._start.setVisible(fight is None)
        self._start.setEnabled(any(not one.dead for one in turn_order(state, "party")))
        # A foe's attacks are on its own row.
        attacker = active if active and active.side == "party" else None
        if attacker != self._shown_attacks:
            self._shown_attacks = attacker
            self._attacks.set_items(attack_chips(self._desk, attacker) if attacker else ())
        if not fight:
            self._then.setText("No fight is under way. Starting one keeps the turns and rolls each one's end.")
            return
        self._round.setText(f"Round {fight.round} · {fight.first} first")
        status = "" if not active or active.status == "up" else f" ({active.status})"
        self._turn.setText(f"{active.name}'s turn{status}" if active else "Everyone has acted")
        after = [one.name for one in map(state.creature, fight.waiting[1:]) if not one.dead]
        self._then.setText(f"then {listed(after)}" if after else f"then round {fight.round + 1}")
