"""Stripping what cannot change the odds, so that states which differ in nothing else are counted as one."""

from typing import TypeVar

from msgspec import structs

from core.rules.blow import Blow
from core.rules.creature import Creature
from core.rules.field_marks import NO_ODDS, defaults_of
from core.rules.tables import DEFAULT_TYPE

C = TypeVar("C", bound=Creature)


def for_odds(creature: C) -> C:
    disabling = tuple(one.but(on=None) if one.on else one for one in creature.conditions if one.disabling)
    return structs.replace(creature, name="this creature", conditions=disabling, **defaults_of(type(creature), NO_ODDS))


def felt(creature: Creature, blow: Blow) -> Blow:
    """To most creatures a blow's type makes no difference."""
    return blow if creature.READS_DAMAGE_TYPE else blow.but(type=DEFAULT_TYPE)
