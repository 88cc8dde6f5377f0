"""A chart's legend. Clicking an entry hides its curve."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton

from core.odds.figure import Figure
from gui.widgets import theme
from gui.widgets.flow import FlowBox
from gui.widgets.painted import fill, write
from gui.widgets.text import tip

# Curves differ by their dashes as well as by colour.
DASHES: tuple[list[float], ...] = ([], [3, 2], [1, 1.5], [6, 2], [4, 1.5, 1, 1.5])
_SWATCH = 20


class LegendButton(QAbstractButton):
    def __init__(self, label: str, colour: str, dashes: list[float] | None) -> None:
        """With no dashes at all, it is the key of a bar."""
        super().__init__()
        self._colour, self._dashes = colour, dashes
        self.setAccessibleName(label)
        self.setToolTip(tip(f"{label}\nClick to hide or show it."))
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setStyleSheet(f"font-size: {theme.px(11)}px")

    def sizeHint(self) -> QSize:
        self.ensurePolished()
        return QSize(_SWATCH + 3 + self.fontMetrics().horizontalAdvance(self.accessibleName()), theme.px(14))

    def paintEvent(self, event: QPaintEvent) -> None:
        colour, middle = theme.LINE if self.isChecked() else self._colour, self.height() / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._dashes is None:
                fill(painter, QRectF(6, middle - 5, 10, 10), colour, 2)
            else:
                pen = QPen(QColor(colour), 2, c=Qt.PenCapStyle.FlatCap)
                if self._dashes:
                    pen.setDashPattern(self._dashes)
                painter.setPen(pen)
                painter.drawLine(QLineF(0, middle, _SWATCH - 4, middle))
            ink = theme.GOLD_LIT if self.hasFocus() else theme.FAINT if self.isChecked() else theme.TEXT
            box = QRectF(_SWATCH, 0, self.width() - _SWATCH, self.height())
            write(painter, box, self.accessibleName(), ink, theme.px(11), align=Qt.AlignmentFlag.AlignVCenter)


class Legend(FlowBox):
    toggled = Signal()

    def __init__(self) -> None:
        super().__init__(gap=10, line_gap=0)
        self.setAccessibleName("Legend")
        self.hidden: set[str] = set()
        self.has_notes = False
        self._shown: object = None

    def show_figure(self, figure: Figure | None, colours: Sequence[str]) -> None:
        series = figure.series if figure else ()
        shown = ([one.label for one in series], figure and figure.bars)
        if shown == self._shown:
            return
        self._shown, self.has_notes, keys = shown, any(one.note for one in series), []
        for place, one in enumerate(series):
            key = LegendButton(
                one.label, colours[place], None if figure and figure.bars else DASHES[place % len(DASHES)]
            )
            key.setChecked(one.name in self.hidden)
            key.clicked.connect(lambda _=False, name=one.name: self._toggle(name))
            keys.append(key)
        self.set_items(keys)

    def _toggle(self, name: str) -> None:
        self.hidden ^= {name}
        self.toggled.emit()
