"""The Table view's three columns."""

from gui.charts.survival import SurvivalChart
from gui.charts.usage import UsageChart
from gui.desk import Desk
from gui.table.clock import DoomPanel
from gui.table.middle import Middle
from gui.table.party import PartyPanel
from gui.widgets.layout import Box, column, row


class TableView(Box):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        party = PartyPanel(desk)
        self.middle = Middle(desk)
        self.charts = (SurvivalChart(desk), UsageChart(desk))
        odds = Box(
            column((DoomPanel(desk), 27), (self.charts[0], 25), (self.charts[1], 20), gap=8, margin=(12, 8)), "panel"
        )
        party.setFixedWidth(316)
        odds.setMinimumWidth(350)
        self.middle.setMinimumWidth(570)
        self.setLayout(row(party, (self.middle, 65), (odds, 37), gap=8))
