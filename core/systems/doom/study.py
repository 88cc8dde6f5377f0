"""Doom: the four step formulas, young against old, and the rolls until Vigil."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Annotated, get_args

from msgspec import Meta

from core.base.record import Count, Record
from core.base.words import listed
from core.odds.figure import Figure, Series
from core.odds.findings import Findings, histograms
from core.odds.peril import Track, track_after
from core.odds.transitions import Pausing
from core.rules.doom_track import VIGIL, DoomOptions, Steps, hour_name
from core.rules.perilous_roll import Hand

DiceCount = Annotated[int, Meta(ge=0, le=10)]
Doubts = Annotated[tuple[Count, ...], Meta(max_length=10)]
_MOST_ROLLS = 200


class DoomStudy(Record, frozen=True, tag="doom"):
    options: DoomOptions
    pool: DiceCount = 5
    peril: DiceCount = 3
    hour: Annotated[int, Meta(ge=1, lt=VIGIL)] = 2
    doubts: Doubts = ()

    def answers(self) -> Iterator[Findings | None]:
        hand = Hand.of(self.pool, self.peril, 0)
        own, starts = self.options.steps, {steps: self.options.but(steps=steps) for steps in get_args(Steps)}
        by_formula, by_age = {}, {}
        for steps, options in starts.items():
            by_formula[steps.title()] = yield from reaching_vigil(hand, (self.hour, self.doubts), options)
        ages = [f"Under {self.options.age_bands[0]}", *(f"From {age}" for age in self.options.age_bands)]
        for hour, age in enumerate(ages, 1):
            by_age[f"{age}, at {hour_name(hour)}"] = yield from reaching_vigil(hand, (hour, self.doubts), self.options)
        motifs = f"invoking {listed(list(map(str, self.doubts)))} Doubt" if self.doubts else "no Doubt"
        start = f"{hand}, {motifs}, from {hour_name(self.hour)}"
        rises = {
            steps.title(): [
                (hour - self.hour, chance)
                for (hour, _), chance in track_after(hand, self.hour, self.doubts, options).items()
            ]
            for steps, options in starts.items()
        }
        onward = "Spent Doubt is gone, no more is placed, and no hour is turned back."
        yield Findings(
            (
                histograms("One roll, by formula", "hours gained", rises, f"{start}."),
                _until_vigil("Rolls until Vigil, by formula", by_formula, f"{start}. {onward}"),
                _until_vigil("Young against old", by_age, f"{hand}, {motifs}, by {own.title()}. {onward}"),
            )
        )


def reaching_vigil(hand: Hand, start: Track, options: DoomOptions) -> Pausing[list[float]]:
    """The chance of having reached it after 0, 1, 2... rolls."""
    transitions: dict[Track, dict[Track, float]] = {}
    spread, reached = {start: 1.0}, [0.0]
    for _ in range(_MOST_ROLLS):
        after: dict[Track, float] = defaultdict(float)
        for track, weight in spread.items():
            if track not in transitions:
                transitions[track] = track_after(hand, *track, options)
                yield
            for onward, chance in transitions[track].items():
                after[onward] += weight * chance
        spread = {track: weight for track, weight in after.items() if track[0] < VIGIL}
        reached.append(min(1.0, reached[-1] + sum(weight for track, weight in after.items() if track[0] == VIGIL)))
    return reached


def _until_vigil(title: str, curves: Mapping[str, list[float]], assumes: str) -> Figure:
    def rolls_to(curve: list[float], share: float) -> int | None:
        return next((rolls for rolls, chance in enumerate(curve) if chance >= share), None)

    last = max(10, *(rolls_to(curve, 0.95) or _MOST_ROLLS for curve in curves.values()))
    series = tuple(
        Series(name, tuple(curve[: last + 1]), f"median {rolls_to(curve, 0.5) or f'over {_MOST_ROLLS}'}")
        for name, curve in curves.items()
    )
    return Figure(title, "rolls", "chance of Vigil", tuple(range(last + 1)), series, whole=True, assumes=assumes)
