"""The Table view's three columns, whose widths can be dragged."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSplitter, QWidget

from gui import theme
from gui.charts.survival import SurvivalChart
from gui.charts.usage import UsageChart
from gui.desk import Desk
from gui.table.clock import DoomPanel
from gui.table.middle import Middle
from gui.table.party import PartyPanel
from gui.widgets.layout import Box, column


class TableView(QSplitter):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent)
        self._desk = desk
        self.party, self.middle = PartyPanel(desk, self), Middle(desk, self)
        self.charts = (SurvivalChart(desk), UsageChart(desk))
        parts = column((DoomPanel(desk), 27), (self.charts[0], 25), (self.charts[1], 20), gap=8, margin=(12, 8))
        for index, (panel, least, stretch) in enumerate(
            ((self.party, theme.px(170) + 120, 0), (self.middle, theme.px(490), 2), (Box(parts, "panel"), 290, 1))
        ):
            panel.setMinimumWidth(least)
            self.addWidget(panel)
            self.setStretchFactor(index, stretch)
            self.setCollapsible(index, index == 2)
        self.setHandleWidth(8)
        left = theme.px(170) + 146
        self.setSizes(list(desk.preferences.columns) or [left, 646, 684 - left])
        self.splitterMoved.connect(self._remember)
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(desk.warm_up)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._desk.warm:
            self._soon.start()

    def _remember(self) -> None:
        self._desk.preferences.columns = tuple(self.sizes())
