"""What the plain rules have been seen to do, kept as trees of rolls.

A question is a rule, a state and an amount, all as numbers. Its tree has a fork for each roll and an answer at each
leaf. A branch is grown the first time that some fight takes it.
"""

from array import array
from collections.abc import Callable, Sequence

from core.analysis.forecast.luck import MASK, Luck

# The forks of one run of a rule: each one's tops, and the branch that was taken.
Path = Sequence[tuple[Sequence[int], int]]
_SCATTER = 0x9E3779B97F4A7C15


def _zeros(kind: str, count: int) -> "array[int]":
    return array(kind, [0]) * count


class RollTrees:
    """A branch holds 0 until it is grown. Above 0 is the place of a fork's first branch; below, -1 less the answer."""

    def __init__(self, luck: Luck, learn: Callable[[int, int, int], int]) -> None:
        """`learn` runs the plain rule on the same luck, and calls `grow`."""
        self._luck, self._learn = luck, learn
        # The roots, in a hash table that is never more than a sixteenth full, since each collision costs a stall.
        self._size, self._count = 1024, 0
        self._keys, self._roots = _zeros("Q", self._size), _zeros("i", self._size)
        self._tops, self._branches = _zeros("Q", 1024), _zeros("i", 1024)
        self.used = 1

    def _place_of(self, key: int) -> int:
        """The amounts of one blow on one state lie side by side, so that they share the processor's cache."""
        place = (((((key >> 20) * _SCATTER) & MASK) >> 36) + key) & (self._size - 1)
        while self._keys[place] != key and self._keys[place]:
            place = (place + 37) & (self._size - 1)
        return place

    def _key(self, rule: int, state: int, amount: int) -> int:
        return ((state << 40) | (rule << 20) | amount) + 1

    def ask(self, rule: int, state: int, amount: int) -> int:
        position, draws = self._luck.position, self._luck.draws
        node = self._roots[self._place_of(self._key(rule, state, amount))]
        while node > 0:
            draw = self._luck.draw()
            node += (draw * self._branches[node - 1]) >> 32  # right at once, if the branches are equally likely
            while draw >= self._tops[node]:
                node += 1
            while draw < self._tops[node - 1]:
                node -= 1
            node = self._branches[node]
        if node:
            return -1 - node
        self._luck.position, self._luck.draws = position, draws
        return self._learn(rule, state, amount)

    def grow(self, rule: int, state: int, amount: int, path: Path, answer: int) -> None:
        if 16 * self._count >= self._size:
            self._rehash()
        key = self._key(rule, state, amount)
        root = self._place_of(key)
        if not self._keys[root]:
            self._keys[root], self._count = key, self._count + 1
        # 0 stands for the root, since no branch is there.
        branch = 0
        for tops, taken in path:
            fork = self._branches[branch] if branch else self._roots[root]
            if not fork:
                fork = self._new_fork(tops)
                self._write(root, branch, fork)
            branch = fork + taken
        self._write(root, branch, -1 - answer)

    def _write(self, root: int, branch: int, node: int) -> None:
        if branch:
            self._branches[branch] = node
        else:
            self._roots[root] = node

    def _new_fork(self, tops: Sequence[int]) -> int:
        """The place before its first branch holds their number, and a top of 0."""
        fork = self.used + 1
        self.used = fork + len(tops)
        if self.used > len(self._tops):
            old_tops, old_branches = self._tops, self._branches
            self._tops, self._branches = _zeros("Q", 2 * self.used), _zeros("i", 2 * self.used)
            for place in range(fork - 1):
                self._tops[place], self._branches[place] = old_tops[place], old_branches[place]
        self._branches[fork - 1] = len(tops)
        for place in range(fork, self.used):
            self._tops[place] = tops[place - fork]
        return fork

    def _rehash(self) -> None:
        keys, roots, size = self._keys, self._roots, self._size
        self._size *= 2
        self._keys, self._roots = _zeros("Q", self._size), _zeros("i", self._size)
        for old in range(size):
            if keys[old]:
                place = self._place_of(keys[old])
                self._keys[place], self._roots[place] = keys[old], roots[old]
