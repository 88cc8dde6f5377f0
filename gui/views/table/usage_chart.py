"""How many uses the selected supply has left, or which of them all runs out first."""

from core.base.record import Positive
from core.base.words import percent
from gui.session.context import ViewContext
from gui.widgets import theme
from gui.widgets.charts.chart import Chart
from gui.widgets.fields import TextField
from gui.widgets.layout import Box, row
from gui.widgets.text import Label, Toggle


class UsageChart(Chart):
    def __init__(self, context: ViewContext) -> None:
        super().__init__(context.shell.save_asked.emit, "Usage chart", roomy=False)
        self.context = context
        self._shown: object = None
        self._all = Toggle("All", self.refresh, "Which supply runs out first")
        self._all.setAccessibleName("Compare the supplies")
        self.head.insertWidget(1, self._all)
        self._more, self._chance = TextField("Uses wanted", Positive), Label(role="small", tone="supply")
        self._more.put(5)
        self._more.setProperty("role", "small")
        self._more.setFixedWidth(theme.px(40))
        self._more.textChanged.connect(self.refresh)
        self._lasting = Box(row(Label("at least", "small"), self._more, self._chance, gap=4))
        self.keys.addWidget(self._lasting)
        context.changed.connect(self.refresh)
        context.warm_up.finished.connect(self.refresh)

    def refresh(self) -> None:
        if not self.context.warm_up.done:
            return
        from core.odds.usage import distributions, race, uses_left

        state, supply, racing = self.context.state, self.context.selection.supply, self._all.isChecked()
        stocked = [one for one in state.supplies_at_hand() if one.die]
        shown = (stocked if racing else supply, state.usage_rules, self._more.text())
        if shown == self._shown:
            return
        self._shown = shown
        self._lasting.setVisible(bool(supply and supply.die and not racing))
        if racing and stocked:
            self.show_figure(race(stocked, state.all_usage_rules))
        elif supply and supply.die:
            left, wanted = uses_left(state.all_usage_rules[supply.rule], supply.die), self._more.get_or(0)
            self._chance.setText(f"uses: {percent(max(left.at_least(wanted), 1e-300)) if wanted else '?'}")
            self.show_figure(distributions(f"{supply.name}, d{supply.die}", {"exactly": left}), (theme.BLUE,))
        else:
            self.title.setText(supply.name if supply else "Uses left")
            self.show_nothing("None left." if supply else "A supply's remaining uses appear here.")
