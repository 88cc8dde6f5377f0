"""The ladder, and which roll a hit calls for."""

from functools import cache
from typing import Annotated, ClassVar, Literal, get_args

from msgspec import Meta

import resources
from core.base.record import Count, Record
from core.base.refusal import Refusal
from core.rules.rulebook import SystemOptions

Size = Literal[4, 6, 8, 10, 12]
LADDER: tuple[Size, ...] = get_args(Size)
# For each die, the most damage that is Advantage, Normal and Disadvantage.
Bands = tuple[tuple[int, ...], ...]


class Call(Record, frozen=True):
    name: str
    dice: int
    best: bool = False

    def on(self, die: int) -> str:
        keep = "best" if self.best else "worst"
        return f"{self.name}: d{die}" if self.dice == 1 else f"{self.name}: {keep} of {self.dice}d{die}"


CALLS = (
    Call("Advantage", 2, best=True),
    Call("Normal roll", 1),
    Call("Disadvantage", 2),
    Call("Double Disadvantage", 3),
)


@cache
def _built_in() -> Bands:
    return tuple(map(tuple, resources.load("hit_die")["bands"]))


class HitDieOptions(SystemOptions, frozen=True):
    KEY: ClassVar[str] = "hit_die"

    scaled: bool = True
    fixed_damage: bool = False
    bands: (
        Annotated[
            tuple[Annotated[tuple[Count, ...], Meta(min_length=3, max_length=3)], ...], Meta(min_length=5, max_length=5)
        ]
        | None
    ) = None

    def __post_init__(self) -> None:
        for die, tops in zip(LADDER, self.bands or (), strict=False):
            if list(tops) != sorted(tops):
                raise Refusal(f"for the d{die}, a worse roll cannot end at less damage than a better one.")

    @property
    def table(self) -> Bands:
        return self.bands or _built_in()

    def call_for(self, die: int, damage: int) -> Call:
        if not self.scaled:
            return CALLS[1]
        return CALLS[sum(damage > top for top in self.table[LADDER.index(die)])]
