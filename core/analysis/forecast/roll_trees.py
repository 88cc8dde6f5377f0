"""The plain rules, played on thousands of fights at once.

Each state of a creature has a number. From a state, a rule is a tree: a roll at each fork, and a state at each leaf.
The trees are grown only where some fight goes, by running the plain rule once for each new leaf.
"""

from bisect import bisect_right
from collections.abc import Hashable
from itertools import accumulate
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.dice.outcomes import TooBig, ways
from core.dice.roll import Entry, Roll
from core.dice.sources import RandomDice
from core.odds.keys import for_odds
from core.odds.transitions import Pausing, Rule
from core.rules.creature import Creature
from core.rules.play import Rehearsal
from core.rules.rulebook import Rulebook
from core.systems.registry import DefaultCreature, care_of

Numbers = NDArray[np.integer[Any]]
# What is known of each state.
UP, DEAD, AT_WORST, HELPLESS, AC, MODIFIER, SURPRISED, IN_DANGER, WANTS_HEALING, WANTS_AID = range(10)
# A branch is 0 until it has been followed. Above 0 it is a fork; below, a leaf: -1 - (2 x state + injured).
_UNKNOWN = 0
_MOST_BRANCHES = 2_000_000
_MOST_STATES = 60_000
_RUNS_BETWEEN_PAUSES = 100
_THE_DEAD = DefaultCreature(name="the dead", hp=0, max_hp=1, dead=True)


def _grown(array: NDArray[Any], size: int) -> NDArray[Any]:
    if size <= array.shape[-1]:
        return array
    larger = np.zeros((*array.shape[:-1], 2 * size), array.dtype)
    larger[..., : array.shape[-1]] = array
    return larger


