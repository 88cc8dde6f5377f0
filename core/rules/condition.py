"""A label on a creature, and how long it lasts."""

from math import inf
from typing import Literal

from core.base.record import Name, Positive, Record
from core.base.words import capital, counted


class Condition(Record, frozen=True):
    name: Name
    # Counted in ends of turn: the bearer's own, or those of the creature whose id is `on`.
    rounds: Positive | None = None
    days: Positive | None = None
    until: Literal["first_aid"] | None = None
    disabling: bool = False
    on: Name | None = None

    def __str__(self) -> str:
        spans = [counted(count, unit) for count, unit in ((self.rounds, "round"), (self.days, "day")) if count]
        rounds = f" for {' or '.join(spans)}" if spans else ""
        until = f"{' or' if rounds else ''} until First Aid" if self.until else ""
        return capital(self.name) + rounds + until

    def joined(self, other: "Condition") -> "Condition":
        """The same condition taken twice lasts as long as the longer."""
        return max(self, other, key=lambda one: (one.rounds or inf, one.days or inf, one.until is None))
