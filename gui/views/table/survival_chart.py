"""The selected creature's chances round by round, or the whole party's."""

from core.analysis.assumed_threat import stated
from core.analysis.questions import SurvivalQuestion
from core.odds.case import Survival
from core.odds.curves import compared, own_curves
from core.rules.creature import Creature
from gui.session.context import ViewContext
from gui.session.odds_client import OddsRequest
from gui.views.forms.short import ThreatForm
from gui.widgets import theme
from gui.widgets.charts.chart import Chart
from gui.widgets.text import Button, Toggle


class SurvivalChart(Chart):
    def __init__(self, context: ViewContext) -> None:
        super().__init__(context.shell.save_asked.emit, "Survival chart", roomy=False)
        self.context = context
        self._asked: list[tuple[Creature, OddsRequest]] = []
        self._drawn: object = None
        self._assumed = ""
        self.party = Toggle("Party", self.refresh, "Compare the whole party")
        self.party.setAccessibleName("Compare the party")
        self.head.insertWidget(1, self.party)
        self.head.insertWidget(
            2, Button("Threat…", lambda: ThreatForm(context).open(), "small", "Change what the odds assume")
        )
        context.changed.connect(self.refresh)
        context.odds.answered.connect(self._show_odds)

    def refresh(self) -> None:
        state, selected = self.context.state, self.context.selection.creature
        charted = state.on_side("party") if self.party.isChecked() else [selected] if selected else []
        living = [one for one in charted if not one.dead]
        asked = self.context.odds.ask("chart", [SurvivalQuestion.about(one, state) for one in living])
        self._asked, self._drawn = list(zip(living, asked, strict=True)), None
        self.title.setText(
            "The party's odds" if self.party.isChecked() else f"{selected.name}'s odds" if selected else "Survival"
        )
        if living:
            self._assumed = f"{stated(living[0], state, everyone=len(living) > 1)}."
            self._show_odds()
        else:
            self.show_nothing(
                f"{charted[0].name} is dead." if len(charted) == 1 else "A character's chances appear here."
            )

    def _show_odds(self) -> None:
        answers = [(asked.answer, asked.problem) for _, asked in self._asked]
        if answers == self._drawn or not answers:
            return
        self._drawn = answers
        curves = [(one.name, one, asked.answer) for one, asked in self._asked if isinstance(asked.answer, Survival)]
        if problem := next((problem for _, problem in answers if problem), ""):
            self.show_nothing(problem)
        elif len(curves) < len(answers):
            self.show_waiting()
            self.say_assumed(self._assumed)
        elif self.party.isChecked():
            self.show_figure(compared(self.title.text(), curves, self._assumed))
        else:
            self.show_figure(own_curves(*curves[0][1:], self._assumed), (theme.GREEN, theme.AMBER))
