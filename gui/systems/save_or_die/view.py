"""Save or Die! in the window: the strip of twenty faces, recuperation and the options."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, cast

from PySide6.QtCore import QEvent, QRectF
from PySide6.QtGui import QHelpEvent, QPainter
from PySide6.QtWidgets import QToolTip, QWidget

from core.base.record import Modifier, Positive
from core.campaign.state import State
from core.rules.creature import Creature
from core.rules.rulebook import Rulebook
from core.rules.tables import Row
from core.systems.save_or_die.actions import BeginRecuperation, Recuperate
from core.systems.save_or_die.creature import RECUPERATION_DAYS, SaveOrDieCreature, SaveOutcome
from gui.components.options_card import OptionsCard
from gui.session.context import ViewContext
from gui.systems.system_view import KeptField, SheetRows, SystemView, SystemWidget
from gui.widgets import theme
from gui.widgets.fields import CheckBox, TextField
from gui.widgets.layout import Box, column, row
from gui.widgets.painted import Painted, fill, paint_die, write
from gui.widgets.text import Button, Elided, Label, tip

_LOOKS: dict[SaveOutcome, tuple[str, str, str]] = {
    "dead": ("grave", "✝", "kill"),
    "maimed": ("hurt", "×", "maim"),
    "hurt": ("good", "·", "only hurt"),
}


class Strip(Painted):
    """What each face of the save would do. The tall form numbers the faces."""

    def __init__(self, height: int) -> None:
        super().__init__()
        self.fates: list[tuple[SaveOutcome, Row | None]] = []
        self.setFixedHeight(height)
        self.setAccessibleName("Faces of the save")

    def show_save(self, body: SaveOrDieCreature, bonus: int, book: Rulebook) -> None:
        fates = [body.save_outcome(face, bonus + body.condition_bonus("saves"), book) for face in range(1, 21)]
        if fates != self.fates:
            self.fates = fates
            self.setAccessibleDescription(self.tally())
            self.update()

    def tally(self) -> str:
        counts = Counter(fate for fate, _ in self.fates)
        return ", ".join(f"{counts[fate]} {verb}" for fate, (_, _, verb) in _LOOKS.items() if counts[fate])

    def paint(self, painter: QPainter) -> None:
        pitch, tall = (self.width() + 2) / 20, self.height() > 20
        for index, (fate, _) in enumerate(self.fates):
            tone, mark, _verb = _LOOKS[fate]
            box = QRectF(index * pitch, 0, pitch - 2, self.height())
            fill(painter, box, theme.faded(theme.colour_of(tone), 0.9 if tall else 0.75), 3)
            if tall:
                write(painter, box.adjusted(0, 0, 0, -11), str(index + 1), theme.NIGHT, 11, True)
            write(painter, box.adjusted(0, 12 * tall, 0, 0), mark, theme.NIGHT, 10, True)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.fates:
            index = min(19, event.pos().x() * 20 // self.width())
            entry = self.fates[index][1]
            said = f"{entry.text}\n{entry.effects()}" if entry else "The save fails."
            QToolTip.showText(event.globalPos(), tip(f"{index + 1}: {said}"), self)
            return True
        return super().event(event)


class CardStrip(SystemWidget):
    def __init__(self, context: ViewContext) -> None:
        super().__init__(context)
        self._strip = Strip(12)
        self.setLayout(row(self._strip))

    def show_creature(self, creature: Creature) -> None:
        self._strip.show_save(body := cast(SaveOrDieCreature, creature), body.save_bonus, self.context.state.book)
        self.setVisible(not creature.dead)


class SaveOrDieControls(SystemWidget):
    def __init__(self, context: ViewContext) -> None:
        super().__init__(context)
        self._strip, self._note = Strip(27), Elided(role="small")
        self._bonus = KeptField(context, "Save bonus", "save_bonus", Modifier)
        self._bonus.textChanged.connect(self.preview)
        hint = f"Sit out {RECUPERATION_DAYS} days on the bench; the roll is made when they have passed"
        begin = Button("Recuperate", lambda: context.on_selected(BeginRecuperation), hint=hint)
        now = Button(
            "Recuperated already",
            lambda: context.on_selected(Recuperate),
            hint="Make the roll now, with no days on the bench",
        )
        self.buttons = dict.fromkeys(
            (begin, now), lambda body: body.can_mend(context.state.book) and not context.state.fight
        )
        self.setLayout(column(row((self._strip, 1), Label("Save bonus", "small"), self._bonus), self._note, gap=2))

    def preview(self) -> None:
        body, book, amount = self.context.selection.creature, self.context.state.book, self.amount
        if not isinstance(body, SaveOrDieCreature):
            return
        self._strip.show_save(body, self._bonus.get_or(0), book)
        massive = body.massive_from(book)
        when = f"The save comes at {max(1, body.hp)} damage" + (f"; {massive} kills outright" if massive else "")
        if isinstance(amount, int):
            when = "This calls for the save" if body.calls_for_save(amount) else when
            when = "Massive damage: this kills with no save" if massive and amount >= massive else when
        self._note.setText(f"{when}. Of the faces, {self._strip.tally()}.")

    def blow_keys(self) -> dict[str, Any]:
        return {"save_bonus": self._bonus.get() or 0}


class SaveOrDieView(SystemView):
    PART_HEIGHT: ClassVar[int] = 15

    def paint_emblem(self, painter: QPainter, box: QRectF) -> None:
        for place, (face, colour) in enumerate((("4", theme.RED), ("12", theme.AMBER), ("19", theme.GREEN))):
            die = QRectF(box.center().x() + 62 * place - 90, box.center().y() - 28, 56, 56)
            paint_die(painter, die, 20, face, colour, colour, theme.NIGHT)

    def card_part(self, context: ViewContext, compact: bool) -> SystemWidget | None:
        return None if compact else CardStrip(context)

    def controls(self, context: ViewContext) -> SystemWidget:
        return SaveOrDieControls(context)

    def about(self, creature: Creature) -> str:
        return f"saves on {creature.save_death}"

    def sheet_rows(self, state: State, new: bool) -> SheetRows:
        return [] if new else [{"recuperating": (TextField("Days of recuperation left", Positive), 2)}]

    def options(self, context: ViewContext) -> Box:
        card = OptionsCard(context, "Save or Die!", "save_or_die")
        card.body.addWidget(Label("At 0 HP, save against death. The same d20 picks the injury.", wrap=True))
        card.option(
            CheckBox("Massive damage"), "massive_damage", "Damage past 0 that exceeds maximum HP allows no save."
        )
        card.option(
            CheckBox("Recuperation"),
            "recuperation",
            "Scores lose 1d8 and two weeks restore 1d4. Off, they lose 1d4 for good.",
        )
        card.option(
            CheckBox("Costly restoration"),
            "costly_restoration",
            "Raising, or restoring a part, costs 1 CON for each d100 rolled.",
        )
        return card

    def lab_pages(self) -> Mapping[str, Callable[[ViewContext], QWidget]]:
        from gui.systems.save_or_die.lab_page import SavePage

        return {"Saves and injuries": SavePage}
