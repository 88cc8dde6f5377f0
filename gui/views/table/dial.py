"""The face of the Canonical Hours, painted alike for the GM and for the players."""

import re
from collections import Counter
from dataclasses import dataclass
from math import cos, radians, sin
from string import digits

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen
from PySide6.QtWidgets import QWidget

from core.base.words import counted
from core.rules.creature import Creature
from core.rules.doom_track import HOURS, VIGIL, hour_name
from core.rules.rulebook import Rulebook
from gui.widgets import theme
from gui.widgets.motion import Motion
from gui.widgets.painted import paint_bead, write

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


class Hands:
    """Where each marker is on its way from one hour to another."""

    def __init__(self, widget: QWidget) -> None:
        self.motion = Motion(widget)
        self._from: dict[str, float] = {}
        self._to: dict[str, float] = {}

    def move_to(self, tracked: list[Creature]) -> None:
        hours = {one.id: float(one.doom or 1) for one in tracked}
        if hours != self._to:
            self._from, self._to = self.hours(), hours
            if any(self._from.get(key, hour) != hour for key, hour in hours.items()):
                self.motion.play()

    def hours(self) -> dict[str, float]:
        left = 1 - self.motion.progress
        return {key: hour + (self._from.get(key, hour) - hour) * left for key, hour in self._to.items()}


@dataclass(frozen=True)
class Dial:
    width: float
    height: float
    tracked: list[Creature]
    # Whom the middle describes.
    subject: Creature | None
    book: Rulebook
    hours: dict[str, float]

    def _radius(self) -> float:
        return min(self.height / 2 - 17, self.width / 2 - 66)

    def _point(self, hour: float, radius: float) -> QPointF:
        angle = radians(hour * _HOUR)
        return QPointF(self.width / 2 + radius * sin(angle), self.height / 2 - radius * cos(angle))

    def markers(self) -> list[tuple[Creature, QRectF]]:
        placed = []
        for hour in range(1, VIGIL + 1):
            here = [one for one in self.tracked if one.doom == hour]
            for index, creature in enumerate(here):
                # Three fit along an hour; more go in two rings, then closer together.
                across = min(len(here), max(3, -(-len(here) // 2)))
                ring, place = divmod(index, across)
                turn = (place - (across - 1) / 2) * 0.99 / max(3, across)
                centre = self._point(
                    self.hours.get(creature.id, hour) + turn,
                    self._radius() - _BAND / 2 + (8 - ring * 17) * (len(here) > across),
                )
                placed.append((creature, QRectF(centre.x() - 9.5, centre.y() - 9.5, 19, 19)))
        return placed

    def paint(self, painter: QPainter) -> None:
        subject, radius = self.subject, self._radius()
        lowest = subject.lowest_hour(self.book) if subject else 1
        for hour, name in enumerate(HOURS, 1):
            self._paint_hour(painter, hour, faded=hour < lowest or not subject)
            current = subject is not None and subject.doom == hour
            anchor, side = self._point(hour, radius + 8), round(sin(radians(hour * _HOUR)) * 1.4)
            box = QRectF(anchor.x() - 35 + 35 * side, anchor.y() - 9, 70, 18)
            align = (Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight)[side]
            colour = theme.TEXT if current else theme.FAINT if hour < lowest else theme.MUTED
            write(painter, box, name, colour, 12, serif=True, align=align | Qt.AlignmentFlag.AlignVCenter)
        cross = self._point(VIGIL, radius - _BAND / 2)
        painter.setPen(QPen(QColor(theme.IVORY), 1.5))
        painter.drawLine(cross + QPointF(0, -6), cross + QPointF(0, 7))
        painter.drawLine(cross + QPointF(-4, -2), cross + QPointF(4, -2))
        if subject:
            painter.setPen(QPen(QColor(theme.TEXT), 2.5, c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(
                QLineF(self._point(lowest - 0.5, radius - _BAND - 3), self._point(lowest - 0.5, radius + 4))
            )
        self._paint_face(painter, subject, lowest)
        letters = initials(self.tracked)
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
        painter.fillPath(path, theme.faded(theme.HOUR_COLOURS[hour - 1], 0.25 if faded else 1))
        painter.strokePath(path, QPen(theme.faded(theme.FAINT, 0.35), 1))

    def _paint_face(self, painter: QPainter, subject: Creature | None, lowest: int) -> None:
        lines = [("No tracks yet", theme.MUTED, 12, -14), ("add one on a sheet", theme.FAINT, 11, 3)]
        if subject and subject.doom:
            age = subject.age(self.book)
            left = "dead" if subject.dead else f"{counted(VIGIL - subject.doom, 'hour')} to Vigil"
            lines = [
                (hour_name(subject.doom), theme.TEXT, 20, -42),
                (subject.name + ("" if age is None else f", {age}"), theme.TEXT, 12, -17),
                (left, theme.MUTED, 11, -1),
                (f"lowest: {hour_name(lowest)}", theme.MUTED, 11, 14),
            ]
        centre, width = self._point(0, 0), 2 * (self._radius() - _BAND) - 8
        shrink = min(1.0, width / 110)
        for text, colour, full_size, full_top in lines:
            size, top = round(full_size * shrink), full_top * shrink
            write(
                painter,
                QRectF(centre.x() - width / 2, centre.y() + top, width, size + 7),
                text,
                colour,
                size,
                serif=full_size > 14,
            )
