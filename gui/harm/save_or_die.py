"""Save or Die! in the window: the strip of twenty faces, recuperation and the options."""

from collections import Counter
from typing import Any, cast

from PySide6.QtCore import QEvent, QRectF
from PySide6.QtGui import QHelpEvent, QPainter
from PySide6.QtWidgets import QToolTip

from core.creature import Creature
from core.harm.save_or_die.actions import BeginRecuperation, Recuperate
from core.harm.save_or_die.saver import RECUPERATION_DAYS, Fate, Saver
from core.record import Modifier, Positive
from core.rulebook import Rulebook
from core.tables import Row
from gui import theme
from gui.desk import Desk
from gui.harm.face import Face, Part, SheetLines
from gui.harm.options import Options
from gui.widgets.fields import Check, Entry
from gui.widgets.layout import Box, column, row
from gui.widgets.painted import Painted, fill, write
from gui.widgets.text import Button, Elided, Label, tip

_LOOKS: dict[Fate, tuple[str, str, str]] = {
    "dead": ("grave", "✝", "kill"),
    "maimed": ("hurt", "×", "maim"),
    "hurt": ("good", "·", "only hurt"),
}


class Strip(Painted):
    """What each face of the save would do. The tall form numbers the faces."""

    def __init__(self, height: int) -> None:
        super().__init__()
        self.fates: list[tuple[Fate, Row | None]] = []
        self.setFixedHeight(height)
        self.setAccessibleName("Faces of the save")

    def show_save(self, body: Saver, bonus: int, book: Rulebook) -> None:
        fates = [body.fate(face, bonus, book) for face in range(1, 21)]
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


class StripPart(Part):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._strip = Strip(12)
        self.setLayout(row(self._strip))

    def show_creature(self, creature: Creature) -> None:
        self._strip.show_save(cast(Saver, creature), 0, self.desk.state.book)
        self.setVisible(not creature.dead)


class Controls(Part):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._strip, self._note = Strip(27), Elided(role="small")
        self._bonus = Entry("Save bonus", Modifier, example="0")
        self._bonus.setFixedWidth(theme.px(44))
        self._bonus.textChanged.connect(self.preview)
        hint = f"Sit out {RECUPERATION_DAYS} days on the bench; the roll is made when they have passed"
        begin = Button("Recuperate", lambda: desk.on_selected(BeginRecuperation), hint=hint)
        now = Button(
            "Recuperated already",
            lambda: desk.on_selected(Recuperate),
            hint="Make the roll now, with no days on the bench",
        )
        self._mend = Box(row(begin, now))
        self.setLayout(column(self._strip, self._note, row(Label("Save bonus"), self._bonus, self._mend, None), gap=4))

    def show_creature(self, creature: Creature) -> None:
        self._mend.setVisible(cast(Saver, creature).can_mend(self.desk.state.book) and not self.desk.state.fight)

    def preview(self) -> None:
        body, book, amount = self.desk.creature, self.desk.state.book, self.amount
        if not isinstance(body, Saver):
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


class SaveOrDieFace(Face):
    def card_part(self, desk: Desk, compact: bool) -> Part | None:
        return None if compact else StripPart(desk)

    def controls(self, desk: Desk) -> Part:
        return Controls(desk)

    def about(self, creature: Creature) -> str:
        return f"{creature.TITLE} on {creature.save_death}"

    def sheet_lines(self, new: bool) -> SheetLines:
        return [] if new else [{"recuperating": (Entry("Days of recuperation left", Positive), 2)}]

    def options(self, desk: Desk) -> Box:
        card = Options(desk, "Save or Die!", "save_or_die")
        card.body.addWidget(Label("At 0 HP, save against death. The same d20 picks the injury.", wrap=True))
        card.option(Check("Massive damage"), "massive_damage", "Damage past 0 that exceeds maximum HP allows no save.")
        card.option(
            Check("Recuperation"),
            "recuperation",
            "Scores lose 1d8 and two weeks restore 1d4. Off, they lose 1d4 for good.",
        )
        card.option(
            Check("Costly restoration"),
            "costly_restoration",
            "Raising, or restoring a part, costs 1 CON for each d100 rolled.",
        )
        return card
