"""What the window may ask the odds worker, and how each question is answered in stages."""

from collections.abc import Iterator
from itertools import islice
from typing import cast

from core.creature import Creature
from core.doom.hours import DoomOptions
from core.doom.peril import Hand
from core.harm.registry import AnyCreature
from core.odds.peril import PerilOdds, peril_odds
from core.odds.survival import Survival, exactly, simulated
from core.odds.threat import Threat, threat_to
from core.record import Record
from core.rulebook import Rulebook
from core.state import State

_BATCH = 50
_FIRST_ESTIMATE = 400
_TRIALS = 10_000
_EXACT_BUDGET = 60_000


class SurvivalQuestion(Record, frozen=True, tag="survival"):
    creature: AnyCreature
    book: Rulebook
    threat: Threat
    rounds: int

    @classmethod
    def about(cls, creature: Creature, state: State) -> "SurvivalQuestion":
        threat = threat_to(creature, state)
        return cls(cast(AnyCreature, creature.for_odds()), state.book.but(day=1), threat, state.threat.rounds)

    def answers(self) -> Iterator[Survival | None]:
        """Each answer is better than the last; None is a pause. A first estimate covers a slow exact attempt."""
        estimates = simulated(self.creature, self.book, self.threat, self.rounds, _BATCH)
        for pauses, answer in enumerate(exactly(self.creature, self.book, self.threat, self.rounds, _EXACT_BUDGET)):
            yield answer
            if answer:
                return
            if pauses == 2:
                yield from _sparingly(islice(estimates, _FIRST_ESTIMATE // _BATCH))
        yield from _sparingly(estimates)


def _sparingly(estimates: Iterator[Survival]) -> Iterator[Survival | None]:
    for estimate in estimates:
        yield estimate if estimate.trials in (_FIRST_ESTIMATE, 2000, _TRIALS) else None
        if estimate.trials == _TRIALS:
            return


class PerilQuestion(Record, frozen=True, tag="peril"):
    hand: Hand
    hour: int
    doubts: tuple[int, ...]
    options: DoomOptions

    def answers(self) -> Iterator[PerilOdds]:
        yield peril_odds(self.hand, self.hour, self.doubts, self.options)


Question = SurvivalQuestion | PerilQuestion
Answer = Survival | PerilOdds


class Reply(Record, frozen=True):
    """The last reply to a question is `final`, and may have no answer of its own."""

    number: int
    answer: Answer | None = None
    problem: str = ""
    final: bool = False
