"""A forecast of the whole fight, for an encounter in Prep or for the one at the table."""

from collections.abc import Callable

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout

from core.analysis.forecast.questions import Forecast
from core.analysis.forecast.setup import FightSetup
from core.analysis.forecast.tally import LOST, RAN, UNDECIDED, WON, Tally
from core.base.refusal import Refusal
from gui.session.context import ViewContext
from gui.views.prep.progress import Progress
from gui.views.prep.tactics import TacticsBar
from gui.widgets import theme
from gui.widgets.charts.chart import Chart
from gui.widgets.fields import Dropdown, on_change
from gui.widgets.layout import Box, Scroll, clear, column, row
from gui.widgets.painted import CENTRE
from gui.widgets.text import Elided, Label, sentence, set_tone

# Each headline, what it means, and its count.
_HEADLINES: dict[str, tuple[str, Callable[[Tally], int]]] = {
    "Win": ("No foe is left standing and unfled", lambda tally: tally.ends[WON]),
    "Defeat": ("Nobody in the party is left standing", lambda tally: tally.ends[LOST]),
    "Retreat": ("The party runs", lambda tally: tally.ends[RAN]),
    "Undecided": ("Still going after 50 rounds", lambda tally: tally.ends[UNDECIDED]),
    "A death": ("At least one dies, in the fight or after it", lambda tally: tally.fights - tally.deaths[0]),
    "Bleeds out": ("Someone outlives the fight, and dies of their wounds", lambda tally: tally.bleed_outs),
    "Wipe-out": ("Everyone dies, in the fight or after it", lambda tally: tally.wipe_outs),
}
_ONLY_IF_ANY = ("Retreat", "Undecided")
_COLUMNS = {"dead": "Dead at the end", "bled_out": "Bleeds out after", "injured": "Lasting injury"}


def _tone(share: float) -> str:
    return "grave" if share >= 0.25 else "hurt" if share >= 0.1 else "plain" if share >= 0.01 else "muted"


class Headline(Box):
    def __init__(self, name: str, meaning: str) -> None:
        super().__init__(role="card")
        self.figure, self.margin = Label(role="figure"), Label(role="small")
        self.figure.setAccessibleName(f"Chance: {name}")
        self.setToolTip(meaning)
        title = Elided(name, "small")
        title.setAlignment(CENTRE)
        for label in (self.figure, self.margin):
            label.setAlignment(CENTRE)
        self.setLayout(column(title, self.figure, self.margin, gap=0, margin=(2, 3)))


class ForecastPanel(Box):
    def __init__(self, context: ViewContext, setup: Callable[[], FightSetup]) -> None:
        """`setup` may refuse, with the reason that there is nothing to forecast."""
        super().__init__()
        self._context, self._setup_of = context, setup
        self._setup: FightSetup | None = None
        self._cells: list[dict[str, Label]] = []
        self._names: list[str] = []
        self.tactics, self._progress = TacticsBar(context), Progress(context, "forecast")
        self._fights = Dropdown("Fights", {count: f"{count:,}" for count in (10_000, 100_000, 1_000_000)})
        self._fights.setFixedWidth(theme.px(100))
        self._headlines = {name: Headline(name, meaning) for name, (meaning, _) in _HEADLINES.items()}
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(1)
        self.charts = [
            Chart(context.shell.save_asked.emit, title, roomy=False)
            for title in ("Deaths in the party", "Length of the fight")
        ]
        charts = Box(row(*((chart, 1) for chart in self.charts), gap=14))
        charts.setMinimumHeight(theme.px(150))
        self._why, self._assumes = Label(tone="muted", wrap=True), Label(role="small", wrap=True)
        self._left_out = Label(role="small", tone="hurt", wrap=True)
        headlines = row(*((one, 1) for one in self._headlines.values()), gap=5)
        self.results = column(headlines, self._grid, self._left_out, (charts, 1), gap=6)
        self._results = Box(self.results)
        body = column(self._why, (self._results, 1000), None, self.tactics, self._assumes, gap=8)
        self.head = head = row(Label("Forecast", "heading"), None, self._progress, self._fights, gap=8)
        self.setLayout(column(head, (Scroll(body), 1)))
        on_change(self._fights, self.refresh)
        self._progress.moved.connect(self._show_tally)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        tactics = self.tactics.current()
        try:
            self._setup = setup = self._setup_of()
            setup.check()
        except Refusal as refusal:
            self._setup = None
            self._progress.ask(None)
            self._say_why(str(refusal))
            return
        self._assumes.setText(setup.stated(tactics))
        self._left_out.setText(setup.left_out())
        self._left_out.setVisible(bool(setup.left_out()))
        self._list_party(setup)
        self._progress.ask(Forecast(setup, tactics, self._fights.get()))

    def _say_why(self, why: str) -> None:
        self._why.setText(sentence(why))
        self._why.setVisible(bool(why))
        for part in (self._results, self._assumes, self._progress.note):
            part.setVisible(not why)

    def _list_party(self, setup: FightSetup) -> None:
        if (names := [one.name for one in setup.party]) == self._names:
            return
        self._names, self._cells = names, [{key: Label() for key in _COLUMNS} for _ in names]
        clear(self._grid)
        for place, title in enumerate(_COLUMNS.values(), 1):
            self._grid.addWidget(Label(title, "small"), 0, place)
        for line, (name, cells) in enumerate(zip(names, self._cells, strict=True), 1):
            self._grid.addWidget(Elided(name), line, 0)
            for place, (key, cell) in enumerate(cells.items(), 1):
                cell.setAccessibleName(f"{name}: {_COLUMNS[key]}")
                self._grid.addWidget(cell, line, place)

    def _show_tally(self) -> None:
        if not (asked := self._progress.asked) or not self._setup:
            return
        self._say_why(asked.problem)
        tally = asked.answer if isinstance(asked.answer, Tally) else None
        self._progress.note.setText(f"{tally.fights:,} simulated; 95% margins" if tally else "working it out…")
        self._progress.show_share(tally.fights / self._fights.get() if tally else 0)
        for name, headline in self._headlines.items():
            count = _HEADLINES[name][1](tally) if tally else 0
            headline.setVisible(count > 0 or name not in _ONLY_IF_ANY)
            headline.figure.setText(tally.chance(count) if tally else "…")
            headline.margin.setText(tally.give_or_take(count) if tally else "")
            set_tone(
                headline.figure, "muted" if not tally else "good" if name == "Win" else _tone(count / tally.fights)
            )
        for place, cells in enumerate(self._cells):
            for key, cell in cells.items():
                count = getattr(tally, key)[place] if tally else 0
                cell.setText(f"{tally.chance(count)}  {tally.give_or_take(count)}" if tally else "…")
                set_tone(cell, _tone(count / tally.fights) if tally else "muted")
        for place, chart in enumerate(self.charts):
            if tally:
                chart.show_figure(tally.figures()[place], ((theme.RED, theme.BLUE)[place],))
            else:
                chart.show_waiting()
