"""The Table view's three columns, whose widths can be dragged."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSplitter, QWidget

from gui.session.context import ViewContext
from gui.views.table.clock import DoomPanel
from gui.views.table.middle import MiddleColumn
from gui.views.table.party import PartyPanel
from gui.views.table.survival_chart import SurvivalChart
from gui.views.table.usage_chart import UsageChart
from gui.widgets import theme
from gui.widgets.layout import Box, column

_SHEET_WIDTH = 600


class TableView(QSplitter):
    def __init__(self, context: ViewContext, parent: QWidget) -> None:
        super().__init__(parent)
        self._context, self._lent = context, list[int]()
        self.party, self.middle = PartyPanel(context, self), MiddleColumn(context, self)
        self.charts = (SurvivalChart(context), UsageChart(context))
        self._clock = DoomPanel(context)
        self._clock_asked = context.campaign.store.setting("clock", bool, False)
        parts = column((self._clock, 27), (self.charts[0], 25), (self.charts[1], 20), gap=8, margin=(12, 8))
        self._side = Box(parts, "panel")
        for index, (panel, least, stretch) in enumerate(
            ((self.party, theme.px(170) + 106, 0), (self.middle, theme.px(490), 2), (self._side, 262, 1))
        ):
            panel.setMinimumWidth(least)
            self.addWidget(panel)
            self.setStretchFactor(index, stretch)
            self.setCollapsible(index, index == 2)
        self.setHandleWidth(8)
        left = theme.px(170) + 146
        self.setSizes(list(context.preferences.columns) or [left, 646, 684 - left])
        self.splitterMoved.connect(self._remember)
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(context.warm_up.run)

        context.changed.connect(self._refresh)
        self.middle.form_changed.connect(self._make_room)

    def flip_clock(self) -> None:
        if self._context.state.has_tracks:
            self._context.shell.refused.emit("the clock stays for as long as anybody has a Doom track.")
            return
        self._clock_asked = not self._clock_asked
        self._context.writer.keep("clock", self._clock_asked)
        self._refresh()

    def _refresh(self) -> None:
        self._clock.setVisible(self._clock_asked or self._context.state.has_tracks)
        self.charts[1].setVisible(bool(self._context.state.supplies_at_hand()))

    def _make_room(self) -> None:
        """On a small screen a sheet borrows the charts' column."""
        tall = bool(self.middle.form and self.middle.form.tall)
        if tall and self._side.isVisibleTo(self) and self.middle.width() < theme.px(_SHEET_WIDTH):
            self._lent = self.sizes()
            self._side.hide()
        elif not tall and self._lent:
            self._side.show()
            self.setSizes(self._lent)
            self._lent = []

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._context.warm_up.done:
            self._soon.start()

    def _remember(self) -> None:
        if not self._lent:
            self._context.preferences.columns = tuple(self.sizes())
