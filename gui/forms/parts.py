"""Fields that both the character sheet and the foes' form have."""

from collections.abc import Mapping
from typing import Any

from core.doom.hours import PoolDice
from core.harm.registry import SYSTEMS
from core.record import Name
from core.rulebook import Rulebook
from core.usage import CHAIN
from gui.widgets.fields import Choice, DiceEntry, Entry, Rows


def attack_rows(book: Rulebook) -> Rows:
    return Rows(
        "Add an attack",
        lambda: {
            "name": (Entry("Attack", Name, example="sword"), 3),
            "damage": (DiceEntry("Damage", example="1d6"), 2),
            "type": (Choice("Type", book.damage_types()), 2),
            "peril": (Entry("Peril", PoolDice, example="1"), 1),
        },
    )


def harm_choice() -> Choice:
    return Choice("Harm system", {name: system.TITLE for name, system in SYSTEMS.items()})


def hit_die_choice() -> Choice:
    return Choice("Hit Die", {None: "none"} | {die: f"d{die}" for die in CHAIN})


def nested(held: Mapping[str, Any]) -> dict[str, Any]:
    """A dot in a field's key reaches into a table, as in tokens.pain."""
    values: dict[str, Any] = {}
    for key, value in held.items():
        table, _, inner = key.partition(".")
        values[table] = values.get(table, {}) | ({} if value is None else {inner: value}) if inner else value
    return values
