"""What stands behind a forecast's verdict: every figure with its margin, and all that it assumes."""

from collections.abc import Callable, Sequence

from core.analysis.forecast.gaps import Gap
from core.analysis.forecast.questions import Forecast
from core.analysis.forecast.tally import LOST, RAN, UNDECIDED, WON, Tally
from core.analysis.forecast.verdict import assumed
from gui.session.context import ViewContext
from gui.views.forecast.grid import FigureGrid
from gui.widgets import theme
from gui.widgets.charts.chart import Chart
from gui.widgets.layout import Box, column, row
from gui.widgets.text import Label

_ENDS: dict[str, Callable[[Tally], int]] = {
    "Win": lambda tally: tally.ends[WON],
    "Defeat": lambda tally: tally.ends[LOST],
    "Retreat": lambda tally: tally.ends[RAN],
    "Undecided": lambda tally: tally.ends[UNDECIDED],
    "Someone dies": lambda tally: tally.with_a_death,
    "Someone bleeds out": lambda tally: tally.bleed_outs,
    "Wipe-out": lambda tally: tally.wipe_outs,
}
_COLUMNS: dict[str, Callable[[Tally, int], int]] = {
    "Dies": Tally.dies,
    "In the fight": lambda tally, place: tally.dead[place],
    "Of wounds after": lambda tally, place: tally.bled_out[place],
    "Lasting injury": lambda tally, place: tally.injured[place],
}


class Details(Box):
    def __init__(self, context: ViewContext) -> None:
        super().__init__()
        self._ends, self._grid = Label(wrap=True), FigureGrid("", *_COLUMNS)
        self._ends.setAccessibleName("How it ends")
        self._assumes = Label(role="small", wrap=True)
        self.charts = [
            Chart(context.shell.save_asked.emit, title, roomy=False)
            for title in ("Deaths in the party", "Length of the fight")
        ]
        charts = Box(row(*((chart, 1) for chart in self.charts), gap=14))
        charts.setMinimumHeight(theme.px(150))
        self.setLayout(column(self._ends, self._grid, (charts, 1), self._assumes))

    def show_forecast(self, forecast: Forecast, tally: Tally, gaps: Sequence[Gap]) -> None:
        def said(count: int) -> str:
            return f"{tally.chance(count)}\N{NO-BREAK SPACE}{tally.give_or_take(count)}"

        counts = {name: count_of(tally) for name, count_of in _ENDS.items()}
        shown = [name for name, count in counts.items() if count or name not in ("Retreat", "Undecided")]
        self._ends.setText(" · ".join(f"{name} {said(counts[name])}" for name in shown))
        rows = []
        for place, one in enumerate(forecast.setup.party):
            cells = [count_of(tally, place) for count_of in _COLUMNS.values()]
            rows += [] if one.dead else [(one.name, [(said(count), count / tally.fights) for count in cells])]
        self._grid.show_rows(rows)
        for chart, figure, colour in zip(self.charts, tally.figures(), (theme.RED, theme.BLUE), strict=True):
            chart.show_figure(figure, (colour,))
        left_out = "".join(f" {gap.text}." for gap in gaps)
        self._assumes.setText(f"Margins are at 95%. {assumed(forecast.setup, forecast.tactics)}{left_out}")
