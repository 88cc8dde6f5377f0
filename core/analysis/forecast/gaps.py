"""What a forecast leaves out, and whether that could change its answer."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Literal, NamedTuple

import resources
from core.analysis.forecast.setup import MOST_ROUNDS, FightSetup
from core.base.words import counted, fold, kind_of, listed
from core.campaign.actions.policy import is_playable
from core.rules.classes import CharacterClass
from core.rules.creature import Creature
from core.rules.spellbook import built_in_powers, slots

# A fight ends when no foe is standing. That misleads if one is down for no more rounds than this.
_SOON = 5


@cache
def _asides() -> frozenset[str]:
    return frozenset(map(fold, resources.load("asides")["names"]))


class Gap(NamedTuple):
    text: str
    # Whose sheet would mend it, and which part of it.
    who: Creature
    part: Literal["attacks", "powers", "conditions"]
    # Whether the headline must carry it.
    matters: bool = True


def gaps_in(setup: FightSetup, classes: Mapping[str, CharacterClass]) -> list[Gap]:
    """Those that matter come first."""
    by_name = {fold(name): one for name, one in classes.items()}
    foes = [group.creature for group in setup.foes if not group.creature.dead and not group.creature.fled]
    found = [gap for foe in foes for gap in _of_a_foe(foe, setup)]
    for one in setup.party:
        if foes and not one.dead:
            found += _of_a_character(one, by_name.get(fold(one.character_class)))
    return sorted(
        {gap.text: gap for gap in reversed(found)}.values(), key=lambda gap: (not gap.matters, found.index(gap))
    )


def _unplayed(creature: Creature) -> list[str]:
    return [one.name for one in creature.powers if one.left != 0 and not is_playable(one, creature)]


def _is_harmless(creature: Creature) -> bool:
    return not creature.attacks and not any(one.harmful for one in creature.powers)


def _of_a_foe(foe: Creature, setup: FightSetup) -> Iterator[Gap]:
    kind = kind_of(foe.name)
    for matters in (True, False):
        abilities = [one for one in (*foe.special, *_unplayed(foe)) if (fold(one) not in _asides()) == matters]
        if abilities:
            yield Gap(f"{kind}'s {listed(abilities)} not played", foe, "powers", matters)
    rounds = max((one.rounds or MOST_ROUNDS for one in foe.conditions if one.disabling), default=0)
    if 0 < rounds <= _SOON and not any(one.status == "up" for one in (group.creature for group in setup.foes)):
        yield Gap(f"{foe.name} counts as beaten, but is up again in {counted(rounds, 'round')}", foe, "conditions")
    if _is_harmless(foe):
        yield Gap(f"{kind} has no attack", foe, "attacks")
    if (foe.arrives or 0) >= setup.first_round + MOST_ROUNDS:
        yield Gap(f"{kind} comes after the {MOST_ROUNDS} rounds that are played", foe, "attacks")


def _of_a_character(one: Creature, calling: CharacterClass | None) -> Iterator[Gap]:
    if calling and any(slots(calling.spells, one.level)) and not any(power.kind == "spell" for power in one.powers):
        yield Gap(f"{one.name} has no spells prepared", one, "powers")
    if not one.attacks:
        # A torchbearer is not expected to fight.
        yield Gap(f"{one.name} has no attack", one, "attacks", not one.employer or one.rank == "front")
    known = set(map(fold, built_in_powers()))
    meant_to_harm = [power for power in one.powers if power.harmful and power.chance]
    own_words = [power for power in one.powers if power.words_only and fold(power.name) not in known]
    if unknown := [power.name for power in (*meant_to_harm, *own_words) if power.name in _unplayed(one)]:
        yield Gap(f"{one.name}'s {listed(unknown)} not played", one, "powers")
    if others := [name for name in _unplayed(one) if name not in unknown]:
        yield Gap(f"{one.name} is not assumed to use {listed(others, 'or')}", one, "powers", matters=False)


def special_abilities(setup: FightSetup) -> list[str]:
    """By kind of foe."""
    kinds = {kind_of(group.creature.name): group.creature for group in setup.foes if not group.creature.dead}
    return [f"{kind}: {', '.join(foe.special)}" for kind, foe in kinds.items() if foe.special]
