"""The Canonical Hours, and the options that shape the track."""

from functools import cache
from itertools import pairwise
from typing import Annotated, Literal

from msgspec import Meta

import resources
from core.base.record import Count, Record
from core.base.refusal import Refusal

HOURS = ("Lauds", "Prime", "Terce", "Sext", "Nones", "Vespers", "Compline", "Vigil")
PRIME = 2
VIGIL = 8
LARGEST_POOL = 20

Hour = Annotated[int, Meta(ge=1, le=VIGIL)]
PoolDice = Annotated[int, Meta(ge=0, le=LARGEST_POOL)]
Steps = Literal["spend", "multiply", "add", "dynamic"]
Outcome = Literal["disaster", "struggle", "success"]


def hour_name(hour: int) -> str:
    return HOURS[hour - 1]


@cache
def _built_in(key: str) -> tuple[int, ...]:
    return tuple(resources.load("doom")[key])


class DoomOptions(Record, frozen=True):
    steps: Steps = "spend"
    literal_hours: bool = False
    # The ages at which Prime, Terce, Sext and Nones become the lowest hour.
    ages: Annotated[tuple[Count, ...], Meta(min_length=4, max_length=4)] | None = None
    # What a die must be above, from Lauds to Compline.
    above: Annotated[tuple[Count, ...], Meta(min_length=7, max_length=7)] | None = None

    def __post_init__(self) -> None:
        if self.ages and any(older <= younger for younger, older in pairwise(self.ages)):
            raise Refusal("each hour must begin at a greater age than the hour before.")

    @property
    def age_bands(self) -> tuple[int, ...]:
        return self.ages or _built_in("ages")

    @property
    def thresholds(self) -> tuple[int, ...]:
        return self.above or _built_in("above")

    def must_be_above(self, hour: int) -> int:
        return hour if self.literal_hours else self.thresholds[hour - 1]

    def lowest_hour(self, age: int | None) -> int:
        return PRIME if age is None else 1 + sum(age >= start for start in self.age_bands)
