"""The Canonical Hours, with a marker for each character who has a track."""

import re
from collections import Counter
from math import cos, radians, sin
from string import digits

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath, QPen

from core.actions.doom import SetHour
from core.creature import Creature
from core.doom.hours import HOURS, VIGIL, hour_name
from core.words import counted
from gui import theme
from gui.desk import Desk
from gui.forms.peril import PerilForm
from gui.widgets.layout import Box, column, row
from gui.widgets.painted import Painted, paint_bead, write
from gui.widgets.text import Button, Label

_HOUR = 360 / VIGIL
_BAND = 22


def initials(creatures: list[Creature]) -> dict[str, str]:
    """One letter where that tells them apart, and otherwise two. A title such as Sir is passed over."""
    names = {one.id: re.sub(r"^\S{1,3} +(?=[^\W\d])", "", one.name) for one in creatures}
    shared = Counter(name[0].upper() for name in names.values())
    letters: dict[str, str] = {}
    for key, name in names.items():
        first, *others = name.split()
        seconds = (
            [""] if shared[name[0].upper()] == 1 else [*(word[0] for word in others[::-1]), *first[1:], *digits[1:]]
        )
        tries = [name[0].upper() + second for second in seconds]
        letters[key] = next((one for one in tries if one not in letters.values()), tries[0])
    return letters


