"""A fight's random numbers. Each moment of each fight has a stream of its own, which follows from the seed.

So a result never depends on what was asked before, and two choices can be compared on the same luck.
"""

MASK = 0xFFFFFFFFFFFFFFFF
# The constants of SplitMix64.
_STEP = 0x9E3779B97F4A7C15
_FIRST = 0xBF58476D1CE4E5B9
_SECOND = 0x94D049BB133111EB


def _mixed(bits: int) -> int:
    bits = ((bits ^ (bits >> 30)) * _FIRST) & MASK
    bits = ((bits ^ (bits >> 27)) * _SECOND) & MASK
    return bits ^ (bits >> 31)


class Luck:
    def __init__(self) -> None:
        self._fight = self.position = 0
        # In this fight so far. The tests compare it.
        self.draws = 0

    def begin(self, seed: int, fight: int) -> None:
        self._fight, self.draws = _mixed((_mixed(seed) + fight * _STEP) & MASK), 0
        self.turn_to(0, 0)

    def turn_to(self, round_number: int, moment: int) -> None:
        """`moment` is 0 for the round itself, or 1 plus the place of the creature whose turn it is."""
        self.position = (self._fight + ((round_number << 40) + (moment << 28)) * _STEP) & MASK

    def draw(self) -> int:
        """32 random bits."""
        self.position = (self.position + _STEP) & MASK
        self.draws += 1
        return _mixed(self.position) >> 32

    def die(self, sides: int) -> int:
        return ((self.draw() * sides) >> 32) + 1

    def pick(self, count: int) -> int:
        """One of so many, from 0. With no choice there is no draw."""
        return self.die(count) - 1 if count > 1 else 0
