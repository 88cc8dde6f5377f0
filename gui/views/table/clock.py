"""The Canonical Hours, with a marker for each character who has a track."""

from PySide6.QtGui import QMouseEvent, QPainter

from core.campaign.actions.doom import SetHour
from core.rules.creature import Creature
from core.rules.doom_track import hour_name
from gui.session.context import ViewContext
from gui.views.forms.peril import PerilForm
from gui.views.table.dial import Dial, Hands
from gui.widgets.layout import Box, column, row
from gui.widgets.painted import Painted
from gui.widgets.text import Button, Label


class Clock(Painted):
    def __init__(self, context: ViewContext) -> None:
        super().__init__()
        self._context = context
        self.setAccessibleName("Doom clock")
        self.setMinimumHeight(150)
        self.hands = Hands(self)

    def tracked(self) -> list[Creature]:
        return [one for one in self._context.state.creatures if one.doom and one.present]

    def subject(self) -> Creature | None:
        """The selected creature if it has a track; otherwise the living one nearest to Vigil."""
        selected = self._context.selection.creature
        if selected and selected.doom:
            return selected
        return max(self.tracked(), key=lambda one: (not one.dead, one.doom or 0), default=None)

    def dial(self) -> Dial:
        return Dial(
            self.width(), self.height(), self.tracked(), self.subject(), self._context.state.book, self.hands.hours()
        )

    def paint(self, painter: QPainter) -> None:
        self.dial().paint(painter)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for creature, box in self.dial().markers():
            if box.contains(event.position()):
                self._context.selection.select(creature.id)


class DoomPanel(Box):
    def __init__(self, context: ViewContext) -> None:
        super().__init__()
        self._context = context
        self._clock = Clock(context)
        self._shown: object = None
        self._earlier = Button("Earlier", lambda: self._move(-1), "small", "Move the marker back an hour")
        self._later = Button("Later", lambda: self._move(1), "small", "Move the marker on an hour")
        self._roll = Button("Roll…", self._open_roll, "small", "A perilous roll")
        head = row(Label("Doom", "heading"), None, self._earlier, self._later, self._roll, gap=4)
        self.setLayout(column(head, (self._clock, 1), gap=2))
        context.changed.connect(self._refresh)

    def _refresh(self) -> None:
        subject = self._clock.subject()
        for button in (self._earlier, self._later, self._roll):
            button.setEnabled(subject is not None and not subject.dead)
        hours = "\n".join(f"{one.name}: {hour_name(one.doom or 1)}" for one in self._clock.tracked())
        self._clock.setAccessibleDescription(hours)
        self._clock.hands.move_to(self._clock.tracked())
        faces = [(one.name, one.doom, one.born, one.dead, one is subject) for one in self._clock.tracked()]
        shown = (faces, self._context.state.book)
        if shown != self._shown:
            self._shown = shown
            self._clock.update()

    def _move(self, by: int) -> None:
        if (subject := self._clock.subject()) and subject.doom:
            self._context.selection.select(subject.id)
            self._context.runner.perform(SetHour(subject.id, max(1, subject.doom + by)))

    def _open_roll(self) -> None:
        if subject := self._clock.subject():
            self._context.selection.select(subject.id)
            PerilForm(self._context, subject).open()
