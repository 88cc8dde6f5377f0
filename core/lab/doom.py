"""Doom: the four step formulas, young against old, and the rolls until Vigil."""

from collections.abc import Iterator, Mapping
from typing import Annotated, get_args

from msgspec import Meta

from core.doom.hours import VIGIL, DoomOptions, Steps, hour_name
from core.doom.peril import Hand
from core.figure import Figure, Series
from core.lab.findings import Findings, histograms
from core.odds.peril import hours_after
from core.record import Count, Record
from core.words import listed

Dice = Annotated[int, Meta(ge=0, le=10)]
Doubts = Annotated[tuple[Count, ...], Meta(max_length=10)]
_MOST_ROLLS = 200
# For each hour before Vigil, the chance of each hour after one roll.
Track = list[tuple[float, ...]]


class DoomStudy(Record, frozen=True, tag="doom"):
    options: DoomOptions
    pool: Dice = 5
    peril: Dice = 3
    hour: Annotated[int, Meta(ge=1, lt=VIGIL)] = 2
    doubts: Doubts = ()

    def answers(self) -> Iterator[Findings | None]:
        hand = Hand.of(self.pool, self.peril, 0)
        tracks: dict[str, Track] = {}
        for steps in get_args(Steps):
            tracks[steps.title()] = track = []
            for hour in range(1, VIGIL):
                track.append(hours_after(hand, hour, self.doubts, self.options.but(steps=steps)))
                yield None
        motifs = f"invoking {listed(list(map(str, self.doubts)))} Doubt" if self.doubts else "no Doubt"
        start = f"{hand}, {motifs}, from {hour_name(self.hour)}"
        rises = {
            name: [(hour - self.hour, chance) for hour, chance in enumerate(track[self.hour - 1], 1)]
            for name, track in tracks.items()
        }
        bands, own = self.options.age_bands, self.options.steps.title()
        ages = [f"Under {bands[0]}", *(f"From {age}" for age in bands)]
        yield Findings(
            (
                histograms("One roll, by formula", "hours gained", rises, f"{start}."),
                _until_vigil(
                    "Rolls until Vigil, by formula",
                    {name: (track, self.hour) for name, track in tracks.items()},
                    f"{start}. The Doubt is the same at every roll, and no hour is turned back.",
                ),
                _until_vigil(
                    "Young against old",
                    {f"{age}, at {hour_name(hour)}": (tracks[own], hour) for hour, age in enumerate(ages, 1)},
                    f"{hand}, {motifs}, by your formula, {own}. Each starts at the lowest hour for their age.",
                ),
            )
        )


def reaching_vigil(track: Track, hour: int, rolls: int) -> list[float]:
    """The chance of having reached it after 0, 1, 2... rolls."""
    at = [float(one == hour) for one in range(1, VIGIL + 1)]
    reached = [0.0]
    for _ in range(rolls):
        at = [sum(held * row[to] for held, row in zip(at, track, strict=False)) for to in range(VIGIL)]
        reached.append(min(1.0, reached[-1] + at[-1]))
    return reached


def _until_vigil(title: str, starts: Mapping[str, tuple[Track, int]], assumes: str) -> Figure:
    curves = {name: reaching_vigil(track, hour, _MOST_ROLLS) for name, (track, hour) in starts.items()}

    def rolls_to(curve: list[float], share: float) -> int | None:
        return next((rolls for rolls, chance in enumerate(curve) if chance >= share), None)

    last = max(10, *(rolls_to(curve, 0.95) or _MOST_ROLLS for curve in curves.values()))
    series = tuple(
        Series(name, tuple(curve[: last + 1]), f"median {rolls_to(curve, 0.5) or f'over {_MOST_ROLLS}'}")
        for name, curve in curves.items()
    )
    return Figure(title, "rolls", "chance of Vigil", tuple(range(last + 1)), series, whole=True, assumes=assumes)
