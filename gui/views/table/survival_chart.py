"""Who dies, round by round: in this fight, under a stated threat, or in the next prepared encounter."""

from PySide6.QtGui import QShowEvent

from core.analysis.forecast.choices import is_at_stake, table_forecast
from core.analysis.forecast.curves import dying_by_round
from core.analysis.forecast.gaps import gaps_in
from core.analysis.forecast.setup import FightSetup
from core.analysis.forecast.tally import Tally
from core.analysis.forecast.verdict import counted_on, warned
from core.analysis.questions import SurvivalQuestion
from core.analysis.stated_threat import stated
from core.odds.case import Survival
from core.odds.curves import dying
from core.rules.creature import Creature
from gui.session.context import ViewContext
from gui.session.fight_odds import Steadied
from gui.session.odds_client import OddsRequest
from gui.views.forms.small_forms import ThreatForm
from gui.widgets import theme
from gui.widgets.charts.chart import Chart
from gui.widgets.text import Button, Toggle


class SurvivalChart(Chart):
    def __init__(self, context: ViewContext) -> None:
        super().__init__(context.shell.save_asked.emit, "Survival chart", roomy=False)
        self.context = context
        self._stated: list[tuple[Creature, OddsRequest]] = []
        self._next, self._next_name = Steadied(context.odds, "next encounter", self), ""
        self.party = Toggle("Party", self.refresh, "Compare the whole party")
        self.party.setAccessibleName("Compare the party")
        self.head.insertWidget(1, self.party)
        self.head.insertWidget(
            2, Button("Threat…", lambda: ThreatForm(context).open(), "small", "Chart a threat that you describe")
        )
        for changed in (context.changed, context.fight_odds.tactics_changed):
            changed.connect(self.refresh)
        for answered in (context.fight_odds.changed, self._next.changed):
            answered.connect(self._show_odds)
        context.odds.answered.connect(self._show_stated)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()  # Prep may have changed what comes next

    def _charted(self) -> list[Creature]:
        selected = self.context.selection.creature
        whole = self.party.isChecked() or not selected or selected.at_worst()
        return (
            [one for one in self.context.state.on_side("party") if not one.dead]
            if whole or not selected
            else [selected]
        )

    def refresh(self) -> None:
        context, state = self.context, self.context.state
        threatened = self._charted() if state.threat.source != "foes" else []
        asked = context.odds.ask("chart", [SurvivalQuestion.about(one, state) for one in threatened])
        self._stated = list(zip(threatened, asked, strict=True))
        idle = not threatened and not is_at_stake(FightSetup.at_the_table(state)) and self._charted()
        encounter = context.prep.next_encounter() if idle else None
        was, self._next_name = self._next_name, encounter.name if encounter else ""
        setup = FightSetup.against(encounter, state) if encounter else None
        self._next.ask(
            table_forecast(setup, context.fight_odds.tactics()) if setup else None, hold=was == self._next_name
        )
        self._show_odds()

    def _show_odds(self) -> None:
        odds = self._next if self._next_name else self.context.fight_odds
        self.party.setVisible(not self._next_name)
        if self._stated:
            self._show_stated()
        elif odds.problem:
            self.show_nothing(odds.problem)
        elif odds.forecast:
            self._show_forecast(*odds.forecast)
        elif odds.question:
            self.show_waiting()
        else:
            self.title.setText("The odds")
            self.show_nothing("add foes, or prepare an encounter, and the party's odds appear here.")

    def _show_forecast(self, setup: FightSetup, tally: Tally) -> None:
        charted = self._charted()
        if not setup.contested and not any(one.danger() for one in charted if one.side == "party"):
            charted = [one for one in setup.party if one.danger() and not one.dead]
        title = "This fight" if setup.contested else "Their wounds"
        if self._next_name:
            title, charted = f"Next: {self._next_name}", []
        figure = dying_by_round(title, setup, tally, [one.id for one in charted])
        # At the table the encounter's heading carries the warning.
        warning = warned(gaps_in(setup, self.context.state.all_classes), 1) if self._next_name else ""
        self.show_figure(
            figure.but(assumes=f"⚠ {warning}" if warning else counted_on(setup, self.context.fight_odds.tactics())),
            (theme.RED,) * (len(figure.series) == 1),
        )

    def _show_stated(self) -> None:
        if not self._stated:
            return
        curves = [(one.name, one, asked.answer) for one, asked in self._stated if isinstance(asked.answer, Survival)]
        assumed = f"{stated(self._stated[0][0], self.context.state, everyone=len(self._stated) > 1)}."
        if problem := next((asked.problem for _, asked in self._stated if asked.problem), ""):
            self.show_nothing(problem)
        elif len(curves) < len(self._stated):
            self.show_waiting()
            self.say_assumed(assumed)
        else:
            self.show_figure(
                dying("Under a stated threat", curves, assumed), (theme.RED, theme.AMBER) * (len(curves) == 1)
            )
