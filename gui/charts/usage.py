"""How many uses the selected supply has left."""

from typing import Any

from core.odds.usage import UsesLeft, uses_left
from core.words import counted, percent
from gui import theme
from gui.charts.chart import Chart, whole_ticks
from gui.desk import Desk


class UsageChart(Chart):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Usage chart")
        self.left: UsesLeft | None = None

    def build(self, pg: Any) -> None:
        self._bars = pg.BarGraphItem(x=[1], height=[0], width=0.8, brush=theme.BLUE, pen=pg.mkPen(None))
        self.plot.addItem(self._bars)

    def refresh(self) -> None:
        supply = self.desk.supply
        self.title.setText(
            f"{supply.name}, d{supply.die}" if supply and supply.die else supply.name if supply else "Uses left"
        )
        if not supply or not supply.die or not self.plot:
            self.left = None
            self.show_nothing(
                "A supply's remaining uses appear here." if not supply else "" if supply.die else "None left."
            )
            return
        left = uses_left(self.desk.state.all_usage_rules[supply.rule], supply.die)
        if left is self.left:
            return
        self.left = left
        shown = left.uses[: max(6, left.lasts(0.02))]
        self._bars.setOpts(x=list(range(1, len(shown) + 1)), height=list(shown), width=0.8 if len(shown) < 70 else 1)
        step = next(step for step in (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5) if max(shown) <= 3 * step)
        heights = [
            (step * line, f"{step * line * 100:g}%" if line else "0") for line in range(-int(-max(shown) // step) + 1)
        ]
        resting = f"mean {round(left.mean, 1):g} · median {left.median} · 9 in 10 last {left.lasts(0.9)}+"
        ticks = whole_ticks(len(shown), 14 if len(shown) < 100 and theme.px(100) <= 100 else 7), heights
        self.show_plot((0.4, len(shown) + 0.6), heights[-1][0], ticks, resting, "uses · exact")

    def read(self, x: int) -> str:
        if not self.left or not 1 <= x <= len(self.left.uses):
            return ""
        at_least = 1 - sum(self.left.uses[: x - 1])
        return f"Exactly {counted(x, 'use')}: {percent(self.left.uses[x - 1])} · {x} or more: {percent(at_least)}"