class Clock(Painted):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.setAccessibleName("Doom clock")
        self.setMinimumHeight(170)

    def tracked(self) -> list[Creature]:
        return [one for one in self._desk.state.creatures if one.doom and one.present]

    def subject(self) -> Creature | None:
        """The selected creature if it has a track; otherwise the living one nearest to Vigil."""
        selected = self._desk.creature
        if selected and selected.doom:
            return selected
        return max(self.tracked(), key=lambda one: (not one.dead, one.doom or 0), default=None)

    def _radius(self) -> float:
        return min(self.height() / 2 - 17, self.width() / 2 - 66)

    def _point(self, hour: float, radius: float) -> QPointF:
        angle = radians(hour * _HOUR)
        return QPointF(self.width() / 2 + radius * sin(angle), self.height() / 2 - radius * cos(angle))

    def markers(self) -> list[tuple[Creature, QRectF]]:
        placed = []
        for hour in range(1, VIGIL + 1):
            here = [one for one in self.tracked() if one.doom == hour]
            for index, creature in enumerate(here):
                # Three fit along an hour; more go in two rings, then closer together.
                across = min(len(here), max(3, -(-len(here) // 2)))
                ring, place = divmod(index, across)
                turn = (place - (across - 1) / 2) * 0.99 / max(3, across)
                centre = self._point(hour + turn, self._radius() - _BAND / 2 + (8 - ring * 17) * (len(here) > across))
                placed.append((creature, QRectF(centre.x() - 9.5, centre.y() - 9.5, 19, 19)))
        return placed

    def paint(self, painter: QPainter) -> None:
        subject, radius = self.subject(), self._radius()
        lowest = subject.lowest_hour(self._desk.state.book) if subject else 1
        for hour, name in enumerate(HOURS, 1):
            self._paint_hour(painter, hour, faded=hour < lowest or not subject)
            current = subject is not None and subject.doom == hour
            anchor, side = self._point(hour, radius + 8), round(sin(radians(hour * _HOUR)) * 1.4)
            box = QRectF(anchor.x() - 35 + 35 * side, anchor.y() - 9, 70, 18)
            align = (Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight)[side]
            colour = theme.TEXT if current else theme.FAINT if hour < lowest else theme.MUTED
            write(painter, box, name, colour, 12, serif=True, align=align | Qt.AlignmentFlag.AlignVCenter)
        cross = self._point(VIGIL, radius - _BAND / 2)
        painter.setPen(QPen(QColor(theme.MUTED), 1.5))
        painter.drawLine(cross + QPointF(0, -6), cross + QPointF(0, 7))
        painter.drawLine(cross + QPointF(-4, -2), cross + QPointF(4, -2))
        if subject:
            painter.setPen(QPen(QColor(theme.TEXT), 2.5, c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(
                QLineF(self._point(lowest - 0.5, radius - _BAND - 3), self._point(lowest - 0.5, radius + 4))
            )
        self._paint_face(painter, subject, lowest)
        letters = initials(self.tracked())
        for creature, box in self.markers():
            painter.setPen(QPen(QColor(theme.TEXT if creature is subject else theme.NIGHT), 1.5))
            painter.setBrush(QColor(theme.NIGHT))
            painter.drawEllipse(box.adjusted(-2, -2, 2, 2) if creature is subject else box)
            paint_bead(painter, box, theme.FAINT if creature.dead else theme.IVORY, letters[creature.id])

    def _paint_hour(self, painter: QPainter, hour: int, faded: bool) -> None:
        radius, centre = self._radius(), self._point(0, 0)
        outer = QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)
        start, sweep = 90 - (hour - 0.5) * _HOUR - 1, 2 - _HOUR
        path = QPainterPath()
        path.arcMoveTo(outer, start)
        path.arcTo(outer, start, sweep)
        path.arcTo(outer.adjusted(_BAND, _BAND, -_BAND, -_BAND), start + sweep, -sweep)
        path.closeSubpath()
        painter.fillPath(path, theme.faded(theme.HOURS[hour - 1], 0.25 if faded else 1))

    def _paint_face(self, painter: QPainter, subject: Creature | None, lowest: int) -> None:
        lines = [("No tracks yet", theme.MUTED, 12, -14), ("add one on a sheet", theme.FAINT, 11, 3)]
        if subject and subject.doom:
            age = subject.age(self._desk.state.book)
            left = "dead" if subject.dead else f"{counted(VIGIL - subject.doom, 'hour')} to Vigil"
            lines = [
                (hour_name(subject.doom), theme.TEXT, 20, -42),
                (subject.name + ("" if age is None else f", {age}"), theme.TEXT, 12, -17),
                (left, theme.MUTED, 11, -1),
                (f"lowest: {hour_name(lowest)}", theme.MUTED, 11, 14),
            ]
        centre, width = self._point(0, 0), 2 * (self._radius() - _BAND) - 8
        for text, colour, size, top in lines:
            write(
                painter,
                QRectF(centre.x() - width / 2, centre.y() + top, width, size + 7),
                text,
                colour,
                size,
                serif=size > 14,
            )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for creature, box in self.markers():
            if box.contains(event.position()):
                self._desk.select(creature.id)


class DoomPanel(Box):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._clock = Clock(desk)
        self._earlier = Button("Earlier", lambda: self._move(-1), "small", "Move the marker back an hour")
        self._later = Button("Later", lambda: self._move(1), "small", "Move the marker on an hour")
        self._roll = Button("Roll…", self._open_roll, "small", "A perilous roll")
        head = row(Label("Doom", "heading"), None, self._earlier, self._later, self._roll, gap=4)
        self.setLayout(column(head, (self._clock, 1), gap=2))
        desk.changed.connect(self._refresh)

    def _refresh(self) -> None:
        subject = self._clock.subject()
        for button in (self._earlier, self._later, self._roll):
            button.setEnabled(subject is not None and not subject.dead)
        hours = "\n".join(f"{one.name}: {hour_name(one.doom or 1)}" for one in self._clock.tracked())
        self._clock.setAccessibleDescription(hours)
        self._clock.update()

    def _move(self, by: int) -> None:
        if (subject := self._clock.subject()) and subject.doom:
            self._desk.select(subject.id)
            self._desk.perform(SetHour(subject.id, max(1, subject.doom + by)))

    def _open_roll(self) -> None:
        if subject := self._clock.subject():
            self._desk.select(subject.id)
            PerilForm(self._desk, subject).open()
