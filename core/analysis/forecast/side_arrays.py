"""One side of many fights at once. Arrays have a row for each creature and a column for each fight."""

import numpy as np
from numpy.typing import NDArray

from core.analysis.forecast.roll_trees import AT_WORST, UP, Numbers, RollTrees
from core.rules.creature import Creature

Flags = NDArray[np.bool_]


class SideArrays:
    """Those who can be attacked are kept in a list for each fight, so that picking one costs the same however many."""

    def __init__(self, sheets: list[Creature], states: Numbers, paths: RollTrees, fallen_too: bool) -> None:
        self.sheets, self.states, self._paths, self._fallen_too = sheets, states, paths, fallen_too
        fights = states.shape[1]
        # Arrived, and not fled.
        self.here: Flags = np.zeros(states.shape, bool)
        self.off_guard: Flags = np.zeros(states.shape, bool)
        self.injured: Flags = np.zeros(states.shape, bool)
        self.members, self.standing, self.targets = (np.zeros(fights, np.int32) for _ in range(3))
        self._listed, self._places = np.zeros(states.shape, np.int32), np.zeros(states.shape, np.int32)
        self._marked = np.full(fights, -1, np.int32)

    def _open(self, states: Numbers) -> Flags:
        facts = self._paths.facts
        return np.asarray(facts[AT_WORST].take(states) == 0 if self._fallen_too else facts[UP].take(states) == 1)

    def recount(self, fights: Numbers) -> None:
        """After many have come or gone at once."""
        states, here = self.states[:, fights], self.here[:, fights]
        exposed = here & self._open(states)
        self.standing[fights] = (here * self._paths.facts[UP].take(states)).sum(axis=0)
        self.targets[fights] = exposed.sum(axis=0)
        self._places[:, fights] = places = exposed.cumsum(axis=0) - 1
        slots, columns = exposed.nonzero()
        self._listed[places[slots, columns], fights[columns]] = slots

    def pick(self, fights: Numbers, focus: bool) -> Numbers:
        """Whom to attack, in fights that have somebody."""
        draws = (self._paths.rng.random(len(fights)) * self.targets.take(fights)).astype(np.int32)
        picked: Numbers = self._listed[draws, fights]
        if focus:
            marked = self._marked.take(fights)
            still = (marked >= 0) & self.here[marked, fights] & self._open(self.states[marked, fights])
            picked = self._marked[fights] = np.where(still, marked, picked)
        return picked

    def become(self, slots: Numbers, fights: Numbers, ends: Numbers) -> Numbers:
        """Take what `Paths.through` gave, one creature to a fight. Gives the fights where somebody rose or fell."""
        before, after, up = self.states[slots, fights], ends >> 1, self._paths.facts[UP]
        self.states[slots, fights] = after
        if (hurt := (ends & 1).nonzero()[0]).size:
            self.injured[slots[hurt], fights[hurt]] = True
        risen = up.take(after) - up.take(before)
        opened = self._open(after).astype(np.int32) - self._open(before) if self._fallen_too else risen
        if (moved := opened.nonzero()[0]).size:
            self._relist(slots[moved], fights[moved], opened[moved] > 0)
        changed = risen.nonzero()[0]
        self.standing[fights[changed]] += risen[changed]
        return np.asarray(fights[changed])

    def _relist(self, slots: Numbers, fights: Numbers, added: Flags) -> None:
        """One who joins goes at the end. One who leaves is replaced by the last."""
        count = self.targets[fights] = self.targets[fights] + np.where(added, 1, -1)
        places = np.where(added, count - 1, self._places[slots, fights])
        movers = np.where(added, slots, self._listed[np.minimum(count, len(self.sheets) - 1), fights])
        self._listed[places, fights], self._places[movers, fights] = movers, places
