"""What a new character of each calling starts with."""

from functools import cache
from itertools import cycle, islice
from typing import Any

from msgspec import field

import resources
from core.base.record import Name, Record
from core.base.validation import canonical, exactly
from core.base.words import fold
from core.campaign.actions.roster import read_creature
from core.campaign.state import State
from core.rules.classes import CharacterClass
from core.rules.creature import Creature
from core.rules.power import Power
from core.rules.spellbook import slots, spell_level, with_more
from core.systems.registry import HARM_SYSTEMS
from core.systems.system import HarmSystem


class StartingKit(Record, frozen=True):
    sheet: dict[str, Any] = field(default_factory=dict)
    spells: tuple[Name, ...] = ()


class GameKits(Record, frozen=True):
    names: tuple[Name, ...]
    party: tuple[Name, ...]
    callings: dict[Name, StartingKit]


@cache
def kits_for(harm: str) -> GameKits:
    return exactly(resources.load("kits")[HARM_SYSTEMS[harm].KITS], GameKits)


def has_classes(harm: str) -> bool:
    """Whether its callings are the campaign's old-school classes, with their levels, saves and six abilities."""
    return HARM_SYSTEMS[harm].KITS == HarmSystem.KITS


def callings(state: State, harm: str) -> list[str]:
    return list(state.all_classes if has_classes(harm) else kits_for(harm).callings)


def _kit(harm: str, calling: str) -> StartingKit | None:
    return next((one for name, one in kits_for(harm).callings.items() if fold(name) == fold(calling)), None)


def class_numbers(state: State, harm: str, calling: str, level: int) -> dict[str, Any]:
    """The keys that go on following a character's class and level."""
    if has_classes(harm):
        return dict(known.defaults(level)) if (known := state.class_named(calling)) else {}
    return {key: value for key, value in (_kit(harm, calling) or StartingKit()).sheet.items() if key == "hit_die"}


def starting_keys(state: State, harm: str, calling: str, level: int) -> dict[str, Any]:
    """Those, and the armour, weapons and powers of a new one. A class of the GM's own has a plain weapon."""
    known, kit = state.class_named(calling) if has_classes(harm) else None, _kit(harm, calling)
    if not known and not kit:
        return {}
    kit = kit or StartingKit({"ac": 12, "attacks": [{"name": "hand weapon", "damage": "1d6"}]})
    keys = class_numbers(state, harm, calling, level) | kit.sheet
    return keys | HARM_SYSTEMS[harm].kit_keys(keys) | {"powers": canonical(_powers(state, known, kit, level))}


def _powers(state: State, calling: CharacterClass | None, kit: StartingKit, level: int) -> tuple[Power, ...]:
    if not calling:
        return ()
    library = state.all_powers
    powers = tuple(one for one in library.values() if one.turns_undead and calling.turns_undead)[:1]
    liked = [library[name] for name in kit.spells if name in library] or list(library.values())
    for rank, count in enumerate(slots(calling.spells, level), 1):
        spells = [one for one in liked if spell_level(one, calling.spells) == rank]
        for spell in islice(cycle(spells), count):
            powers = with_more(powers, spell)
    return powers


def new_character(state: State, harm: str, name: str, calling: str, level: int, keys: dict[str, Any]) -> Creature:
    sheet = {"name": name, "harm": harm, "class": calling, "level": level, "kinds": ["person"]}
    return read_creature(sheet | state.usual_keys(harm) | starting_keys(state, harm, calling, level) | keys)


def unused_names(state: State, harm: str) -> list[str]:
    taken = {fold(one.name) for one in state.creatures}
    return [name for name in kits_for(harm).names if fold(name) not in taken] or ["Stranger"]
