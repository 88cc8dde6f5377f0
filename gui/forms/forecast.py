"""The forecast of the fight at the table, from this moment on."""

from core.forecast.muster import Muster
from gui.desk import Desk
from gui.forms.form import Form
from gui.prep.forecast import ForecastPanel


class ForecastForm(Form):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Should we run?", "", tall=True)
        panel = ForecastPanel(desk, lambda: Muster.at_the_table(desk.state))
        self.fill_with(panel)
        desk.changed.connect(panel.refresh)

    @property
    def holds_work(self) -> bool:
        return False

    def action(self) -> None:
        return None
