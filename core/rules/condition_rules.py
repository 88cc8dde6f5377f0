"""Putting conditions on a creature, counting them down and ending them."""

from collections.abc import Callable
from typing import TypeVar

from core.base.words import capital, fold
from core.rules.condition import Condition
from core.rules.play import Play
from core.rules.sheet import Sheet

S = TypeVar("S", bound=Sheet)


def with_condition(creature: S, condition: Condition) -> S:
    for index, held in enumerate(creature.conditions):
        if (fold(held.name), held.disabling) == (fold(condition.name), condition.disabling):
            return creature.but(
                conditions=(*creature.conditions[:index], held.joined(condition), *creature.conditions[index + 1 :])
            )
    return creature.but(conditions=(*creature.conditions, condition))


def end_conditions(creature: S, ends: Callable[[Condition], bool], play: Play) -> S:
    for condition in filter(ends, creature.conditions):
        play.tell(f"{capital(condition.name)} ends for {creature.name}.", "good")
    return creature.but(conditions=tuple(condition for condition in creature.conditions if not ends(condition)))


def wear_off(creature: S, play: Play) -> S:
    return count_round(creature, None, play) if creature.conditions else creature


def count_round(creature: S, on: str | None, play: Play) -> S:
    """Take a round off each condition that is counted on this turn."""
    kept = end_conditions(creature, lambda condition: condition.on == on and condition.rounds == 1, play).conditions
    return creature.but(
        conditions=tuple(one.but(rounds=one.rounds - 1) if one.rounds and one.on == on else one for one in kept)
    )
