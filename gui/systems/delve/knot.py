"""Delve's attribute knot, and its pools as pips."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath, QPen

from core.systems.delve.creature import DelveCreature
from core.systems.delve.sheet import ATTRIBUTES, DEFENDED, WEAKENED, Attribute
from gui.widgets import theme
from gui.widgets.painted import LEFT, Painted, write

_LINE = 25
_NODE = 11.5
_HEART = 23
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class Knot(Painted):
    """Three attributes on each side, tied through Hits in the middle. Those with a defence carry its shield."""

    attribute_clicked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._body: DelveCreature | None = None
        self.setFixedHeight(3 * _LINE)
        self.setAccessibleName("Attribute knot")

    def show_body(self, body: DelveCreature) -> None:
        self._body = body
        said = [
            f"{name} {body.score(key)}" + (f" (defence {body.defence(key)})" if key in DEFENDED else "")
            for key, name in ATTRIBUTES.items()
        ]
        self.setAccessibleDescription(", ".join(said))
        self.setToolTip("\n".join([*said, "Click one for a check."]))
        self.update()

    def nodes(self) -> dict[Attribute, QPointF]:
        reach = min(68, self.width() / 2 - 70)
        return {
            key: QPointF(self.width() / 2 + (1 if index > 2 else -1) * reach, _LINE * (index % 3 + 0.5))
            for index, key in enumerate(ATTRIBUTES)
        }

    def paint(self, painter: QPainter) -> None:
        if not (body := self._body):
            return
        self._paint_cords(painter)
        for index, (key, centre) in enumerate(self.nodes().items()):
            weak = body.vulnerable and key in WEAKENED
            colour, side = theme.RED if weak else theme.TEXT, 1 if index > 2 else -1
            self._ring(painter, centre, _NODE, theme.RED if weak else theme.GOLD)
            write(painter, _around(centre, _NODE), str(body.score(key)), colour, 12, True)
            label = _around(centre + QPointF(side * 31, 0), 16)
            write(painter, label, key.upper(), theme.MUTED, 10, align=LEFT if side > 0 else _RIGHT)
            if key in DEFENDED:
                self._shield(painter, centre + QPointF(side * 55, 0), body.defence(key), weak)
        heart = QPointF(self.width() / 2, self.height() / 2)
        self._ring(painter, heart, _HEART, theme.LINE if body.hp else theme.RED)
        painter.setPen(QPen(QColor(theme.GREEN if body.hp * 2 > body.max_hp else theme.AMBER), 3))
        painter.drawArc(_around(heart, _HEART), 90 * 16, -round(360 * 16 * body.hp / body.max_hp))
        write(
            painter,
            _around(heart - QPointF(0, 5), 20),
            f"{body.hp}/{body.max_hp}" if body.max_hp < 100 else str(body.hp),
            theme.TEXT,
            12 if body.max_hp < 10 else 10,
            True,
        )
        write(painter, _around(heart + QPointF(0, 9), 20), "Hits", theme.MUTED, 9)

    def _paint_cords(self, painter: QPainter) -> None:
        """Each cord is edged in the card's colour, so that it seems to pass over the one before."""
        points, middle = list(self.nodes().values()), QPointF(self.width() / 2, self.height() / 2)
        for start, end, bow in (
            (0, 3, 8),
            (2, 5, -8),
            (1, 3, -34),
            (2, 4, 34),
            (0, 4, -34),
            (1, 5, 34),
            (0, 2, 0),
            (3, 5, 0),
        ):
            cord = QPainterPath(points[start])
            between = (points[start] + points[end]) / 2
            cord.quadTo(
                between + QPointF((middle.x() - between.x()) * 0.85, bow if abs(bow) > 10 else bow * 3), points[end]
            )
            painter.strokePath(cord, QPen(QColor(theme.CARD), 5))
            painter.strokePath(cord, QPen(theme.faded(theme.GOLD, 0.55), 2))

    def _ring(self, painter: QPainter, centre: QPointF, radius: float, colour: str) -> None:
        painter.setPen(QPen(QColor(colour), 1.5))
        painter.setBrush(QColor(theme.NIGHT))
        painter.drawEllipse(centre, radius, radius)

    def _shield(self, painter: QPainter, centre: QPointF, defence: int, weak: bool) -> None:
        shield = QPainterPath(centre + QPointF(-10, -10))
        shield.lineTo(centre + QPointF(10, -10))
        shield.cubicTo(centre + QPointF(11, 4), centre + QPointF(7, 8), centre + QPointF(0, 12))
        shield.cubicTo(centre + QPointF(-7, 8), centre + QPointF(-11, 4), centre + QPointF(-10, -10))
        painter.fillPath(shield, QColor(theme.RED if weak else theme.BLUE))
        write(painter, _around(centre - QPointF(0, 1), 12), str(defence), theme.NIGHT, 10 if defence < 100 else 8, True)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for key, centre in self.nodes().items():
            if _around(centre, _NODE).contains(event.position()):
                self.attribute_clicked.emit(key)
                return
        event.ignore()


def _around(centre: QPointF, radius: float) -> QRectF:
    return QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)


def pools(body: DelveCreature) -> tuple[str, str]:
    """Essence as its total and, in brackets, what is left; then Heroics. Pips are drawn while they are few."""
    total = body.essence or 0
    spent = total - body.essence_held - body.essence_left
    gems = "◆" * body.essence_left + "◇" * spent + "◈" * body.essence_held
    stars = "★" * body.heroics_left + "☆" * (body.heroics - body.heroics_left)
    return (
        f"Essence {total} ({body.essence_left}) {gems if total <= 5 else ''}".strip(),
        f"{body.talent} {stars if 0 < body.heroics <= 5 else f'{body.heroics_left} of {body.heroics}'}",
    )
