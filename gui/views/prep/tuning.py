"""Risk against the size of one group, and the most of them that is safe."""

from collections.abc import Callable

from core.analysis.forecast.questions import Tuning
from core.analysis.forecast.setup import FightSetup
from core.analysis.forecast.tally import Tuned
from core.campaign.tactics import Tactics
from gui.session.context import ViewContext
from gui.views.forecast.progress import Progress
from gui.widgets import theme
from gui.widgets.charts.chart import Chart
from gui.widgets.fields import fields_for
from gui.widgets.layout import Box, column, row
from gui.widgets.text import Button, Label


class TuningPanel(Box):
    def __init__(self, context: ViewContext, resize: Callable[[int], object]) -> None:
        super().__init__()
        self._most = 0
        self.chart, self._progress = (
            Chart(context.shell.save_asked.emit, "How many?", roomy=False),
            Progress(context, "tuning"),
        )
        self.limit = fields_for(Tuning, limit="Risk to stay under, in %")["limit"]
        self.limit.setFixedWidth(theme.px(38))
        self._use = Button("", lambda: resize(self._most), "small")
        self._use.setAccessibleName("Use that many")
        line = row(Label("Keep it under"), self.limit, Label("%"), self._use, None, self._progress, gap=5)
        self.setLayout(column((self.chart, 1), line, gap=2))
        self._progress.moved.connect(self._show_risks)

    def tune(self, setup: FightSetup | None, tactics: Tactics, group: int) -> None:
        if setup and (limit := self.limit.get_or(None)):
            self.chart.title.setText(f"How many? {setup.foes[group].creature.name}")
            # Its present size is beside the point, so changing that asks nothing new.
            foes = tuple(one.but(count=1) if place == group else one for place, one in enumerate(setup.foes))
            self._progress.ask(Tuning(setup.but(foes=foes), tactics, group, limit))
        else:
            self._progress.ask(None)

    def _show_risks(self) -> None:
        asked = self._progress.asked
        tuned = asked.answer if asked and isinstance(asked.answer, Tuned) else None
        self._most = tuned.most or 0 if tuned else 0
        self._use.setVisible(self._most > 0)
        self._use.say(f"Make it {self._most}")
        self._progress.show_share(tuned.progress if tuned else 0)
        if not asked or asked.problem:
            self.chart.show_nothing(asked.problem if asked else "The risk against the number of foes appears here.")
        elif tuned:
            self.chart.show_figure(tuned.figure, (theme.AMBER, theme.RED, theme.MUTED))
        else:
            self.chart.show_waiting()
