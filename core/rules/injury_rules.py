"""The lasting marks that a table's row leaves on a sheet."""

from typing import TypeVar

from core.base.words import fold
from core.rules.blow import Injury
from core.rules.condition_rules import with_condition
from core.rules.play import Play
from core.rules.sheet import Sheet
from core.rules.tables import Row

S = TypeVar("S", bound=Sheet)


def new_injury(text: str, play: Play) -> Injury:
    return Injury(text=text, date=play.book.date, cause=play.cause)


def with_mended(creature: S, place: int) -> S:
    return creature.but(
        injuries=(
            *creature.injuries[:place],
            creature.injuries[place].but(mended=True),
            *creature.injuries[place + 1 :],
        )
    )


def scarred(creature: S, row: Row, play: Play) -> S:
    """Take a table row's conditions and its lost part."""
    body = creature
    for condition in row.conditions:
        play.tell(f"{condition}.", "hurt")
        body = with_condition(body, condition)
    if row.lost and fold(row.lost) not in map(fold, body.lost()):
        play.tell(f"{creature.name} loses the {row.lost} for good.", "hurt")
        body = body.but(injuries=(*body.injuries, new_injury(row.text, play).but(lost=row.lost)))
    return body
