"""Marks that a sheet's fields carry in their annotations, so that each field says how it is treated."""

from functools import cache
from typing import Any, NamedTuple, get_type_hints

from msgspec import Struct, structs


class Mark(NamedTuple):
    meaning: str


class Needed(NamedTuple):
    """A harm system cannot run without this field."""

    # As a refusal names it.
    what: str
    least: int | None = None


IN_PLAY = Mark("Play changes it, so a fresh creature of the same kind has the default.")
NO_ODDS = Mark("It cannot change a creature's chances, so the odds put the default in its place.")
FOR_HEROICS = Mark("Though NO_ODDS, a forecast in which offers are taken must keep it.")


def _marks(kind: type[Struct]) -> dict[str, tuple[Any, ...]]:
    hints = get_type_hints(kind, include_extras=True)
    return {name: getattr(hints[name], "__metadata__", ()) for name in kind.__struct_fields__}


@cache
def defaults_of(kind: type[Struct], mark: Mark) -> dict[str, Any]:
    """The default of each field that has this mark."""
    marks = _marks(kind)
    return {one.name: one.default for one in structs.fields(kind) if mark in marks[one.name]}


@cache
def needs_of(kind: type[Struct]) -> dict[str, Needed]:
    return {name: mark for name, marks in _marks(kind).items() for mark in marks if isinstance(mark, Needed)}
