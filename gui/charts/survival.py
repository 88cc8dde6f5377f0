"""The selected creature's chances, round by round."""

from typing import Any

from core.creature import Creature
from core.odds.questions import SurvivalQuestion
from core.odds.survival import Survival
from core.odds.threat import stated
from gui import theme
from gui.charts.chart import Chart, whole_ticks
from gui.desk import Desk
from gui.forms.short import ThreatForm
from gui.oracle import Asked
from gui.widgets.layout import row
from gui.widgets.text import Button, Label, sentence


class SurvivalChart(Chart):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Survival chart")
        self._asked: Asked | None = None
        self._drawn: Survival | None = None
        self.alive: list[float] = []
        self.standing: list[float] = []
        self._assumed = Label(role="small", wrap=True)
        self._key = Label(role="small", tone="good")
        key = row(self._key, Label("┅ standing", "small", "hurt"))
        if theme.px(100) <= 100:
            self.head.addLayout(key)
        else:
            key.addStretch()
            self.lines.insertLayout(1, key)
        self.head.addWidget(Button("Threat…", lambda: ThreatForm(desk).open(), "small", "Change what the odds assume"))
        self.lines.addWidget(self._assumed)
        desk.oracle.answered.connect(self._answered)

    def build(self, pg: Any) -> None:
        self._curves = [
            self.plot.plot(pen=pg.mkPen(colour, width=2, dash=dash), fillLevel=0, brush=theme.faded(colour, 0.13))
            for colour, dash in ((theme.GREEN, None), (theme.AMBER, [3, 2]))
        ]

    def refresh(self) -> None:
        desk, creature = self.desk, self.desk.creature
        self.title.setText(f"{creature.name}'s odds" if creature else "Survival")
        self._key.setText(f"━ {self._safe()}")
        living = creature if creature and not creature.dead else None
        asked = desk.oracle.ask("chart", [SurvivalQuestion.about(living, desk.state)] if living else [])
        self._asked = asked[0] if asked else None
        self._assumed.setText(f"{stated(living, desk.state)}." if living else "")
        self._draw()

    def _end(self) -> str:
        return (self.desk.creature or Creature).WORST_END

    def _safe(self) -> str:
        return "alive" if self._end() == Creature.WORST_END else "in action"

    def _answered(self) -> None:
        if self._asked and (self._asked.answer is not self._drawn or self._asked.problem):
            self._draw()

    def _draw(self) -> None:
        creature, asked = self.desk.creature, self._asked
        self._drawn, self.alive, self.standing = None, [], []
        if not creature or not asked:
            self.show_nothing(f"{creature.name} is dead." if creature else "A character's chances appear here.")
            return
        if asked.problem or not self.plot:
            self.show_nothing(sentence(asked.problem))
            return
        rounds, odds = self.desk.state.threat.rounds, asked.answer
        resting, note = "working it out…", "rounds"
        if isinstance(odds, Survival):
            self._drawn = odds
            self.alive = [float(not creature.at_worst()), *(round(1 - dead, 12) for dead in odds.worst)]
            up = (max(0.0, round(1 - dead - down, 12)) for dead, down in zip(odds.dead, odds.down, strict=True))
            self.standing = [float(creature.status == "up"), *up]
            resting, note = f"{self._safe()} after {rounds}: {odds.said(self.alive[-1])}", f"rounds · {odds.method}"
        for curve, chances in zip(self._curves, (self.alive, self.standing), strict=True):
            # The last curve stays as a ghost until the next is ready, so that the chart does not blink.
            curve.setOpacity(1 if chances else 0.2)
            if chances:
                curve.setData(list(range(len(chances))), chances)
        ticks = [(0, "now"), *whole_ticks(rounds, 10)], [(0, "0"), (0.5, "50%"), (1, "100%")]
        self.show_plot((0, rounds), 1, ticks, resting, note)

    def read(self, x: int) -> str:
        if not self._drawn or not 1 <= x < len(self.alive):
            return ""
        alive, standing, dead = map(self._drawn.said, (self.alive[x], self.standing[x], self._drawn.worst[x - 1]))
        return f"Round {x}: {self._safe()} {alive}, standing {standing}, {self._end()} {dead}"