class RollTrees:
    def __init__(self, book: Rulebook, seed: int) -> None:
        self._book, self._play = book, Rehearsal(book, self)
        self.rng = np.random.default_rng(seed)
        self._random, self._loose = Random(seed).random, RandomDice(seed + 1)
        self._states: list[Creature] = []
        self._numbers: dict[Creature, int] = {}
        self.facts: Numbers = np.zeros((10, 64), np.int32)
        self._roots: dict[Hashable, Numbers] = {}
        # Each kind of roll: its ways to fall, and their running chances. The edges are those plus twice its number.
        self._kinds: dict[Hashable, int] = {}
        self._ways: list[tuple[list[Entry], list[float], int]] = []
        self._edges: NDArray[np.float64] = np.zeros(0)
        self._unlisted: list[float] = []
        # Each fork: the entries that lead to it, its kind of roll and its first branch. The array has the kind,
        # and how far the branches lie from that kind's edges.
        self._leading: list[tuple[tuple[Entry, ...], int, int]] = [((), 0, 0)]
        self._forks: Numbers = np.zeros((2, 64), np.int64)
        self._branches: Numbers = np.zeros(256, np.int32)
        self._used = self._edge_count = 0
        # The run under way: the entries so far, how many it has read, and where its next fork or leaf is to be written.
        self._entries: list[Entry] = []
        self._read = 0
        self._place: tuple[Numbers | None, int] | None = None

    @property
    def crowded(self) -> bool:
        return len(self._states) > _MOST_STATES or self._used > _MOST_BRANCHES

    def number(self, creature: Creature) -> int:
        state = _THE_DEAD if creature.dead else for_odds(creature)
        if (found := self._numbers.get(state)) is None:
            found = self._numbers[state] = len(self._states)
            self._states.append(state)
            self.facts, book, alive = _grown(self.facts, found + 1), self._book, not state.dead
            self.facts[:, found] = (
                alive and not state.disabled(),
                state.dead,
                state.at_worst(),
                state.helpless(),
                state.armour_class(book),
                state.modifier(book),
                state.surprised(),
                alive and bool(state.danger()),
                alive and care_of(state).wants_healing(book),
                alive and care_of(state).wants_first_aid(book),
            )
        return found

    def restless(self, key: Hashable, states: Numbers) -> NDArray[np.bool_]:
        """False where a rule is known to leave the state as it is."""
        roots = self._roots[key] = _grown(self._roots.get(key, self._branches[:0]), len(self._states))
        return np.asarray(roots.take(states) != -1 - 2 * states)

    def throw(self, roll: Roll) -> Entry:
        if self._read == len(self._entries):
            self._entries.append(self._fork(roll))
        self._read += 1
        return self._entries[self._read - 1]

    def _fork(self, roll: Roll) -> Entry:
        """Note a new fork, and take one of its branches at random."""
        kind = self._kind(roll) if self._place and self._used <= _MOST_BRANCHES else None
        if kind is None:
            self._place = None  # from here on it is played afresh for each fight
            return self._loose.throw(roll)
        entries, running, first_edge = self._ways[kind]
        fork, first = len(self._leading), self._used
        self._leading.append((tuple(self._entries), kind, first))
        self._used += len(entries)
        self._forks, self._branches = _grown(self._forks, fork + 1), _grown(self._branches, self._used)
        self._forks[0, fork], self._forks[1, fork] = kind, first - first_edge
        self._write(fork)
        taken = bisect_right(running, self._random())
        self._place = (None, first + taken)
        return entries[taken]

    def _kind(self, roll: Roll) -> int | None:
        key = (roll.dice, roll.bands, roll.by_face, roll.counting)
        if key not in self._kinds:
            try:
                entries, chances = zip(*ways(roll), strict=True)
            except TooBig:
                return None
            self._kinds[key] = kind = len(self._ways)
            running = [*(min(1.0, one) for one in accumulate(chances[:-1])), 1.0]
            self._ways.append((list(entries), running, self._edge_count))
            self._unlisted += [2 * kind + one for one in running]
            self._edge_count += len(running)
        return self._kinds[key]

    def _write(self, found: int) -> None:
        if self._place:
            roots, place = self._place
            (self._branches if roots is None else roots)[place] = found

    def _follow(self, rule: Rule, state: int, roots: Numbers, fork: int, branch: int) -> int:
        """One fight's way to a leaf, from a branch of a fork (or from the root), running the rule if it must."""
        found = int(self._branches[branch] if fork else roots[state])
        while found > 0:
            fork = found
            _, kind, first = self._leading[fork]
            branch = first + bisect_right(self._ways[kind][1], self._random())
            found = int(self._branches[branch])
        if found:
            return found
        leading, kind, first = self._leading[fork]
        self._entries = [*leading, self._ways[kind][0][branch - first]] if fork else []
        self._read, self._place = 0, (None, branch) if fork else (roots, state)
        before = self._states[state]
        after = before if before.dead else rule(before, self._play)
        found = -1 - (2 * (state if after is before else self.number(after)) + bool(after.injuries))
        self._write(found)
        return found

    def through(self, key: Hashable, rule: Rule, states: Numbers) -> Pausing[Numbers]:
        """Twice the state that each comes to, plus 1 if it took a lasting injury. `key` stands for the rule."""
        roots = self._roots[key] = _grown(self._roots.get(key, self._branches[:0]), len(self._states))
        found = roots.take(states)
        forks, branches = np.zeros_like(found), np.zeros_like(found)
        going = (found > 0).nonzero()[0]
        if going.size and self._unlisted:
            self._edges, self._unlisted = np.concatenate([self._edges, self._unlisted]), []
        while going.size:
            at = forks[going] = found.take(going)
            taken = self._edges.searchsorted(2 * self._forks[0].take(at) + self.rng.random(len(at)))
            branches[going] = taken = taken + self._forks[1].take(at)
            found[going] = onward = self._branches.take(taken)
            going = going[onward > 0]
        lost = (found == _UNKNOWN).nonzero()[0]
        for start in range(0, len(lost), _RUNS_BETWEEN_PAUSES):
            some = lost[start : start + _RUNS_BETWEEN_PAUSES]
            ends = zip(*(column.take(some).tolist() for column in (states, forks, branches)), strict=True)
            found[some] = [self._follow(rule, state, roots, fork, branch) for state, fork, branch in ends]
            yield
        return np.asarray(-1 - found)
