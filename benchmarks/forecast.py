"""Skirmishes by the ten thousand, beside the first release in the same run; and how the time grows.

Run, in a clone that has the history: uv run python benchmarks/forecast.py
"""

import io
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from core.analysis.forecast.fast.built import COMPILED
from core.analysis.forecast.questions import Forecast
from core.analysis.forecast.reference import ReferenceFight
from core.analysis.forecast.setup import FightSetup
from core.campaign.tactics import Tactics
from core.storage.session_file.replay import replay_file

ROOT = Path(__file__).parents[1]
SKIRMISH = ROOT / "tests" / "examples" / "skirmish.toml"
FIRST_RELEASE = "dfe9171"
# The most that the first release fights at once, which is where it is fastest.
FURTHER = 20_000
# Each of these prints the seconds that some fights took. This one uses only what the package offers, so it runs in
# both. One fight comes first, to get the imports done.
FROM_COLD = """
import sys, time, compline
session = compline.load_session(sys.argv[1])
compline.forecast(session, fights=1)
started = time.perf_counter()
compline.forecast(session, fights=10_000)
print(time.perf_counter() - started)
"""
# These carry one forecast on for each line that they read, so that the two can take turns on a machine of uneven speed.
RELEASED = """
from core.forecast.muster import Tactics
from core.forecast.questions import _Field
from core.forecast.report import muster_in
session = compline.load_session(sys.argv[1])
muster = muster_in(session._file, session._played.state)
field = _Field(muster, Tactics(), 1)
fight = lambda more, total: list(field.batch(muster, more))
"""
TODAYS = """
from core.analysis.forecast.fast.run import Run
from core.analysis.forecast.report import setup_in
from core.campaign.tactics import Tactics
session = compline.load_session(sys.argv[1])
run = Run(setup_in(session._file, session._played.state), Tactics(), 1)
fight = lambda more, total: list(run.until(total))
"""
ON_DEMAND = """
import sys, time, compline
{}
total = 0
for more in map(int, sys.stdin):
    started, total = time.perf_counter(), total + more
    fight(more, total)
    print(time.perf_counter() - started, flush=True)
"""


def from_cold(tree: Path) -> float:
    command = [sys.executable, "-c", FROM_COLD, str(SKIRMISH)]
    return float(subprocess.run(command, cwd=tree, check=True, capture_output=True).stdout)


@contextmanager
def under_way(tree: Path, set_up: str) -> Iterator[Callable[[int], float]]:
    """Gives a function that fights so many more, and answers with the seconds for each 10,000."""
    command = [sys.executable, "-c", ON_DEMAND.format(set_up), str(SKIRMISH)]
    with subprocess.Popen(command, cwd=tree, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def further(fights: int) -> float:
            assert process.stdout
            print(fights, file=process.stdin, flush=True)
            return float(process.stdout.readline()) * 10_000 / fights

        further(10_000)
        yield further


def compare(what: str, target: str, pairs: list[tuple[float, float]]) -> None:
    then, now = (statistics.median(pair[side] for pair in pairs) * 1000 for side in (0, 1))
    low, middle, high = statistics.quantiles((was / new for was, new in pairs), n=4)
    spread = f"{middle:.1f} times faster ({target}; the middle half from {low:.1f} to {high:.1f})"
    print(f"{what}: {now:.0f} ms against {then:.0f} ms, {spread}")


def beside_the_release() -> None:
    archive = subprocess.run(["git", "archive", FIRST_RELEASE], cwd=ROOT, check=True, capture_output=True).stdout
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        compare(
            "The first 10,000, from cold", "target 1", [(from_cold(Path(folder)), from_cold(ROOT)) for _ in range(7)]
        )
        early, learnt = list[tuple[float, float]](), list[tuple[float, float]]()
        for _ in range(3):
            with under_way(Path(folder), RELEASED) as released, under_way(ROOT, TODAYS) as todays:
                pairs = [(released(FURTHER), todays(FURTHER)) for _ in range(40)]
            # After 300,000 fights, few states of the rules are left to learn.
            early, learnt = early + pairs[:5], learnt + pairs[15:]
    compare("Each 10,000 of the next 100,000, while rare states are still being learnt", "no target", early)
    compare("Each further 10,000, once the rules are learnt", "target 3", learnt)


def once_learnt(setup: FightSetup) -> float:
    times = []
    for _ in range(4):
        started = time.perf_counter()
        list(Forecast(setup).answers())
        times.append(time.perf_counter() - started)
    return min(times)


def main() -> None:
    print("The loop is compiled." if COMPILED else "The loop is not compiled.")
    beside_the_release()
    setup = FightSetup.at_the_table(replay_file(SKIRMISH).state)
    started = time.perf_counter()
    for number in range(1, 201):
        ReferenceFight(setup, Tactics(), 1, number)
    print(f"10,000 as the table's own actions, from 200 of them: {50 * (time.perf_counter() - started):.0f} s")
    for times in (4, 16):
        party = tuple(one.but(id=f"{one.id}-{copy}") for copy in range(times) for one in setup.party)
        larger = once_learnt(setup.but(party=party, foes=setup.foes * times))
        print(f"{times} times the creatures: {larger / once_learnt(setup):.1f} times as long")


if __name__ == "__main__":
    main()
