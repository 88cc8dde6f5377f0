"""Damage that the players have rolled and called out, several blows to a step."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Self

from msgspec import Meta

from core.base.record import Name
from core.base.words import counted
from core.campaign.actions.wounds import Damage
from core.campaign.state import State
from core.combat.action import Action
from core.rules.play import Play


class Hits(Action, frozen=True, tag="hits"):
    blows: Annotated[tuple[Damage, ...], Meta(min_length=1, max_length=100)]
    # The offers along the way that were taken.
    agreed: tuple[Name, ...] = ()

    def apply(self, state: State, play: Play) -> State:
        named, play.agreed = state.named(state.several([one.target for one in self.blows])), self.agreed
        for part, blow in enumerate(self.blows, 1):
            play.scope = f"{part} "
            play.next_part()
            state = blow.apply(state, play)
        play.label = f"{counted(len(self.blows), 'hit')} on {named}"
        return state

    def spends(self, state: State) -> dict[str, int]:
        return dict(Counter(key for blow in self.blows for key in blow.spends(state)))

    def with_answers(self, answers: Mapping[str, bool]) -> Self:
        return self.but(agreed=(*self.agreed, *(key for key, yes in answers.items() if yes)))
