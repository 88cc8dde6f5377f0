"""The beads in a tray."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from msgspec import Meta, structs

from core.base.record import Record
from core.base.words import counted, listed
from core.systems.death_tokens.options import Addon

TokenKind = Literal["generic", "pain", "bleed", "trauma"]
KINDS: tuple[TokenKind, ...] = ("generic", "pain", "bleed", "trauma")
HEALING_ORDER: tuple[TokenKind, ...] = ("trauma", "bleed", "pain", "generic")
# Of one kind. Only a homemade table that never kills can fill a tray.
MOST_TOKENS = 250

Held = Annotated[int, Meta(ge=0, le=MOST_TOKENS)]
_GIVEN_BY: dict[TokenKind, Addon] = {"bleed": "so_much_blood", "trauma": "trauma"}


def kind_in_play(kind: TokenKind, addons: Sequence[Addon]) -> TokenKind:
    """A token is generic unless an add-on gives it a kind."""
    if _GIVEN_BY.get(kind) in addons:
        return kind
    return "pain" if "pain" in addons else "generic"


def named(count: int, kind: TokenKind) -> str:
    return counted(count, "token") if kind == "generic" else f"{count} {kind.title()}"


class Tokens(Record, frozen=True):
    generic: Held = 0
    pain: Held = 0
    bleed: Held = 0
    trauma: Held = 0

    @property
    def total(self) -> int:
        return self.generic + self.pain + self.bleed + self.trauma

    def of(self, kind: TokenKind) -> int:
        count: int = getattr(self, kind)
        return count

    def plus(self, kind: TokenKind, count: int) -> Self:
        return structs.replace(self, **{kind: min(getattr(self, kind) + count, MOST_TOKENS)})

    def chosen(self, count: int, first: Sequence[str]) -> "Tokens":
        """The tokens that `count` points of healing take."""
        taken = Tokens()
        for kind in sorted(HEALING_ORDER, key=lambda kind: first.index(kind) if kind in first else len(first)):
            taken = taken.plus(kind, min(self.of(kind), count - taken.total))
        return taken

    def without(self, taken: "Tokens") -> "Tokens":
        return Tokens(*(self.of(kind) - taken.of(kind) for kind in KINDS))

    def __str__(self) -> str:
        return listed([named(self.of(kind), kind) for kind in KINDS if self.of(kind)]) or "no tokens"
