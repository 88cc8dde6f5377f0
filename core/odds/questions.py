"""What the table may ask the odds worker. Each question's `answers` get better and better, with None for a pause."""

from collections.abc import Iterator
from typing import Self, cast

from core.creature import Creature
from core.doom.hours import DoomOptions
from core.doom.peril import Hand
from core.harm.registry import AnyCreature
from core.odds.case import Case, Survival
from core.odds.peril import PerilOdds, peril_odds
from core.odds.survival import answers
from core.odds.threat import Threat, threat_to
from core.record import Record
from core.rulebook import Rulebook
from core.state import State


class SurvivalQuestion(Record, frozen=True, tag="survival"):
    creature: AnyCreature
    book: Rulebook
    threat: Threat
    rounds: int

    @classmethod
    def about(cls, creature: Creature, state: State) -> Self:
        book = Rulebook(state.rules, state.tables)
        return cls(cast(AnyCreature, creature.for_odds()), book, threat_to(creature, state), state.threat.rounds)

    def answers(self) -> Iterator[Survival | None]:
        return answers(Case({self.creature: 1.0}, self.book, self.threat, self.rounds))


class PerilQuestion(Record, frozen=True, tag="peril"):
    hand: Hand
    hour: int
    doubts: tuple[int, ...]
    options: DoomOptions

    def answers(self) -> Iterator[PerilOdds]:
        yield peril_odds(self.hand, self.hour, self.doubts, self.options)
