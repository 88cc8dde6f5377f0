"""The GM's choice of threat, for the survival chart."""

from typing import Annotated, Literal

from msgspec import Meta

from core.base.record import Record
from core.rules.blow import Attack


class ThreatAssumption(Record, frozen=True):
    # With "foes" no threat is stated, and the chart shows the forecast of the fight.
    source: Literal["foes", "focus", "custom", "peril"] = "foes"
    attack: Attack = Attack(damage="1d8")
    attacks: Annotated[int, Meta(ge=1, le=20)] = 1
    hit_percent: Annotated[int, Meta(ge=0, le=100)] = 55
    spares_fallen: bool = False
    rounds: Annotated[int, Meta(ge=3, le=30)] = 6
