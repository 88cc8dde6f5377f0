"""The forecast of the fight at the table, from this moment on."""

from core.analysis.forecast.questions import Forecast
from core.analysis.forecast.setup import FightSetup
from core.analysis.forecast.tally import Tally
from gui.components.form import Form
from gui.session.context import ViewContext
from gui.session.odds_client import OddsRequest
from gui.views.prep.forecast import ForecastPanel
from gui.widgets.text import Label


class ForecastForm(Form):
    def __init__(self, context: ViewContext) -> None:
        super().__init__(context, "Should we run?", "", tall=True)
        self.setProperty("role", "")  # the charts are drawn for a panel
        self._panel, self._running = (
            ForecastPanel(context, lambda: FightSetup.at_the_table(context.state)),
            Label(wrap=True),
        )
        self._asked: list[OddsRequest] = []
        self._panel.results.insertWidget(1, self._running)
        self.fill_with(self._panel)
        for changed in (context.changed, self._panel.tactics.changed):
            changed.connect(self._ask)
        context.odds.answered.connect(self._show_running)
        self._ask()

    def _ask(self) -> None:
        self._panel.refresh()
        fleeing = FightSetup.at_the_table(self.context.state).but(fleeing=True)
        self._asked = self.context.odds.ask("flight", [Forecast(fleeing, self._panel.tactics.current(), 2000)])
        self._show_running()

    def _show_running(self) -> None:
        said, tally = "…", self._asked[0].answer
        if isinstance(tally, Tally):
            said = f"{tally.chance(tally.fights - tally.deaths[0])} {tally.give_or_take(tally.deaths[0])}"
        self._running.setText(f"That is if you fight on. If you run now and get away, a death is {said}.")

    @property
    def holds_work(self) -> bool:
        return False

    def action(self) -> None:
        return None
