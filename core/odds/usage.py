"""How many uses a usage die has left. Every rule is an absorbing Markov chain, so this is exact."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from core.base.words import percent
from core.odds.figure import Figure, Series
from core.rules.usage import CHAIN, Supply, UsageRule

_NEGLIGIBLE = 1e-12
# No rule that can end lasts this long, save by a negligible chance.
_BEYOND_ALL = 2**32
_MOST_POINTS = 1000
_LONGEST_RACE = 50_000


class UsesLeft:
    def __init__(self, rule: UsageRule, die: int) -> None:
        sizes: list[int] = [*CHAIN, 0]
        moves = np.zeros((len(CHAIN), len(sizes)))
        for row, size in enumerate(CHAIN):
            for face in range(1, size + 1):
                moves[row, sizes.index(rule.after(size, face))] += 1 / size
        self._onward, self._empties = moves[:, :-1], moves[:, -1]
        self._start = np.eye(len(sizes))[sizes.index(die), :-1]
        self.mean = float(self._start @ np.linalg.solve(np.eye(len(CHAIN)) - self._onward, np.ones(len(CHAIN))))

    def at_least(self, uses: int) -> float:
        """The roll that empties the die is a use."""
        return min(1.0, float(self._start @ np.linalg.matrix_power(self._onward, max(0, uses - 1)).sum(axis=1)))

    def lasts(self, chance: float) -> int:
        """The most uses that it reaches with at least this chance."""
        return self._last_above(chance * (1 - 1e-9))

    @cached_property
    def median(self) -> int:
        return self._last_above(0.5 + _NEGLIGIBLE)

    def _last_above(self, chance: float) -> int:
        top = 16
        while top < _BEYOND_ALL and self.at_least(top) >= chance:
            top *= 4
        return bisect_left(range(1, top), True, key=lambda uses: self.at_least(uses) < chance)

    def _held(self, count: int, step: int) -> NDArray[np.float64]:
        """The chance of each size after 0, `step`, 2 x `step`... uses."""
        held, leap = self._start[None, :], np.linalg.matrix_power(self._onward, step)
        while len(held) < count:
            held, leap = np.concatenate([held, held @ leap]), leap @ leap
        return held[:count]

    def still_there(self, count: int, step: int = 1) -> NDArray[np.float64]:
        return np.asarray(self._held(count, step).sum(axis=1)).clip(0, 1)

    def exactly(self, count: int, step: int = 1) -> tuple[float, ...]:
        """The chance of exactly 1, 2, 3... uses; or with a `step` of 5, of 1 to 5, 6 to 10 and so on."""
        within = self._empties if step == 1 else 1 - np.linalg.matrix_power(self._onward, step).sum(axis=1)
        return tuple((self._held(count, step) @ within.clip(0, 1)).tolist())

    @property
    def uses(self) -> tuple[float, ...]:
        return self.exactly(self.lasts(_NEGLIGIBLE))

    @cached_property
    def summary(self) -> str:
        return f"mean {round(self.mean, 1):,g} · median {self.median:,} · 9 in 10 last {self.lasts(0.9):,}+"


@lru_cache(maxsize=256)
def uses_left(rule: UsageRule, die: int) -> UsesLeft:
    return UsesLeft(rule, die)


def distributions(title: str, dice: Mapping[str, UsesLeft]) -> Figure:
    """The summary is of the first."""
    last = max(6, *(left.lasts(0.02) for left in dice.values()))
    step = 1 + last // _MOST_POINTS
    xs = tuple(range(1, last + 1, step))
    series = tuple(Series(name, left.exactly(len(xs), step)) for name, left in dice.items())
    across = "uses" if step == 1 else f"uses, in runs of {step}"
    return Figure(title, across, "chance", xs, series, bars=len(dice) == 1, summary=next(iter(dice.values())).summary)


def first_out(lefts: Sequence[UsesLeft], paces: Sequence[int]) -> list[float]:
    """Each one's chance of running out first, when it is rolled once every so many turns. A tie is shared."""
    ends = [left.lasts(1e-9) * pace for left, pace in zip(lefts, paces, strict=True)]
    horizon = min(*ends, _LONGEST_RACE * min(paces))
    turns = np.unique(np.concatenate([np.arange(0, horizon + 1, pace) for pace in paces]))
    there = np.array(
        [left.still_there(horizon // pace + 1)[turns // pace] for left, pace in zip(lefts, paces, strict=True)]
    )
    after, gone = there[:, 1:], -np.diff(there)
    # A tie of k is worth 1/k, which is the integral of u^(k-1) from 0 to 1; this quadrature is exact for it.
    points, weights = np.polynomial.legendre.leggauss(len(lefts) // 2 + 1)
    shares = np.zeros(len(lefts))
    for point, weight in zip((points + 1) / 2, weights / 2, strict=True):
        others = np.maximum(after + point * gone, 1e-300)
        shares += weight * (gone * others.prod(axis=0) / others).sum(axis=1)
    if horizon < min(ends):
        # By now each has settled to a steady chance of emptying, and the rest is shared out by those.
        counts = [horizon // pace for pace in paces]
        rates = np.array(
            [np.log(left.at_least(n) / left.at_least(n + 1)) for left, n in zip(lefts, counts, strict=True)]
        )
        rates /= paces
        shares += there[:, -1].prod() * rates / rates.sum()
    return [float(share) for share in shares.clip(0, 1)]


def race(supplies: Sequence[Supply], rules: Mapping[str, UsageRule]) -> Figure:
    """Of supplies that are not yet empty."""
    timed = all(supply.every for supply in supplies)
    paces = [supply.every if timed and supply.every else 1 for supply in supplies]
    lefts = [uses_left(rules[supply.rule], supply.die) for supply in supplies]
    shares = first_out(lefts, paces)
    last = max(6, *(left.median * pace for left, pace in zip(lefts, paces, strict=True)))
    xs = tuple(range(0, last + 1, 1 + last // 40))
    series = tuple(
        Series(supply.name, tuple(left.at_least(x // pace + 1) for x in xs), f"{percent(share, len(lefts) < 2)} first")
        for supply, left, pace, share in zip(supplies, lefts, paces, shares, strict=True)
    )
    first = supplies[shares.index(max(shares))]
    return Figure(
        "First to run out",
        "turns" if timed else "uses",
        "some left",
        xs,
        series,
        whole=True,
        summary=f"most likely: {first.name}",
        assumes="Each is rolled as it falls due." if timed else "Each is rolled equally often.",
    )
