"""What the table may ask the odds worker. Each question's `answers` get better and better, with None for a pause."""

from collections.abc import Iterator
from typing import Self, cast

from core.analysis.stated_threat import threat_to
from core.base.record import Record
from core.campaign.state import State
from core.odds.case import Survival
from core.odds.keys import for_odds
from core.odds.peril import PerilOdds, peril_odds
from core.odds.survival import answers
from core.odds.threat import Threat
from core.rules.creature import Creature
from core.rules.doom_track import DoomOptions
from core.rules.perilous_roll import Hand
from core.systems.registry import AnyCreature, CampaignRulebook, survival_case


class SurvivalQuestion(Record, frozen=True, tag="survival"):
    creature: AnyCreature
    book: CampaignRulebook
    threat: Threat
    rounds: int

    @classmethod
    def about(cls, creature: Creature, state: State) -> Self:
        book = state.undated_book
        return cls(cast(AnyCreature, for_odds(creature)), book, threat_to(creature, state), state.threat.rounds)

    def answers(self) -> Iterator[Survival | None]:
        return answers(survival_case({self.creature: 1.0}, self.book, self.threat, self.rounds))


class PerilQuestion(Record, frozen=True, tag="peril"):
    hand: Hand
    hour: int
    doubts: tuple[int, ...]
    options: DoomOptions

    def answers(self) -> Iterator[PerilOdds]:
        yield peril_odds(self.hand, self.hour, self.doubts, self.options)
