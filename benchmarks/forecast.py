"""Ten thousand skirmishes, beside the plain rules one fight at a time; and how the time grows.

Run: uv run python benchmarks/forecast.py
"""

import statistics
import time
from pathlib import Path

from core.analysis.forecast.questions import Forecast
from core.analysis.forecast.setup import FightSetup
from core.analysis.forecast.tally import WON
from core.campaign.tactics import Tactics
from core.storage.session_file.replay import replay_file

SKIRMISH = Path(__file__).parents[1] / "tests" / "examples" / "skirmish.toml"
FIGHTS = 10_000


def timed(setup: FightSetup, fights: int) -> tuple[float, float, float]:
    """Medians of five runs, each of which learns the rules afresh: the first estimate, the last, and the wins."""
    runs = []
    for seed in range(5):
        started = time.perf_counter()
        found = [
            (time.perf_counter() - started, one) for one in Forecast(setup, Tactics(), fights, seed).answers() if one
        ]
        runs.append((found[0][0], found[-1][0], found[-1][1].ends[WON] / fights))
    first, last, wins = map(statistics.median, zip(*runs, strict=True))
    return first, last, wins


def main() -> None:
    setup = FightSetup.at_the_table(replay_file(SKIRMISH).state)
    first, took, wins = timed(setup, FIGHTS)
    print(
        f"{FIGHTS:,} fights: {took:.2f} s (target 0.5), first estimate in {first * 1000:.0f} ms (100); wins {wins:.1%}"
    )
    started = time.perf_counter()
    plain = one_at_a_time(setup, Tactics(), FIGHTS, 1)
    slowly = time.perf_counter() - started
    print(f"One at a time: {slowly:.1f} s, {slowly / took:.0f} times as long; wins {plain.ends[WON] / FIGHTS:.1%}")
    for what, larger, fights in (
        ("10 times the fights", setup, 10 * FIGHTS),
        ("4 times the creatures", setup.but(party=setup.party * 4, foes=setup.foes * 4), FIGHTS),
        ("16 times the creatures", setup.but(party=setup.party * 16, foes=setup.foes * 16), FIGHTS),
    ):
        before, long, after = timed(setup, FIGHTS)[1], timed(larger, fights)[1], timed(setup, FIGHTS)[1]
        print(f"{what}: {2 * long / (before + after):.1f} times as long")


if __name__ == "__main__":
    main()
