"""The odds of one perilous roll."""

from collections import defaultdict

from core.dice.every import hands
from core.doom.hours import VIGIL, DoomOptions, Outcome
from core.doom.peril import Hand, advance, read_outcome
from core.record import Record


class PerilOdds(Record, frozen=True, tag="peril"):
    outcome: dict[Outcome, float]
    # The chance of ending at each hour, from Lauds to Vigil.
    hours: tuple[float, ...]

    @property
    def mean_hour(self) -> float:
        return sum(hour * chance for hour, chance in enumerate(self.hours, 1))


def peril_odds(hand: Hand, hour: int, doubts: tuple[int, ...], options: DoomOptions) -> PerilOdds:
    """The outcome ignores the dice's colours and Doom sees only the best Heroic die, so each is counted apart."""
    outcome: dict[Outcome, float] = {"disaster": 0.0, "struggle": 0.0, "success": 0.0}
    for faces, chance in hands(hand.heroic + hand.perilous, 6):
        outcome[read_outcome(faces, hand.cut)] += chance
    return PerilOdds(outcome, hours_after(hand, hour, doubts, options))


def hours_after(hand: Hand, hour: int, doubts: tuple[int, ...], options: DoomOptions) -> tuple[float, ...]:
    best_heroic: dict[int, float] = defaultdict(float)
    for faces, chance in hands(hand.heroic, 6):
        best_heroic[max(faces, default=0)] += chance
    hours = [0.0] * VIGIL
    for perilous, chance in hands(hand.perilous, 6):
        for best, best_chance in best_heroic.items():
            hours[advance(hour, doubts, best, perilous, options)[0] - 1] += chance * best_chance
    return tuple(hours)
