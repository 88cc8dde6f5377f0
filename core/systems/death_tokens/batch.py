"""Many Death Token states at once, as columns of whole numbers with a chance for each."""

from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.dice.outcomes import TooBig

Whole = NDArray[np.integer[Any]]
Chances = NDArray[np.float64]

# An effect is added to the columns before MORTAL. From there on, the greater number stands.
HP, GENERIC, PAIN, BLEED, TRAUMA, MORTAL, HELD = range(7)
COLUMNS = 7
# Of one step. It bounds the memory that a question can take.
_MOST_BRANCHES = 2_500_000
# Once one large block has been freed, glibc reuses memory and stops asking for fresh pages, which took half the time.
np.empty(2_000_000)


class Batch(NamedTuple):
    columns: Whole
    weights: Chances

    @classmethod
    def empty(cls) -> "Batch":
        return cls(np.zeros((COLUMNS, 0), np.int32), np.zeros(0))

    @property
    def size(self) -> int:
        return len(self.weights)

    def only(self, wanted: NDArray[np.bool_]) -> "Batch":
        places = wanted.nonzero()[0]
        return Batch(self.columns.take(places, axis=1), self.weights.take(places))

    def times(self, chances: Chances) -> "Batch":
        scaled = Batch(self.columns, self.weights * chances)
        return scaled if chances.all() else scaled.only(chances > 0)

    def plus(self, *others: "Batch") -> "Batch":
        """With like states merged."""
        filled = [one for one in (self, *others) if one.size]
        if not filled:
            return self
        columns = np.concatenate([one.columns for one in filled], axis=1)
        box = _Box(columns.min(axis=1), columns.max(axis=1))
        return box.merged(box.keys(columns), np.concatenate([one.weights for one in filled]))

    def branched(self, effects: Whole, chances: Chances) -> "Batch":
        """Each state after each effect. `effects` has a column a branch, and `chances` a row a state."""
        if not self.size or not effects.size:
            return Batch.empty()
        low, high = self.columns.min(axis=1), self.columns.max(axis=1)
        most = effects.max(axis=1)
        high[:MORTAL] += most[:MORTAL]
        high[MORTAL:] = np.maximum(high[MORTAL:], most[MORTAL:])
        box = _Box(low, high)
        # What a branch does to the last two columns depends on them alone, and they take few values.
        tails = np.arange(box.strides[TRAUMA])
        mortal, held = tails // box.strides[MORTAL] + low[MORTAL], tails % box.strides[MORTAL] + low[HELD]
        check_size(len(tails) * effects.shape[1])
        moves = (
            box.strides[:MORTAL] @ effects[:MORTAL]
            + np.maximum(effects[MORTAL] - mortal[:, None], 0) * box.strides[MORTAL]
            + np.maximum(effects[HELD] - held[:, None], 0)
        )
        keys = box.keys(self.columns)
        onward = moves.take(keys - keys // len(tails) * len(tails), axis=0)  # far quicker than %
        onward += keys[:, None]
        return box.merged(onward.ravel(), (chances * self.weights[:, None]).ravel())

    def pruned(self, stakes: Chances, allowance: float) -> tuple["Batch", float, float]:
        """Without the states of least stake, as far as the allowance goes; and the weight and the stake of those."""
        slight = np.sort(stakes[stakes < allowance])
        count = int(np.searchsorted(slight.cumsum(), allowance))
        kept = stakes >= max(slight[count] if count < len(slight) else allowance, 1e-300)
        return self.only(kept), float(self.weights[~kept].sum()), float(stakes[~kept].sum())


def check_size(branches: int) -> None:
    if branches > _MOST_BRANCHES:
        raise TooBig


class _Box:
    """Gives each state between two corners one number."""

    def __init__(self, low: Whole, high: Whole) -> None:
        self._low, self._sizes = low, (high - low + 1).tolist()
        if (volume := prod(self._sizes)) >= 2**31:
            raise TooBig
        self._volume = volume
        self.strides = np.array([prod(self._sizes[place + 1 :]) for place in range(COLUMNS)])

    def keys(self, columns: Whole) -> Whole:
        keys = np.zeros(columns.shape[1], np.int32)
        for place, size in enumerate(self._sizes):
            if size > 1:
                keys *= size
                keys += columns[place]
                keys -= int(self._low[place])
        return keys

    def merged(self, keys: Whole, weights: Chances) -> Batch:
        # Counting into the whole box beats sorting, unless the box is nearly empty.
        if self._volume < min(40 * len(keys) + 2000, 2 * _MOST_BRANCHES):
            sums = np.bincount(keys, weights)
            keys = (sums > 0).nonzero()[0]
            sums = sums.take(keys)
        else:
            keys, places = np.unique(keys, return_inverse=True)
            sums = np.bincount(places, weights)
            keys, sums = keys[sums > 0], sums[sums > 0]
        columns, keys = np.empty((COLUMNS, len(keys)), np.int32), keys.astype(np.int32)
        for place, stride in enumerate(self.strides.tolist()):
            if self._sizes[place] > 1:
                digit = keys // stride
                keys = keys - digit * stride
                np.add(digit, int(self._low[place]), out=columns[place])
            else:
                columns[place] = self._low[place]
        return Batch(columns, sums.astype(np.float64, copy=False))
