"""The Hit Die in the window: its ladder, the roll that a hit calls for, and the options."""

from functools import partial
from itertools import groupby
from typing import Any, ClassVar, cast

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QGridLayout

from core.base.record import Count, Text
from core.campaign.state import State
from core.combat.action import Action
from core.dice.notation import Notation, parse
from core.dice.outcomes import values
from core.rules.creature import Creature
from core.rules.rulebook import Rulebook
from core.systems.hit_die.actions import KeepersCall, Ruling
from core.systems.hit_die.creature import HitDieCreature
from core.systems.hit_die.options import CALLS, LADDER, HitDieOptions
from core.systems.registry import report_on
from gui.components.options_card import OptionsCard
from gui.session.context import ViewContext
from gui.systems.system_view import KeptField, SheetRows, SystemView, SystemWidget
from gui.widgets import theme
from gui.widgets.fields import CheckBox, Dropdown, TextField
from gui.widgets.layout import Box, row
from gui.widgets.painted import Painted, paint_die, write
from gui.widgets.text import Button, Label

_RUNG = 40
_CALLS: dict[Ruling, tuple[str, str]] = {
    "comes_round": ("Comes round", "With a d4"),
    "scarred": ("Scarred", "Comes round with a d4, and a lasting injury"),
    "taken": ("Taken", "Captured, lost or in hospital. They wait on the bench"),
    "dies": ("Dies", ""),
}


