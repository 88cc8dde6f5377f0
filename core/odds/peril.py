"""The odds of one perilous roll."""

from collections import defaultdict
from math import comb

from core.base.record import Record
from core.dice.outcomes import hands
from core.rules.doom_track import VIGIL, DoomOptions, Outcome
from core.rules.perilous_roll import Hand, advance, read_outcome

# An hour, and the Doubt on each invoked Motif.
Track = tuple[int, tuple[int, ...]]


class PerilOdds(Record, frozen=True, tag="peril"):
    outcome: dict[Outcome, float]
    # The chance of ending at each hour, from Lauds to Vigil.
    hours: tuple[float, ...]

    @property
    def mean_hour(self) -> float:
        return sum(hour * chance for hour, chance in enumerate(self.hours, 1))


def peril_odds(hand: Hand, hour: int, doubts: tuple[int, ...], options: DoomOptions) -> PerilOdds:
    """The outcome ignores the dice's colours and Doom sees only the best Heroic die, so each is counted apart."""
    hours = [0.0] * VIGIL
    for (reached, _), chance in track_after(hand, hour, doubts, options).items():
        hours[reached - 1] += chance
    return PerilOdds(_outcomes(hand.heroic + hand.perilous, hand.cut), tuple(hours))


def _outcomes(dice: int, cut: int) -> dict[Outcome, float]:
    """Only how many dice show 1 to 3, 4 or 5, and 6 can matter."""
    outcome: dict[Outcome, float] = {"disaster": 0.0, "struggle": 0.0, "success": 0.0}
    for sixes in range(dice + 1):
        for middling in range(dice - sixes + 1):
            low = dice - sixes - middling
            ways = comb(dice, sixes) * comb(dice - sixes, middling) * 2**middling * 3**low
            outcome[read_outcome([6] * sixes + [4] * middling + [1] * low, cut)] += ways / 6**dice
    return outcome


def track_after(hand: Hand, hour: int, doubts: tuple[int, ...], options: DoomOptions) -> dict[Track, float]:
    after: dict[Track, float] = defaultdict(float)
    for perilous, chance in hands(hand.perilous, 6):
        top = max(perilous, default=0)
        # Doom comes only if no Heroic die is higher.
        comes = (top / 6) ** hand.heroic
        for best, share in ((0, comes), (6, 1 - comes)):
            if share:
                reached, left = advance(hour, doubts, best, perilous, options)
                after[reached, tuple(left)] += chance * share
    return after
