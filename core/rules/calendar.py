"""The campaign's date, and the options for time between fights."""

from typing import Annotated

from msgspec import Meta

from core.base.record import Count, Record
from core.dice.notation import Notation, check_amount

DAYS_A_YEAR = 365
TURNS_A_DAY = 144
ROUNDS_A_TURN = 60
TURNS_A_NIGHT = 48
Day = Annotated[int, Meta(ge=1, le=DAYS_A_YEAR)]
# Among the rolls that are due, the one that is not a supply's id.
WANDERING = "wandering monsters"


class DowntimeOptions(Record, frozen=True):
    # In ten-minute turns; 0 for never.
    wandering_every: Count = 2
    wandering_chance: Annotated[int, Meta(ge=0, le=6)] = 1
    # For those whose harm system has no rule for resting.
    rest_heals: Notation = "1d3"

    def __post_init__(self) -> None:
        check_amount(self.rest_heals, "healing")


def date_text(day: int, year: int | None) -> str:
    return f"day {day}" if year is None else f"day {day} of {year}"
