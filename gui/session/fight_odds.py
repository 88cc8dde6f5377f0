"""The one forecast that the cards, the chart and the encounter's heading all show."""

from PySide6.QtCore import QObject, QTimer, Signal

from core.analysis.forecast.choices import is_at_stake, table_forecast
from core.analysis.forecast.questions import Forecast, Weighing
from core.analysis.forecast.setup import FightSetup
from core.analysis.forecast.tally import STEADY, Tally, Weighed
from core.campaign.tactics import SENSIBLE, Tactics
from core.storage.history.campaign import Campaign
from gui.session.odds_client import OddsClient, OddsRequest
from gui.session.safe_writer import SafeWriter

# Milliseconds for which the last figures stay up while the next are worked out. Any sooner, and they would blink.
_PATIENCE = 350


class Steadied(QObject):
    """Follows one question at a time, and passes on only the answers that are worth a redraw."""

    changed = Signal()

    def __init__(self, odds: OddsClient, name: str, parent: QObject) -> None:
        super().__init__(parent)
        self._odds, self._name = odds, name
        self._wanted: tuple[Forecast | Weighing, OddsRequest] | None = None
        # These three go together, and for a moment may be those of the question before.
        self.question: Forecast | Weighing | None = None
        self.answer: Tally | Weighed | None = None
        self.problem = ""
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE)
        self._patience.timeout.connect(self._answered)
        odds.answered.connect(self._answered)

    def ask(self, question: Forecast | Weighing | None, hold: bool = True) -> None:
        """Without `hold`, the last answer goes at once."""
        asked = self._odds.ask(self._name, [question] if question else [])
        if question and self._wanted and self._wanted[1] is asked[0]:
            return
        self._wanted = (question, asked[0]) if question else None
        if not self._patience.isActive() or self.question is None:  # a run of steps must not keep old figures up
            self._patience.start()
        if not hold:
            self._show(question, None, "")
        self._answered()

    @property
    def current(self) -> bool:
        return self.question is (self._wanted[0] if self._wanted else None)

    def _answered(self) -> None:
        if not self._wanted:
            self._patience.stop()
            self._show(None, None, "")
            return
        question, asked = self._wanted
        answer = asked.answer if isinstance(asked.answer, Tally | Weighed) else None
        tally = answer.taken if isinstance(answer, Weighed) else answer
        if asked.final or (tally and tally.fights >= STEADY) or not self._patience.isActive():
            self._patience.stop()
            self._show(question, answer, asked.problem)
        elif self.question is None:
            self._show(question, None, "")

    def _show(self, question: Forecast | Weighing | None, answer: Tally | Weighed | None, problem: str) -> None:
        if question is not self.question or answer is not self.answer or problem != self.problem:
            self.question, self.answer, self.problem = question, answer, problem
            self.changed.emit()

    @property
    def forecast(self) -> tuple[FightSetup, Tally] | None:
        if isinstance(self.question, Forecast) and isinstance(self.answer, Tally):
            return self.question.setup, self.answer
        return None


class FightOdds(Steadied):
    tactics_changed = Signal()

    def __init__(self, campaign: Campaign, writer: SafeWriter, odds: OddsClient, parent: QObject) -> None:
        super().__init__(odds, "fight", parent)
        self._campaign, self._writer = campaign, writer
        self._tactics = campaign.store.setting("tactics", Tactics, SENSIBLE)
        self._asked_of: object = None

    def tactics(self) -> Tactics:
        healer = self._campaign.state.by_id(self._tactics.healer)
        return self._tactics if healer and healer.present else self._tactics.but(healer="")

    def set_tactics(self, tactics: Tactics) -> None:
        self._tactics, self._asked_of = tactics, None
        self._writer.keep("tactics", tactics)
        self.refresh()
        self.tactics_changed.emit()

    def refresh(self) -> None:
        if (state := self._campaign.state) is not self._asked_of:
            self._asked_of, setup = state, FightSetup.at_the_table(state)
            self.ask(table_forecast(setup, self.tactics()) if is_at_stake(setup) else None)