class Ladder(Painted):
    """From d4 up to the starting die. The present one is solid, and those lost are ghosts."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self._die = self._start = 0
        self.setFixedHeight(size)
        self.setAccessibleName("Hit Die ladder")

    def show_die(self, body: HitDieCreature) -> None:
        self._die, self._start = 0 if body.dead else body.die, body.hit_die or 0
        self.setAccessibleDescription(report_on(body).summary()[0])
        self.update()

    def paint(self, painter: QPainter) -> None:
        size, rungs = self.height() - 3, [die for die in LADDER if die <= self._start]
        lit = theme.GREEN if self._die == self._start else theme.AMBER if self._die > LADDER[0] else theme.RED
        for index, die in enumerate(rungs):
            box = QRectF(3 + index * _RUNG, 1, size, size)
            if index:
                painter.setPen(QPen(QColor(theme.LINE), 1.5))
                painter.drawLine(
                    QLineF(box.left() - _RUNG + size + 2, box.center().y(), box.left() - 2, box.center().y())
                )
            edge = lit if die <= self._die else theme.FAINT
            body, ink = (lit, theme.NIGHT) if die == self._die else (theme.CARD, edge)
            paint_die(painter, box, die, str(die), body, edge if die <= self._die else theme.LINE, ink)
        words = QRectF(len(rungs) * _RUNG, 0, self.width() - len(rungs) * _RUNG, self.height())
        right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        write(painter, words, f"d{self._die} of d{self._start}" if self._die else "", theme.MUTED, 11, align=right)


class CardLadder(SystemWidget):
    def __init__(self, context: ViewContext, compact: bool) -> None:
        super().__init__(context)
        self._ladder = Ladder(26 if compact else 29)
        self.setLayout(row(self._ladder))

    def show_creature(self, creature: Creature) -> None:
        self._ladder.show_die(cast(HitDieCreature, creature))


def called_for(body: HitDieCreature, amount: Notation | None, book: Rulebook) -> str:
    """The roll for this damage; for dice, or with nothing typed, the roll for each damage that it might be."""
    if not body.die:
        return "Out of Action: further hits change nothing."
    stopped = body.armour + body.cover
    damages = sorted({1, *range(max(1, stopped), stopped + 2 + min(100, max(map(max, HitDieOptions.of(book).table))))})
    lead = ""
    if amount is not None:
        dice = parse(body.damage_dice(amount, book))
        damages = sorted(max(0, value) for value in values(dice))
        lead = f"Fixed at {dice.bonus}. " if parse(amount).dice and not dice.dice else ""
    runs = [(call, list(run)) for call, run in groupby(damages, lambda damage: body.call_for(damage, 0, book))]
    if len(runs) == 1:
        return f"{lead}{runs[0][0].on(body.die)}." if runs[0][0] else f"{lead}Nothing gets through: no roll."
    spans = [f"{run[0]}–{run[-1]}" if run[-1] > run[0] else str(run[0]) for _, run in runs]
    spans[-1] = spans[-1] if amount is not None else f"{runs[-1][1][0]}+"
    return " · ".join(f"{span} {call.name if call else 'no roll'}" for span, (call, _) in zip(spans, runs, strict=True))


class HitDieControls(SystemWidget):
    def __init__(self, context: ViewContext) -> None:
        super().__init__(context)
        self._cover, self._call = (
            KeptField(context, "Cover", "cover", Count),
            Label(role="small", tone="gold", wrap=True),
        )
        self._call.setAccessibleName("Roll called for")
        self._call.setFixedHeight(theme.px(30))
        self._cover.textChanged.connect(self.preview)
        self._words = TextField("The scar, or the cause", Text, example="the scar, or the cause")
        calls = [Button(name, partial(self._rule, call), hint=hint) for call, (name, hint) in _CALLS.items()]
        self._fighting = Box(row(Label("Cover"), self._cover, (self._call, 1), gap=8))
        self._out = Box(row(*calls, (self._words, 1)))
        self.setLayout(row(self._fighting, self._out))

    def show_creature(self, creature: Creature) -> None:
        self._fighting.setVisible(not creature.at_worst())
        self._out.setVisible(creature.at_worst())

    def _rule(self, call: Ruling) -> None:
        self.context.on_selected(partial(KeepersCall, call=call, words=self._words.text().strip()))
        self._words.clear()

    def preview(self) -> None:
        if isinstance(body := self.context.selection.creature, HitDieCreature):
            self._call.setText(called_for(body.but(cover=self._cover.get_or(0)), self.amount, self.context.state.book))

    def blow_keys(self) -> dict[str, Any]:
        return {"cover": self._cover.get() or 0}


class HitDieView(SystemView):
    PART_HEIGHT: ClassVar[int] = 32

    def paint_emblem(self, painter: QPainter, box: QRectF) -> None:
        for place, die in enumerate(LADDER[:4]):
            face = QRectF(box.center().x() + 50 * place - 98, box.center().y() - 23, 46, 46)
            body, edge, ink = (
                (theme.AMBER, theme.AMBER, theme.NIGHT)
                if die == 6
                else (theme.CARD, *[theme.AMBER if die < 6 else theme.FAINT] * 2)
            )
            paint_die(painter, face, die, str(die), body, edge, ink)

    def card_part(self, context: ViewContext, compact: bool) -> SystemWidget:
        return CardLadder(context, compact)

    def controls(self, context: ViewContext) -> SystemWidget:
        return HitDieControls(context)

    def paint_large(self, painter: QPainter, box: QRectF, creature: Creature, book: Rulebook) -> None:
        if die := cast(HitDieCreature, creature).die:
            size, lit = min(46.0, box.height()), theme.AMBER if creature.hurt() else theme.GREEN
            paint_die(
                painter, QRectF(box.x(), box.center().y() - size / 2, size, size), die, str(die), lit, lit, theme.NIGHT
            )

    def about(self, creature: Creature) -> str:
        armour = cast(HitDieCreature, creature).armour
        return f"armour {armour}" if armour else ""

    def marks(self, creature: Creature, book: Rulebook) -> list[tuple[str, str]]:
        cover = cast(HitDieCreature, creature).cover
        return [(creature.WORST_END, "grave")] if creature.at_worst() else [(f"Cover {cover}", "good")] if cover else []

    def sheet_rows(self, state: State, new: bool) -> SheetRows:
        sizes = {None: "The starting die"} | {die: f"d{die}" for die in LADDER[:-1]} | {0: HitDieCreature.WORST_END}
        return [
            {"armour": (TextField("Armour points", Count, example="0"), 2), "die_now": (Dropdown("Die now", sizes), 2)}
        ]

    def options(self, context: ViewContext) -> Box:
        card = OptionsCard(context, "Hit Die as a resource", "hit_die")
        card.body.addWidget(
            Label("From The Cthulhu Hack. A hit rolls the Hit Die, which shrinks on 1 or 2.", wrap=True)
        )
        card.option(CheckBox("Fixed damage"), "fixed_damage", "Damage dice deal their mean, rounded down, unrolled.")
        card.option(
            CheckBox("Bigger hits, worse rolls"),
            "scaled",
            "The most damage for each roll. More is Double Disadvantage.",
        )

        def top(rung: int, call: int) -> int:
            return context.state.rules.hit_die.table[rung][call]

        def set_top(rung: int, call: int, damage: int) -> Action:
            bands = [list(tops) for tops in context.state.rules.hit_die.table]
            bands[rung][call] = damage
            return card.setting({"bands": bands})

        grid = QGridLayout()
        for rung, die in enumerate(LADDER):
            grid.addWidget(Label(f"d{die}", "small"), 0, rung + 1)
        for place, call in enumerate(CALLS[:-1]):
            grid.addWidget(Label(call.name, "small"), place + 1, 0)
            for rung, die in enumerate(LADDER):
                field = TextField(f"{call.name} on a d{die}", Count, required=True)
                card.bind(field, partial(top, rung, place), partial(set_top, rung, place))
                grid.addWidget(field, place + 1, rung + 1)
        card.body.addLayout(grid)
        return card
