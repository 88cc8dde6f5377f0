"""Death and injury tables: Compline's own, and the checks on a GM's."""

import re
from functools import cache
from itertools import pairwise
from typing import Annotated

from msgspec import Meta

import resources
from core.base.record import Name, Record, Text
from core.base.refusal import Refusal
from core.base.validation import exactly
from core.base.words import counted
from core.dice.notation import Notation, check_amount
from core.rules.abilities import Ability
from core.rules.condition import Condition, rounds_text

DEFAULT_TYPE = "edged"
DAMAGE_TYPES = (DEFAULT_TYPE, "blunt", "piercing", "claws", "fire", "cold", "bleeding")
# The tables of Save or Die!, which are not damage types.
INJURY = "injury"
RAISE = "raise"
BUILT_IN = (*DAMAGE_TYPES, INJURY, RAISE)


class Row(Record, frozen=True):
    upto: int
    text: Text = ""
    pain: Notation = 0
    bleed: Notation = 0
    trauma: Notation = 0
    conditions: tuple[Condition, ...] = ()
    lost: Name | None = None
    dies_in: Notation | None = None
    dead: bool = False
    ability: Ability | None = None
    chance: Annotated[int, Meta(ge=0, le=100)] | None = None
    # Lines that a house rule runs when it reads this row.
    do: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for key in ("pain", "bleed", "trauma", "dies_in"):
            check_amount(getattr(self, key), key)

    @property
    def has_tokens(self) -> bool:
        return bool(self.pain or self.bleed or self.trauma)

    def effects(self) -> str:
        """The row's mechanics in a line, which the table editor reads back."""
        tokens = [("Pain", self.pain), ("Bleed", self.bleed), ("Trauma", self.trauma)]
        parts = [f"{kind} {amount}" for kind, amount in tokens if amount]
        parts += [f"Lowers {self.ability.upper()}"] if self.ability else []
        parts += [f"{self.chance}% chance"] if self.chance is not None else []
        parts += map(_condition_text, self.conditions)
        parts += [f"Loses the {_spelled(self.lost)}"] if self.lost else []
        parts += [f"Dead in {self.dies_in} round{'s' * (self.dies_in != 1)}"] if self.dies_in is not None else []
        return ". ".join([*parts, "Dead"] if self.dead else parts)


def _spelled(name: str) -> str:
    """In quotes, if it could be taken for anything but a name."""
    simple = re.fullmatch(r"[a-z]+(?:[ '’-][a-z]+)*", name) and not re.search(r"\b(?:for|until|or)\b", name)
    return name if simple else f"“{name}”"


def _condition_text(condition: Condition) -> str:
    lasting = not (condition.rounds or condition.days or condition.until)
    marks = ", ".join(["lasting"] * lasting + ["disabling"] * condition.disabling)
    said = str(condition.but(name=_spelled(condition.name)))
    if condition.rounds:  # the editor reads rounds back, and not turns
        said = said.replace(rounds_text(condition.rounds), counted(condition.rounds, "round"))
    return said + (f" ({marks})" if marks else "")


Table = tuple[Row, ...]


def row_for(table: Table, total: int) -> Row:
    """The last row takes every higher total."""
    for row in table:
        if total <= row.upto:
            return row
    return table[-1]


def check_table(name: str, table: Table) -> None:
    if name == RAISE and any(row.chance is None for row in table):
        raise Refusal("each row needs a “chance”, from 0 to 100.")
    if not table:
        raise Refusal("a table needs at least one row.")
    for number, (above, row) in enumerate(pairwise(table), 2):
        if row.upto <= above.upto:
            raise Refusal(f"row {number} goes up to {row.upto}, which is not above the {above.upto} of the row before.")


@cache
def built_in(name: str) -> Table:
    return exactly(resources.load(f"tables/{name}")["row"], Table)
