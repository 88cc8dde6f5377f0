"""A chart's frame: its title, its note, its hover read-out, and a plot that is loaded late."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QEvent, QPointF, Qt, QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from gui import theme
from gui.desk import Desk
from gui.widgets.layout import Box, column, row
from gui.widgets.painted import CENTRE
from gui.widgets.text import Elided, Label

Ticks = Sequence[tuple[float, str]]


class Chart(Box):
    def __init__(self, desk: Desk, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.desk = desk
        self.title = Elided(role="heading")
        self.readout = Elided(role="small")
        self.axis_note = Label(role="small")
        self.head = row((self.title, 1))
        self._nothing = Label(tone="muted", wrap=True)
        self._nothing.setAlignment(CENTRE)
        self._area = column(self._nothing)
        holder = Box(self._area)
        holder.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        holder.setMinimumHeight(70)
        self.lines = column(self.head, (holder, 1), row((self.readout, 1), self.axis_note), gap=1)
        self.setLayout(self.lines)
        self.plot: Any = None
        self._resting = ""
        self._axes: object = None
        self._hovered: int | None = None
        self._load_soon = QTimer(self, singleShot=True, interval=0)
        self._load_soon.timeout.connect(self._load)
        desk.changed.connect(self.refresh)

    def build(self, pg: Any) -> None:
        """Add the plot's items."""
        raise NotImplementedError

    def refresh(self) -> None:
        raise NotImplementedError

    def read(self, x: int) -> str:
        """What the chart says at this round or count; empty outside it."""
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        # pyqtgraph is slow to import, so the window is shown first.
        if self.plot is None:
            self._load_soon.start()

    def _load(self) -> None:
        import pyqtgraph as pg

        pg.setConfigOptions(antialias=True)
        self.plot = pg.PlotWidget(background=theme.PANEL, enableMenu=False)
        self.plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.plot.setMouseEnabled(False, False)
        self.plot.hideButtons()
        self.plot.getPlotItem().setContentsMargins(0, 7, 6, 0)
        for side in ("left", "bottom"):
            axis = self.plot.getAxis(side)
            axis.setPen(theme.LINE)
            axis.setTextPen(theme.MUTED)
            axis.setStyle(
                tickFont=theme.font(theme.px(10)), tickLength=0, tickTextOffset=4, hideOverlappingLabels=False
            )
        self.plot.getAxis("left").setWidth(theme.px(36))
        self.plot.getAxis("bottom").setHeight(theme.px(18))
        # pyqtgraph's own grid hides the labels at the ends of an axis.
        self._grid = self.plot.plot(pen=pg.mkPen(theme.RAISED), connect="pairs")
        self.build(pg)
        self._cursor = pg.InfiniteLine(pen=pg.mkPen(theme.TEXT, style=Qt.PenStyle.DotLine))
        self.plot.addItem(self._cursor, ignoreBounds=True)
        self.plot.scene().sigMouseMoved.connect(self._hover)
        self._area.addWidget(self.plot)
        self.refresh()

    def show_nothing(self, why: str) -> None:
        self._nothing.setText(why)
        self._nothing.show()
        if self.plot:
            self.plot.hide()
        self.readout.setText("")
        self.axis_note.setText("")

    def show_plot(
        self, across: tuple[float, float], top: float, ticks: tuple[Ticks, Ticks], resting: str, note: str
    ) -> None:
        self._nothing.hide()
        self.plot.show()
        self._resting = resting
        self.axis_note.setText(note)
        self._show_readout()
        if (across, top, ticks) == self._axes:
            return  # setting them again would throw away their cached pictures
        self._axes = (across, top, ticks)
        self.plot.setRange(xRange=across, yRange=(0, top * 1.015), padding=0)
        self.plot.getAxis("bottom").setTicks([ticks[0]])
        self.plot.getAxis("left").setTicks([ticks[1]])
        self._grid.setData([*across] * len(ticks[1]), [height for height, _ in ticks[1] for _ in across])

    def _hover(self, point: QPointF) -> None:
        self._hovered = round(self.plot.getViewBox().mapSceneToView(point).x())
        self._show_readout()

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = None
        if self.plot and self.plot.isVisible():
            self._show_readout()

    def _show_readout(self) -> None:
        text = "" if self._hovered is None else self.read(self._hovered)
        self._cursor.setVisible(bool(text))
        self._cursor.setValue(self._hovered or 0)
        self.readout.setText(text or self._resting)
        self.axis_note.setVisible(not text)


def whole_ticks(last: int, most: int) -> list[tuple[float, str]]:
    """Round numbers up to `last`, no more than `most` of them."""
    step = next(size * 10**power for power in range(9) for size in (1, 2, 5) if last <= most * size * 10**power)
    return [(number, str(number)) for number in range(step, last + 1, step)]
