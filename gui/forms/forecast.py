"""The forecast of the fight at the table, from this moment on."""

from core.forecast.muster import Muster
from core.forecast.questions import Forecast
from core.forecast.tally import Tally
from gui.desk import Desk
from gui.forms.form import Form
from gui.oracle import Asked
from gui.prep.forecast import ForecastPanel
from gui.widgets.text import Label


class ForecastForm(Form):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Should we run?", "", tall=True)
        self.setProperty("role", "")  # the charts are drawn for a panel
        self._panel, self._running = ForecastPanel(desk, lambda: Muster.at_the_table(desk.state)), Label(wrap=True)
        self._asked: list[Asked] = []
        self._panel.results.insertWidget(1, self._running)
        self.fill_with(self._panel)
        for changed in (desk.changed, self._panel.tactics.changed):
            changed.connect(self._ask)
        desk.oracle.answered.connect(self._show_running)
        self._ask()

    def _ask(self) -> None:
        self._panel.refresh()
        fleeing = Muster.at_the_table(self.desk.state).but(fleeing=True)
        self._asked = self.desk.oracle.ask("flight", [Forecast(fleeing, self._panel.tactics.current(), 2000)])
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
