"""Rolling the rules' dice from a fight's luck, one draw for each roll."""

from bisect import bisect_left, bisect_right
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from core.analysis.forecast.luck import Luck
from core.dice.notation import Counting, Dice
from core.dice.outcomes import TooBig, ways
from core.dice.roll import Entry, Roll

_DRAWS = 2**32


class Spread(NamedTuple):
    """The ways for a roll to fall, and for each the draw that it is below."""

    entries: tuple[Entry, ...]
    tops: tuple[int, ...]
    # The same tops, but only where the rule can tell one way from the next.
    telling: tuple[int, ...]


@lru_cache(maxsize=8192)
def _spread(dice: Dice, bands: tuple[int, ...] | None, by_face: bool, counting: Counting) -> Spread | None:
    try:
        entries, chances = zip(*ways(Roll("", dice, "foes", None, by_face, counting=counting)), strict=True)
    except TooBig:
        return None
    if len(dice) == 1:  # exactly as Luck.die has it
        tops = tuple(-(-face * _DRAWS // len(entries)) for face in range(1, len(entries) + 1))
    else:
        tops = (*(min(_DRAWS, round(chance * _DRAWS)) for chance in accumulate(chances[:-1])), _DRAWS)
    if bands is None or by_face:
        return Spread(entries, tops, tops)
    last_of_band = {bisect_left(bands, total): top for total, top in zip(entries, tops, strict=True)}
    return Spread(entries, tops, tuple(last_of_band.values()))


class LuckDice:
    def __init__(self, luck: Luck, exacting: bool = False) -> None:
        """`exacting` tells apart even the faces of a roll that says that they make no difference."""
        self._luck, self._exacting = luck, exacting
        # Each roll since this was last cleared: its telling tops, and which of them the draw was below.
        # None stands for a roll with too many ways to list.
        self.path: list[tuple[tuple[int, ...], int] | None] = []

    def throw(self, roll: Roll) -> Entry:
        bands = None if self._exacting and not roll.bands else roll.bands
        if not (spread := _spread(roll.dice, bands, roll.by_face, roll.counting)):
            self.path.append(None)
            return tuple(self._luck.die(abs(sides)) for sides in roll.dice)
        draw = self._luck.draw()
        self.path.append((spread.telling, bisect_right(spread.telling, draw)))
        return spread.entries[bisect_right(spread.tops, draw)]
