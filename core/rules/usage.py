"""Usage dice: a resource as a die that wears down."""

from functools import cache
from typing import Annotated, Literal, get_args

from msgspec import Meta

import resources
from core.base.record import Name, Positive, Record, Text
from core.base.refusal import Refusal, unknown
from core.base.validation import exactly
from core.base.words import keyword

Die = Literal[4, 6, 8, 10, 12, 20]
CHAIN: tuple[Die, ...] = get_args(Die)
DEFAULT_RULE = "down-1-2"


class UsageMove(Record, frozen=True):
    """Faces that move the die along the chain. A negative face counts from the top: -1 is the highest."""

    faces: tuple[Annotated[int, Meta(ge=-20, le=20)], ...]
    by: Annotated[int, Meta(ge=-6, le=6)] | Literal["empty"]
    on: tuple[Die, ...] = CHAIN


class UsageRule(Record, frozen=True):
    # The first move that names a face decides it.
    moves: tuple[UsageMove, ...]
    about: Text = ""
    ends_past_d20: bool = False

    def __post_init__(self) -> None:
        ending = {0}
        for _ in CHAIN:
            ending |= {die for die in CHAIN if any(self.after(die, face) in ending for face in range(1, die + 1))}
        if stuck := [die for die in CHAIN if die not in ending]:
            raise Refusal(f"this rule can never end: no run of rolls empties a d{stuck[0]}.")

    def effect(self, die: int, face: int) -> int | Literal["empty"]:
        named = (move for move in self.moves if die in move.on and (face in move.faces or face - die - 1 in move.faces))
        return next((move.by for move in named), 0)

    def after(self, die: int, face: int) -> int:
        """The die after it shows `face`; 0 when empty."""
        if (steps := self.effect(die, face)) == "empty":
            return 0
        place = CHAIN.index(die) + steps
        if place >= len(CHAIN):
            return 0 if self.ends_past_d20 else CHAIN[-1]
        return CHAIN[place] if place >= 0 else 0


class Supply(Record, frozen=True, kw_only=True):
    id: Annotated[str, Meta(max_length=120)] = ""
    name: Name
    die: Literal[0, 4, 6, 8, 10, 12, 20]
    rule: Name = DEFAULT_RULE
    # What restocking brings it back to.
    full: Die | None = None
    # A creature's id; the party's if none.
    owner: Name | None = None
    # It falls due every so many ten-minute turns.
    every: Positive | None = None


@cache
def presets() -> dict[str, UsageRule]:
    return exactly(resources.load("usage"), dict[str, UsageRule])


def die_size(die: int) -> str:
    return f"d{die}" if die else "empty"


def rule_name(typed: str, rules: dict[str, UsageRule]) -> str:
    if typed in rules:
        return typed
    for name in rules:
        if keyword(name) == keyword(typed):
            return name
    raise unknown("usage rule", typed, rules)
