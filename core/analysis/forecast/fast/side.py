"""One side of a fight in the fast loop: who stands, who is in its line, and whom a blow falls on."""

from array import array

from core.analysis.forecast.fast.pieces import Fighter
from core.analysis.forecast.luck import Luck


class Places:
    """Some places in the fight, kept in order."""

    def __init__(self, most: int) -> None:
        self.at, self.count = array("i", [0]) * (most + 1), 0

    def add(self, place: int) -> None:
        gap = self.count
        while gap and self.at[gap - 1] > place:
            self.at[gap] = self.at[gap - 1]
            gap -= 1
        self.at[gap], self.count = place, self.count + 1

    def remove(self, place: int) -> None:
        kept = 0
        for index in range(self.count):
            other = self.at[kept] = self.at[index]
            kept += other != place
        self.count = kept


class Side:
    def __init__(self, everyone: list[Fighter], party: bool, luck: Luck, abreast: int) -> None:
        self._everyone, self._luck, self._abreast = everyone, luck, abreast
        self.members = [one for one in everyone if one.party == party]
        self.standing, self._in_front = Places(len(self.members)), Places(len(self.members))
        # Its enemies' tactics: keeping to one target until it falls, and striking those who are down.
        self.focused_on = self.fallen_too = False
        self._marked: list[Fighter | None] = [None, None]

    def clear(self) -> None:
        self.standing.count = self._in_front.count = 0
        self._marked[False] = self._marked[True] = None

    def stands_up(self, one: Fighter) -> None:
        self.standing.add(one.place)
        if one.front:
            self._in_front.add(one.place)

    def goes_down(self, one: Fighter) -> None:
        self.standing.remove(one.place)
        if one.front:
            self._in_front.remove(one.place)

    def in_line(self, one: Fighter) -> bool:
        """Of one who stands."""
        if not self._in_front.count:
            return self.standing.count <= self._abreast or one.place < self.standing.at[self._abreast]
        return one.front and (self._in_front.count <= self._abreast or one.place < self._in_front.at[self._abreast])

    def target(self, missile: bool) -> Fighter | None:
        if not self.focused_on:
            return self._at_random(missile)
        marked = self._marked[missile]
        if marked is None or not self._is_exposed(marked, missile):
            marked = self._at_random(missile)
            if marked is not None:
                self._marked[missile] = marked
        return marked

    def _is_exposed(self, one: Fighter, missile: bool) -> bool:
        if one.stands:
            return missile or self.in_line(one)
        return self.fallen_too and one.here and not one.body.at_worst

    def _at_random(self, missile: bool) -> Fighter | None:
        if self.fallen_too:
            exposed = [one for one in self.members if self._is_exposed(one, missile)]
            return exposed[self._luck.pick(len(exposed))] if exposed else None
        rank = self.standing if missile or not self._in_front.count else self._in_front
        count = rank.count if missile else min(rank.count, self._abreast)
        return self._everyone[rank.at[self._luck.pick(count)]] if count else None
