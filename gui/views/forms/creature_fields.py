"""Fields that both the character sheet and the foes' form have."""

from collections.abc import Mapping
from typing import Any

from msgspec import structs

from core.base.record import Modifier, Name, Record
from core.base.validation import checked, plain
from core.rules.blow import Rider
from core.rules.creature import Creature
from core.rules.doom_track import PoolDice
from core.rules.riders import read_rider, rider_text
from core.rules.rulebook import Rulebook
from core.rules.usage import CHAIN
from core.systems.registry import CREATURE_TYPES
from gui.widgets.fields import DiceField, Dropdown, Field, Rows, TextField


class RiderField(TextField):
    def __init__(self) -> None:
        super().__init__("Rider", example="poison, paralysis 2d4")
        self.setToolTip(
            "On a hit, a save. poison is save or die; a name and a length is a condition: spells: cursed 3 days"
        )
        self._given: Rider | None = None

    def _read(self, text: str) -> Any:
        # One from a file may say more than can be typed, and is kept unless it is retyped.
        return in_full(self._given if self._given and text == rider_text(self._given) else read_rider(text))

    def put(self, value: Any) -> None:
        self._given = checked(value, Rider) if value else None
        super().put(rider_text(self._given) if self._given else None)


class CombatNumberField(TextField):
    """AC or an attack bonus, typed as this table says them."""

    def __init__(self, name: str, book: Rulebook, usual: int, required: bool = False) -> None:
        self._options = options = book.rules.combat
        name = {"AC": "AC, descending", "Attack bonus": "THAC0"}[name] if options.descending_ac else name
        super().__init__(name, Modifier, required, str(options.as_said(usual)))

    def _read(self, text: str) -> Any:
        return self._options.as_said(super()._read(text))

    def put(self, value: Any) -> None:
        super().put(None if value is None else self._options.as_said(value))


def attack_columns(book: Rulebook) -> dict[str, tuple[Field, int]]:
    return {
        "name": (TextField("Attack", Name, example="sword"), 2),
        "damage": (DiceField("Damage", example="1d6"), 2),
        "type": (Dropdown("Type", book.damage_types()), 2),
        "peril": (TextField("Peril", PoolDice, example="1"), 1),
        "rider": (RiderField(), 3),
    }


def attack_rows(book: Rulebook) -> Rows:
    return Rows("Add an attack", lambda: attack_columns(book))


def harm_choice() -> Dropdown:
    return Dropdown("Harm system", {name: system.TITLE for name, system in CREATURE_TYPES.items()})


def hit_die_choice() -> Dropdown:
    return Dropdown("Hit Die", {None: "none"} | {die: f"d{die}" for die in CHAIN})


def nested(held: Mapping[str, Any]) -> dict[str, Any]:
    """A dot in a field's key reaches into a table, as in tokens.pain."""
    values: dict[str, Any] = {}
    for key, value in held.items():
        table, _, inner = key.partition(".")
        values[table] = values.get(table, {}) | ({} if value is None else {inner: value}) if inner else value
    return values


def in_full(value: Any) -> Any:
    """As a file would hold it, but with the defaults spelt out."""
    if isinstance(value, Record):
        keys = {field.encode_name: in_full(getattr(value, field.name)) for field in structs.fields(value)}
        return keys | {"harm": value.harm} if isinstance(value, Creature) else keys
    return [in_full(item) for item in value] if isinstance(value, tuple) else plain(value)
