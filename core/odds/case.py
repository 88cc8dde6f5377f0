"""A question of survival, and its answer."""

from math import ceil, sqrt
from typing import NamedTuple

from core.base.record import Record
from core.base.words import percent
from core.odds.solver import SolverFactory
from core.odds.threat import Threat
from core.rules.creature import Creature
from core.rules.rulebook import Rulebook


class SurvivalCase(NamedTuple):
    # The states that one creature may begin in, and their chances.
    starts: dict[Creature, float]
    book: Rulebook
    threat: Threat
    rounds: int
    # A harm system's quicker form. With none, the generic solver is used.
    solvers: SolverFactory | None = None


def margin_of(trials: int) -> float:
    """The widest half-width of a 95% interval on a chance that was found from so many trials."""
    return min(1.0, 1.96 * sqrt(0.25 / trials))


def method_of(trials: int) -> str:
    return f"simulated, ±{ceil(100 * margin_of(trials))}%" if trials else "exact"


class Survival(Record, frozen=True, tag="survival"):
    # The chance of each status after round 1, 2, 3...
    dead: tuple[float, ...]
    down: tuple[float, ...]
    # The chance of the system's worst end: death, or for some something short of it.
    worst: tuple[float, ...]
    # 0 when exact.
    trials: int = 0
    dropped: float = 0.0

    @property
    def margin(self) -> float:
        return margin_of(self.trials) if self.trials else self.dropped

    @property
    def method(self) -> str:
        return method_of(self.trials)

    def said(self, chance: float) -> str:
        said = percent(chance, exact=not self.margin)
        return f"~{said}" if self.trials and said[0].isdigit() else said

    def alive(self, now: Creature) -> tuple[float, ...]:
        """Short of the worst end: now, and after each round."""
        return (float(not now.at_worst()), *(round(1 - worst, 12) for worst in self.worst))

    def standing(self, now: Creature) -> tuple[float, ...]:
        up = (max(0.0, round(1 - dead - down, 12)) for dead, down in zip(self.dead, self.down, strict=True))
        return (float(now.status == "up"), *up)
