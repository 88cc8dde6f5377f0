"""What a study finds."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from core.base.record import Record
from core.odds.figure import Figure, Series


class Findings(Record, frozen=True, tag="findings"):
    figures: tuple[Figure, ...]


def histograms(title: str, across: str, named: Mapping[str, Iterable[tuple[int, float]]], assumes: str) -> Figure:
    """Distributions of a whole number, side by side, each with its mean."""
    spreads: dict[str, dict[int, float]] = {name: defaultdict(float) for name in named}
    for name, outcomes in named.items():
        for value, chance in outcomes:
            spreads[name][value] += chance
    seen = [value for spread in spreads.values() for value, chance in spread.items() if chance > 1e-4]
    xs = tuple(range(min(seen), max(seen) + 1))
    series = tuple(
        Series(
            name,
            tuple(spread.get(x, 0.0) for x in xs),
            f"mean {round(sum(value * chance for value, chance in spread.items()), 2):g}",
        )
        for name, spread in spreads.items()
    )
    return Figure(title, across, "chance", xs, series, bars=True, assumes=assumes)
