"""What the player screen shows large, over everything else: a roll that matters, and a death."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from core.campaign.player_view import Death, Throw
from gui.widgets import theme
from gui.widgets.painted import CENTRE, fill, write
from gui.widgets.working import Handful


def write_aloud(painter: QPainter, box: QRectF, words: str, size: int, align: Qt.AlignmentFlag) -> None:
    font = theme.font(size, serif=True)
    font.setItalic(True)
    painter.setFont(font)
    painter.setPen(QColor(theme.TEXT))
    painter.drawText(box, align | Qt.TextFlag.TextWordWrap, words)


def paint_dice(painter: QPainter, box: QRectF, throw: Throw, most: float) -> None:
    """As large as will fit, up to `most` times their size at the GM's table."""
    handful = Handful.of(throw.result)
    size = handful.size()
    scale = min(most, box.width() / size.width(), box.height() / size.height())
    painter.save()
    painter.translate(box.center() - QPointF(size.width(), size.height()) * scale / 2)
    painter.scale(scale, scale)
    handful.paint(painter)
    painter.restore()


def paint_throw(painter: QPainter, canvas: QRectF, throw: Throw) -> None:
    painter.fillRect(canvas, theme.faded(theme.NIGHT, 0.9))
    write(painter, QRectF(0, 70, canvas.width(), 60), throw.name, theme.GOLD, 44, serif=True)
    paint_dice(painter, canvas.adjusted(60, 150, -60, -90), throw, 6)


def paint_deaths(painter: QPainter, canvas: QRectF, deaths: Sequence[Death]) -> None:
    painter.fillRect(canvas, theme.faded(theme.NIGHT, 0.9))
    width = min(600, canvas.width() / len(deaths) - 12)
    scale = min(1, width / 420)
    for place, death in enumerate(deaths):
        left = canvas.center().x() + (place - len(deaths) / 2) * (width + 10) + 5
        card = QRectF(left, 40, width, canvas.height() - 70)
        fill(painter, card, theme.RED, 16)
        fill(painter, card.adjusted(2, 2, -2, -2), theme.WOUND, 14)
        for top, height, words, colour, size in (
            (20, 80, "✝", theme.RED, 64),
            (105, 70, death.name, theme.TEXT, 52),
            (175, 30, death.calling, theme.MUTED, 22),
        ):
            write(
                painter,
                QRectF(left + 8, card.top() + top, width - 16, height),
                words,
                colour,
                max(12, round(size * scale)),
                serif=True,
            )
        write_aloud(painter, card.adjusted(16, 215, -16, -16), death.epitaph, max(12, round(28 * scale)), CENTRE)
