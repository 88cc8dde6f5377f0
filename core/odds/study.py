"""A question in the Rules lab about one character under one threat."""

from collections.abc import Iterator
from typing import Annotated, Any, Generic, TypeVar

from msgspec import Meta, field

from core.base.record import Modifier, Positive, Record
from core.odds.case import Survival
from core.odds.curves import compared
from core.odds.findings import Findings
from core.odds.threat import Threat
from core.rules.abilities import Score
from core.rules.classes import HitDie
from core.rules.creature import Creature
from core.rules.doom_track import PRIME, VIGIL, PoolDice
from core.rules.rulebook import Rulebook

B = TypeVar("B", bound=Rulebook)
# By its name in the legend: a character, and the answers that draw its curve.
Runs = dict[str, tuple[Creature, Iterator[Survival | None]]]
AS_PLAYED = "As you play it"
SUBJECT_DICE = (4, 6, 8, 10, 12)
_TITLES = ("Still alive", "Still standing")


class Subject(Record, frozen=True):
    """An unhurt character, with a number for whatever any system asks."""

    hp: Positive = 8
    hit_die: HitDie = 8
    ac: Modifier = 14
    save_death: Modifier = 12
    pool: PoolDice = 3
    hour: Annotated[int, Meta(ge=1, lt=VIGIL)] = PRIME
    # Those that only one system asks for, by their labels.
    numbers: dict[str, Score] = field(default_factory=dict)
    # Keys of a sheet that only a house rule reads.
    further: dict[str, Any] = field(default_factory=dict)

    def keys(self) -> dict[str, object]:
        """As a session file would have them."""
        keys = {"name": "The character", "hp": self.hp, "hit_die": self.hit_die, "ac": self.ac, "doom": self.hour}
        return keys | {"save_death": self.save_death, "pool": self.pool}


class Study(Record, Generic[B], frozen=True):
    subject: Subject
    book: B
    threat: Threat
    rounds: Annotated[int, Meta(ge=1, le=100)] = 10
    assumes: str = ""


def compared_findings(runs: Runs, assumes: str) -> Iterator[Findings | None]:
    """Findings once every curve has an answer, and again whenever one is sharpened."""
    best: dict[str, Survival] = {}
    going = {name: run for name, (_, run) in runs.items()}
    while going:
        name = min(going, key=lambda one: best[one].trials if one in best else -1)
        odds = next(going[name], False)
        if odds is False:
            del going[name]
        elif isinstance(odds, Survival):
            best[name] = odds
            if len(best) == len(runs):
                curves = [(one, creature, best[one]) for one, (creature, _) in runs.items()]
                yield Findings(
                    tuple(compared(title, curves, assumes, "standing" in title, AS_PLAYED) for title in _TITLES)
                )
        yield None
