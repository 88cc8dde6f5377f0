"""Fields that both the character sheet and the foes' form have."""

from collections.abc import Mapping
from typing import Any

from msgspec import structs

from core.base.record import Count, Modifier, Record
from core.base.validation import plain
from core.campaign.state import State
from core.rules.creature import Creature
from core.rules.rulebook import Rulebook
from core.rules.sheet import SurpriseChance
from core.rules.usage import CHAIN
from core.systems.registry import CREATURE_TYPES
from gui.widgets.fields import Dropdown, Field, TextField, WordsField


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


def harm_choice(state: State, held: str) -> Dropdown:
    """Those in play, and `held` whether it is or not."""
    offered = {*state.systems_in_play, held}
    return Dropdown("Harm system", {name: kind.TITLE for name, kind in CREATURE_TYPES.items() if name in offered})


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


def defence_fields() -> list[dict[str, Field | tuple[Field, int]]]:
    """Lines of fields, by their keys on a sheet or a monster."""
    return [
        {
            "kinds": (WordsField("Kinds", example="person, undead"), 2),
            "immune": (WordsField("Immune to", example="fire, poison, asleep"), 2),
            "resists": (WordsField("Takes half from", example="cold, piercing"), 2),
        },
        {
            "harmed_only_by": (WordsField("Harmed only by", example="silver, magic"), 2),
            "regenerates": TextField("Regenerates", Count, example="0"),
            "not_regenerated": (WordsField("But not from", example="fire, acid"), 2),
            "surprises": TextField("Surprises, in 6", SurpriseChance, example="2"),
        },
    ]


def rank_choice() -> Dropdown:
    return Dropdown("Rank", {"front": "Front", "back": "Back"})
