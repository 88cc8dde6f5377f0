"""Where a plain rule leads from a state, found once by enumeration and then remembered.

Plain conditions are taken out of the state. All that they do to the odds is to hold a creature helpless for a while, so
the longest such hold is carried beside it as one number.
"""

from collections import defaultdict
from collections.abc import Callable, Generator, Hashable
from functools import lru_cache
from typing import TypeVar

import msgspec

from core.combat.attack import roll_damage
from core.combat.saves import ride
from core.dice.outcomes import every_outcome
from core.odds.effort import RUN, WorkBudget
from core.odds.keys import for_odds
from core.rules.blow import Attack, Rider
from core.rules.creature import Creature
from core.rules.play import Play, Rehearsal
from core.rules.rulebook import Rulebook

T = TypeVar("T")
# Work that pauses now and then, and ends with a T.
Pausing = Generator[None, None, T]
Rule = Callable[[Creature, Play], Creature]
# The state afterwards (None for all the dead), the ends of turn that it is held for, and the chance.
Transition = tuple[Creature | None, int, float]

FOR_GOOD = 2_000_000
MOST_REMEMBERED = 20_000


def without_holds(creature: Creature) -> tuple[Creature, int]:
    body = for_odds(creature)
    if not (holds := [one for one in body.conditions if one.is_plain]):
        return body, 0
    kept = tuple(one for one in body.conditions if one not in holds)
    return body.but(conditions=kept), max(one.rounds or FOR_GOOD for one in holds)


@lru_cache(maxsize=4)
def _memory(book: bytes) -> dict[Hashable, tuple[Transition, ...]]:
    return {}


class TransitionCache:
    def __init__(self, book: Rulebook, effort: WorkBudget) -> None:
        self.book = book
        self.effort = effort
        self.known = _memory(msgspec.msgpack.encode(book))

    def of(self, state: Creature, key: Hashable, rule: Rule) -> Pausing[tuple[Transition, ...]]:
        """`key` stands for the rule."""
        if found := self.known.get((state, key)):
            return found
        chances: dict[Creature | None, float] = defaultdict(float)
        for after, chance in every_outcome(lambda dice: rule(state, Rehearsal(self.book, dice))):
            chances[None if after.dead else for_odds(after)] += chance
            if self.effort.spend(RUN):
                yield
        found = tuple(
            (*without_holds(after), chance) if after else (None, 0, chance) for after, chance in chances.items()
        )
        if len(self.known) >= MOST_REMEMBERED:
            self.known.clear()
        self.known[state, key] = found
        return found

    def of_rider(self, state: Creature, rider: Rider) -> Pausing[tuple[Transition, ...]]:
        return self.of(state, rider, lambda body, play: ride(rider, body, play))

    def damage(self, attack: Attack, target: Creature) -> dict[int, float]:
        """The chance of each amount. It depends on the target's system, and not on its state."""
        amounts: dict[int, float] = defaultdict(float)
        for amount, chance in every_outcome(
            lambda dice: roll_damage(attack, "foes", target, Rehearsal(self.book, dice))
        ):
            amounts[amount] += chance
            self.effort.spend(RUN / 4)
        return amounts
