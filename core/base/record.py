"""The base of all state, and the bounds on its numbers."""

from typing import Annotated, Any, ClassVar, Literal, Self

from msgspec import Meta, Struct, structs

Side = Literal["party", "foes"]
Name = Annotated[str, Meta(min_length=1, max_length=120)]
Names = Annotated[tuple[Name, ...], Meta(min_length=1, max_length=500)]
LONGEST_TEXT = 100_000
Text = Annotated[str, Meta(max_length=LONGEST_TEXT)]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Positive = Annotated[int, Meta(ge=1, le=1_000_000)]
Modifier = Annotated[int, Meta(ge=-99, le=99)]
Year = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Immutable and typed. Files leave out defaults, so a released default can never change."""

    # In a union of tagged records, the kind that a file means when it names none.
    ASSUMED: ClassVar[bool] = False
    # Whether its values are taken just as they are written, down to the spaces at their ends.
    VERBATIM: ClassVar[bool] = False

    def but(self, **changes: Any) -> Self:
        return structs.replace(self, **changes)

    @classmethod
    def as_typed(cls, keys: dict[str, Any]) -> dict[str, Any]:
        """Fill in what a person writing these keys by hand may leave out."""
        return keys
