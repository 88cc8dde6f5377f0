"""One side of a fight in the fast loop: who stands, who is in its line, and whom a blow falls on."""

from array import array

from core.analysis.forecast.fast.pieces import Fighter
from core.analysis.forecast.luck import Luck

# -1 is taken: it is how compiled code reports an exception.
NOBODY = -2


class Places:
    """Some places in the fight, kept in order."""

    def __init__(self, most: int) -> None:
        self.at, self.count = array("i", [0]) * (most + 1), 0

    def hold(self, place: int, held: bool) -> None:
        """Put it in, or take it out."""
        if held:
            gap = self.count
            while gap and self.at[gap - 1] > place:
                self.at[gap] = self.at[gap - 1]
                gap -= 1
            self.at[gap], self.count = place, self.count + 1
        else:
            self.count -= 1
            for index in range(self.count):
                self.at[index] = self.at[index + (self.at[index] >= place)]


class Side:
    def __init__(self, everyone: list[Fighter], party: bool, luck: Luck, abreast: int) -> None:
        self._everyone, self._luck, self._abreast = everyone, luck, abreast
        self.members = [one for one in everyone if one.party == party]
        self.standing, self._in_front = Places(len(self.members)), Places(len(self.members))
        # Its enemies' tactics: keeping to one target until it falls, and striking those who are down.
        self.focused_on = self.fallen_too = False
        # Whom they are keeping to, with blades and with missiles.
        self._marked = array("i", [NOBODY, NOBODY])

    def clear(self) -> None:
        self.standing.count = self._in_front.count = 0
        self._marked[False] = self._marked[True] = NOBODY

    def recount(self, one: Fighter) -> None:
        """It has just stood up, or gone down."""
        self.standing.hold(one.place, one.stands)
        if one.front:
            self._in_front.hold(one.place, one.stands)

    def in_line(self, one: Fighter) -> bool:
        """Of one who stands."""
        if not self._in_front.count:
            return self.standing.count <= self._abreast or one.place < self.standing.at[self._abreast]
        return one.front and (self._in_front.count <= self._abreast or one.place < self._in_front.at[self._abreast])

    def target(self, missile: bool) -> int:
        """The place of whom an enemy's blow falls on, or NOBODY."""
        if self.focused_on or self.fallen_too:
            return self._by_tactics(missile)
        return self._at_random(missile)

    def _by_tactics(self, missile: bool) -> int:
        place = self._marked[missile]
        if self.focused_on and place != NOBODY and self._is_exposed(self._everyone[place], missile):
            return place
        if self.fallen_too:
            exposed = [one.place for one in self.members if self._is_exposed(one, missile)]
            place = exposed[self._luck.pick(len(exposed))] if exposed else NOBODY
        else:
            place = self._at_random(missile)
        if place != NOBODY:
            self._marked[missile] = place
        return place

    def _is_exposed(self, one: Fighter, missile: bool) -> bool:
        if one.stands:
            return missile or self.in_line(one)
        return self.fallen_too and one.here and not one.body.at_worst

    def _at_random(self, missile: bool) -> int:
        if not self.standing.count:
            return NOBODY
        if missile:
            return self.standing.at[self._luck.pick(self.standing.count)]
        if self._in_front.count:
            return self._in_front.at[self._luck.pick(min(self._in_front.count, self._abreast))]
        return self.standing.at[self._luck.pick(min(self.standing.count, self._abreast))]
