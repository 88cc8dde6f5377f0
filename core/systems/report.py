"""A creature's state, put into words and into JSON. A harm system adds what is its own."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from core.rules.creature import Creature
from core.rules.doom_track import hour_name

C = TypeVar("C", bound=Creature)


class Report(Generic[C]):
    def __init__(self, creature: C) -> None:
        self.creature = creature

    def json_keys(self) -> dict[str, object]:
        """The system's keys in `replay --json`."""
        return {"hp": self.creature.hp} if self.creature.HAS_HP else {}

    def summary(self) -> list[str]:
        """The same for a person to read."""
        body = self.creature
        hit_points = [f"{body.hp} of {body.max_hp} {body.HP}"] if body.HAS_HP else []
        hit_points += [f"{body.temp_hp} temporary"] if body.temp_hp else []
        return hit_points + ([f"Doom at {hour_name(body.doom)}"] if body.doom else [])

    def absence(self) -> str:
        """What it is doing on the bench, if anything."""
        return ""

    @staticmethod
    def recap(path: Sequence[str], was: Any, now: Any) -> str:
        """What the players' recap says of a change to one of the system's own keys."""
        return ""
