"""The shipped library of powers, and the slots that a caster prepares spells in."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

import resources
from core.base.validation import exactly
from core.base.words import counted, fold, listed
from core.rules.classes import CharacterClass
from core.rules.power import Power


@cache
def built_in_powers() -> dict[str, Power]:
    return {one.name: one for one in exactly(resources.load("powers")["power"], tuple[Power, ...])}


@cache
def spell_lists() -> dict[str, list[list[int]]]:
    return dict(resources.load("powers")["slots"])


def slots(spell_list: str | None, level: int) -> list[int]:
    """For spell level 1, 2, 3 and so on. The table's last row serves every higher level."""
    rows = spell_lists().get(fold(spell_list or ""), [])
    return rows[min(level, len(rows)) - 1] if rows and level else []


def spell_level(power: Power, spell_list: str | None) -> int | None:
    return next((level for name, level in power.lists if fold(name) == fold(spell_list or "")), None)


def prepared_at(powers: Iterable[Power], spell_list: str | None, level: int) -> int:
    return sum(one.uses or 0 for one in powers if one.kind == "spell" and spell_level(one, spell_list) == level)


def with_more(powers: Sequence[Power], power: Power, count: int = 1) -> tuple[Power, ...]:
    """More uses of a power, which joins the list if it is not there. A spell or an item is counted one at a time."""
    counted_singly = power.kind in ("spell", "item")
    each = power.uses or (1 if counted_singly else None)
    for place, held in enumerate(powers):
        if fold(held.name) == fold(power.name):
            uses = None if held.uses is None or each is None else held.uses + each * count
            return (*powers[:place], held.but(uses=uses), *powers[place + 1 :])
    return (*powers, power.but(uses=each and each * count, used=0))


def still_spent(spells: Sequence[Power], before: Iterable[Power], spell_list: str | None) -> tuple[Power, ...]:
    """Only a rest brings back a slot, so a new spell in place of one that was cast is spent too."""
    used = {fold(one.name): one for one in before}
    kept = [
        one.but(used=min(one.uses or 0, used[fold(one.name)].used) if fold(one.name) in used else 0) for one in spells
    ]
    owed: Counter[int | None] = Counter()
    for sign, held in ((1, used.values()), (-1, kept)):
        for one in held:
            owed[spell_level(one, spell_list)] += sign * one.used
    for place, one in enumerate(kept):
        if (level := spell_level(one, spell_list)) and fold(one.name) not in used:
            kept[place] = one.but(used=min(owed[level], one.uses or 0))
            owed[level] -= kept[place].used
    return tuple(kept)


def beyond_slots(spells: Sequence[Power], calling: CharacterClass | None, level: int) -> str:
    """How the spells exceed what the class allows, if they do. The GM may let it stand."""
    if not calling or not calling.spells:
        return ""
    if strays := [one.name for one in spells if one.kind == "spell" and not spell_level(one, calling.spells)]:
        return f"Not on the {calling.spells} list: {listed(strays)}"
    allowed = [*slots(calling.spells, level), *[0] * 9]
    for rank in range(1, 10):
        if (count := prepared_at(spells, calling.spells, rank)) > allowed[rank - 1]:
            return f"That is {counted(count, 'spell')} of level {rank}, with {counted(allowed[rank - 1], 'slot')}"
    return ""
