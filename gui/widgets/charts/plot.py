"""A figure's axes, curves and bars, in pyqtgraph. It is slow to import, so nothing imports this until it must."""

from collections.abc import Collection
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QFontMetrics

from core.odds.figure import Figure
from gui.widgets import theme
from gui.widgets.charts.legend import DASHES

Ticks = list[tuple[float, str]]
_STEPS = [size * 10.0**power for power in range(-12, 10) for size in (1, 2, 5)]


class Plot(pg.PlotWidget):  # type: ignore[misc]
    hovered = Signal(float)

    def __init__(self, roomy: bool) -> None:
        super().__init__(background=theme.PANEL, enableMenu=False)
        self._roomy = roomy
        self._axes: object = None
        self._figure: Figure | None = None
        self.curves: list[Any] = []
        self._bars: list[Any] = []
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMouseEnabled(False, False)
        self.hideButtons()
        self.getPlotItem().setContentsMargins(0, 7, 8, 0)
        self.getViewBox().disableAutoRange()
        for side in ("left", "bottom"):
            axis = self.getAxis(side)
            axis.setPen(theme.LINE)
            axis.setTextPen(theme.MUTED)
            axis.enableAutoSIPrefix(False)
            axis.label.setFont(theme.font(theme.px(11 if roomy else 10)))
            axis.setStyle(
                tickFont=theme.font(theme.px(10)), tickLength=0, tickTextOffset=4, hideOverlappingLabels=False
            )
        self.getAxis("left").setWidth(theme.px(54 if roomy else 50))
        self.getAxis("bottom").setHeight(theme.px(34 if roomy else 18))
        # pyqtgraph's own grid hides the labels at the ends of an axis.
        self._grid = pg.PlotCurveItem(pen=pg.mkPen(theme.RAISED), connect="pairs")
        self._cursor = pg.InfiniteLine(pen=pg.mkPen(theme.TEXT, style=Qt.PenStyle.DotLine))
        self._cursor.hide()
        for item in (self._grid, self._cursor):
            self.addItem(item, ignoreBounds=True)
        self.scene().sigMouseMoved.connect(self._hover)
        self.getViewBox().sigResized.connect(self._name_axes)

    def _hover(self, point: QPointF) -> None:
        self.hovered.emit(self.getViewBox().mapSceneToView(point).x())

    def point_at(self, x: int | None) -> None:
        self._cursor.setVisible(x is not None)
        self._cursor.setValue(x or 0)

    def fade(self) -> None:
        """The last figure stays as a ghost until the next is ready, so that the chart does not blink."""
        for item in (*self.curves, *self._bars):
            item.setOpacity(0.15)

    def draw(self, figure: Figure, hidden: Collection[str], colours: list[str]) -> None:
        self._figure = figure
        items = self._bars if figure.bars else self.curves
        while len(items) < len(figure.series):
            items.append(
                pg.BarGraphItem(x=[0], height=[0], width=1) if figure.bars else pg.PlotCurveItem(antialias=True)
            )
            self.addItem(items[-1], ignoreBounds=True)
        shown = [place for place, series in enumerate(figure.series) if series.name not in hidden]
        for item in (*self.curves, *self._bars):
            item.setVisible(any(item is items[place] for place in shown))
            item.setOpacity(1)
        gap = figure.xs[1] - figure.xs[0] if len(figure.xs) > 1 else 1
        for order, place in enumerate(shown):
            chances, colour = list(figure.series[place].chances), colours[place]
            if figure.bars:
                width = gap * (0.8 if len(figure.xs) < 70 else 1) / len(shown)
                xs = [x + width * (order + 0.5 - len(shown) / 2) for x in figure.xs]
                items[place].setOpts(x=xs, height=chances, width=width, brush=colour, pen=pg.mkPen(None))
            else:
                items[place].setZValue(1 + figure.series[place].strong)
                pen = pg.mkPen(
                    colour, width=4 if figure.series[place].strong else 2, dash=DASHES[place % len(DASHES)] or None
                )
                filled = 0 if len(figure.series) <= 2 else None
                items[place].setData(
                    list(figure.xs), chances, pen=pen, fillLevel=filled, brush=theme.faded(colour, 0.13)
                )
        tallest = max((max(figure.series[place].chances) for place in shown), default=1.0)
        self._set_axes(figure, 1.0 if figure.whole else max(tallest, figure.least_top) or 1.0, gap * 0.6 * figure.bars)

    def _set_axes(self, figure: Figure, tallest: float, margin: float) -> None:
        first, last = figure.xs[0], figure.xs[-1]
        rise = next(step for step in _STEPS if tallest <= (5 if self._roomy else 3) * step * 1.0001)
        heights = [line * rise for line in range(int(tallest / rise - 1e-4) + 2)]
        room = max(3, (max(self.width(), 280) - 60) // theme.px(11 + 7 * len(str(last))))
        axes = (first, last, margin, heights, room, figure.across, figure.up, figure.ends)
        if axes == self._axes:
            return  # setting them again would throw away their cached pictures
        self._axes = axes
        run = int(next(step for step in _STEPS if step >= 1 and last - first <= room * step))
        across: Ticks = [(x, f"{x:,}".replace("-", "−")) for x in range(-(-first // run) * run, last + 1, run)]
        if figure.ends:
            clear = (last - first) / room * 1.1
            across = [
                (first, figure.ends[0]),
                *(one for one in across if first + clear <= one[0] <= last - clear),
                (last, figure.ends[1]),
            ]
            margin = (last - first) * 0.04  # or the words would be cut
        span = [first - margin, last + margin]
        self.setRange(xRange=span, yRange=(0, heights[-1] * 1.015), padding=0)
        self.getAxis("bottom").setTicks([across])
        self.getAxis("left").setTicks([[(height, f"{height * 100:g}%" if height else "0") for height in heights]])
        self._name_axes()
        self._grid.setData(span * len(heights), [height for height in heights for _ in span])

    def _name_axes(self) -> None:
        """A name that is too long for its axis is shortened, and is whole in the tooltip."""
        if not (figure := self._figure):
            return
        names = [
            ("left", figure.up, self.height() - theme.px(24)),
            ("bottom", figure.across, self.width() - theme.px(70)),
        ]
        for side, name, room in names[: 1 + self._roomy]:
            axis = self.getAxis(side)
            shown = QFontMetrics(axis.label.font()).elidedText(name, Qt.TextElideMode.ElideRight, room)
            if shown != axis.labelText:
                axis.setLabel(shown)
                axis.resizeEvent()  # which is what centres the name
                axis.setToolTip(name * (shown != name))
