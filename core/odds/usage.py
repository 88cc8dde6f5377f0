"""How many uses a usage die has left. Every rule is an absorbing Markov chain, so this is exact."""

from functools import lru_cache
from itertools import accumulate

import numpy as np

from core.record import Record
from core.usage import CHAIN, UsageRule

_NEGLIGIBLE = 1e-12
_LONGEST = 100_000


class UsesLeft(Record, frozen=True):
    mean: float
    # The chance of exactly 1, 2, 3... uses.
    uses: tuple[float, ...]

    def lasts(self, chance: float) -> int:
        """The most uses that it reaches with at least this chance."""
        return self._within(1 - chance + _NEGLIGIBLE)

    @property
    def median(self) -> int:
        return self._within(0.5 - _NEGLIGIBLE)

    def _within(self, chance: float) -> int:
        return next((count for count, gone in enumerate(accumulate(self.uses), 1) if gone > chance), len(self.uses))


@lru_cache(maxsize=128)
def uses_left(rule: UsageRule, die: int) -> UsesLeft:
    if not die:
        return UsesLeft(0.0, ())
    sizes: list[int] = [*CHAIN, 0]
    moves = np.zeros((len(CHAIN), len(sizes)))
    for row, size in enumerate(CHAIN):
        for face in range(1, size + 1):
            moves[row, sizes.index(rule.after(size, face))] += 1 / size
    onward, empties = moves[:, :-1], moves[:, -1]
    held = np.eye(len(CHAIN))[sizes.index(die)]
    mean = float(held @ np.linalg.solve(np.eye(len(CHAIN)) - onward, np.ones(len(CHAIN))))
    uses: list[float] = []
    while held.sum() > _NEGLIGIBLE and len(uses) < _LONGEST:
        uses.append(float(held @ empties))
        held = held @ onward
    return UsesLeft(mean, tuple(uses))
