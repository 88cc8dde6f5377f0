"""Beads, dice and bars. They differ by letter or shape as well as by colour."""

from collections.abc import Sequence
from math import cos, pi, sin

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QRadialGradient
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.widgets import theme

CENTRE = Qt.AlignmentFlag.AlignCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
# Corners, and how far to turn so that the shape sits as the die does on a table.
_OUTLINES = {4: (3, 0.0), 6: (4, 0.5), 8: (4, 0.0), 12: (5, 0.0), 20: (6, 0.0)}
_KITE = ((0, -1), (0.95, -0.05), (0.95, 0.35), (0, 1), (-0.95, 0.35), (-0.95, -0.05))


class Painted(QWidget):
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.paint(painter)

    def paint(self, painter: QPainter) -> None:
        raise NotImplementedError


def write(
    painter: QPainter,
    box: QRectF,
    text: str,
    colour: str,
    size: int,
    bold: bool = False,
    serif: bool = False,
    align: Qt.AlignmentFlag = CENTRE,
) -> None:
    painter.setFont(theme.font(size, bold, serif))
    painter.setPen(QColor(colour))
    painter.drawText(box, align, painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(box.width())))


def fill(painter: QPainter, box: QRectF, colour: str | QColor, radius: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(box, radius, radius)


def paint_bead(painter: QPainter, box: QRectF, colour: str, letter: str) -> None:
    glass = QRadialGradient(box.center() - QPointF(box.width(), box.height()) * 0.2, box.width() * 0.8)
    glass.setColorAt(0, QColor(colour).lighter(160))
    glass.setColorAt(0.45, QColor(colour))
    glass.setColorAt(1, QColor(colour).darker(165))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(glass)
    painter.drawEllipse(box)
    write(painter, box.adjusted(-4, 0, 4, 0), letter, theme.INK, round(box.width() * (0.62 - 0.08 * len(letter))), True)


def paint_token(painter: QPainter, box: QRectF, kind: str) -> None:
    paint_bead(painter, box, theme.BEADS[kind], "•" if kind == "generic" else kind[0].upper())


def paint_die(painter: QPainter, box: QRectF, sides: int, text: str, body: str | QColor, edge: str, ink: str) -> None:
    centre, radius = box.center(), box.width() / 2
    painter.setPen(QPen(QColor(edge), 1.4, j=Qt.PenJoinStyle.RoundJoin))
    painter.setBrush(QColor(body))
    if sides == 6:
        painter.drawRoundedRect(box.adjusted(radius * 0.16, radius * 0.16, -radius * 0.16, -radius * 0.16), 3, 3)
    elif sides == 10:
        painter.drawPolygon([centre + QPointF(x, y) * radius for x, y in _KITE])
    elif sides in _OUTLINES:
        corners, turn = _OUTLINES[sides]
        if corners == 3:
            centre, radius = centre + QPointF(0, radius * 0.26), radius * 1.14
        angles = (2 * pi * (corner + turn) / corners for corner in range(corners))
        painter.drawPolygon([centre + QPointF(sin(angle), -cos(angle)) * radius for angle in angles])
    else:
        painter.drawEllipse(box.adjusted(1, 1, -1, -1))
    size = round(
        min(max(13, box.width() * 0.4), box.width() * (0.5 if len(text) < 2 else 0.42 if len(text) < 3 else 0.3))
    )
    write(painter, box.translated(centre - box.center()), text, ink, size, True)


class Meter(Painted):
    """Hit points left."""

    def __init__(self) -> None:
        super().__init__()
        self._share = 0.0
        self.setAccessibleName("Hit point bar")
        self.setFixedHeight(6)
        self.setMinimumWidth(30)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def set_share(self, share: float) -> None:
        self._share = share
        self.setAccessibleDescription(f"{share:.0%} left")
        self.update()

    def paint(self, painter: QPainter) -> None:
        fill(painter, QRectF(self.rect()), theme.LINE, 3)
        if self._share:
            colour = theme.GREEN if self._share > 0.5 else theme.AMBER if self._share > 0.25 else theme.RED
            fill(painter, QRectF(0, 0, max(6, self.width() * self._share), 6), colour, 3)


class Shares(Painted):
    """One bar cut into chances. Its owner lists them in words as well, since a sliver has no room for its own."""

    def __init__(self) -> None:
        super().__init__()
        self._parts: Sequence[tuple[str, float, str]] = ()
        self.setFixedHeight(22)
        self.setAccessibleName("Chances")

    def set_parts(self, parts: Sequence[tuple[str, float, str]]) -> None:
        """Each is a label, a chance and a colour."""
        self._parts = [part for part in parts if part[1] > 0]
        self.setAccessibleDescription(", ".join(part[0] for part in self._parts))
        self.update()

    def paint(self, painter: QPainter) -> None:
        fill(painter, QRectF(self.rect()), theme.NIGHT, 4)
        x, room = 0.0, self.width() - 4 * len(self._parts) + 2
        for label, chance, colour in self._parts:
            box = QRectF(x, 0, 2 + room * chance, self.height())
            fill(painter, box, colour, 4)
            painter.setFont(theme.font(11, True))
            if painter.fontMetrics().horizontalAdvance(label) < box.width() - 6:
                write(painter, box, label, theme.INK if QColor(colour).lightness() > 125 else theme.IVORY, 11, True)
            x = box.right() + 2


class Beads(Painted):
    """The tokens that a result gave."""

    def __init__(self, beads: Sequence[tuple[str, int]]) -> None:
        super().__init__()
        self._kinds = [kind for kind, count in beads for _ in range(min(count, 8))]
        self.setAccessibleName(", ".join(f"{count} {kind}" for kind, count in beads))
        self.setFixedSize(QSize(20 * len(self._kinds), 18))

    def paint(self, painter: QPainter) -> None:
        for index, kind in enumerate(self._kinds):
            paint_token(painter, QRectF(20 * index, 0, 18, 18), kind)
