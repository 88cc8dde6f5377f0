"""Stripping what cannot change the odds, so that states which differ in nothing else are counted as one."""

from typing import TypeVar

from msgspec import structs

from core.rules.blow import Blow
from core.rules.condition import Condition
from core.rules.creature import Creature
from core.rules.field_marks import NO_ODDS, defaults_of
from core.rules.hits import has_defences
from core.rules.rulebook import Rulebook
from core.rules.tables import DEFAULT_TYPE

C = TypeVar("C", bound=Creature)


def for_odds(creature: C) -> C:
    telling = tuple(_untied(one) for one in creature.conditions if one.disabling or not one.is_plain)
    body = structs.replace(creature, name="this creature", conditions=telling, **defaults_of(type(creature), NO_ODDS))
    return body.but(abilities=creature.abilities) if creature.adds_abilities else body


def _untied(condition: Condition) -> Condition:
    """The odds follow one creature, so all is counted on its own turn, and a grip never loosens."""
    return condition.but(on=None, held_by=None) if condition.on or condition.held_by else condition


def blow_for_odds(creature: Creature, blow: Blow, book: Rulebook) -> Blow:
    """To most creatures a blow's type makes no difference, and to some nor does its size, past a point."""
    if has_defences(creature):
        return blow
    if most := creature.most_felt(book):
        blow = blow.but(amount=min(blow.amount, most + creature.temp_hp))
    return blow.but(made=None) if creature.READS_DAMAGE_TYPE else blow.but(type=DEFAULT_TYPE, made=None)
