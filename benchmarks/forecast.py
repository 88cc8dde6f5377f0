"""Skirmishes by the ten thousand, beside the first release in the same run; and how the time grows.

Run, in a clone that has the history: uv run python benchmarks/forecast.py
"""

import io
import json
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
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
PAIRS = 7
# The fights of each run. By the third, few states of the rules are left to learn.
RUNS = (10_000, 110_000, 500_000, 1_000_000)
# It uses only what the package offers, so that it runs in both. One fight comes first, to get the imports done.
TIMING = """
import json, sys, time, compline
session = compline.load_session(sys.argv[1])
compline.forecast(session, fights=1)
started = time.perf_counter()
wins = compline.forecast(session, fights=int(sys.argv[2]))["win"]
print(json.dumps([time.perf_counter() - started, wins]))
"""


_FIGURES = (
    ("The first 10,000, from cold", "target 1"),
    ("Each further 10,000, while rare states are still being learnt", "no target"),
    ("Each further 10,000, once the rules are learnt", "target 3"),
)


def in_a_new_process(tree: Path, fights: int) -> list[float]:
    command = [sys.executable, "-c", TIMING, str(SKIRMISH), str(fights)]
    return list(json.loads(subprocess.run(command, cwd=tree, check=True, capture_output=True).stdout))


def measured(tree: Path) -> tuple[float, float, float, float]:
    """Seconds for the first 10,000, for each 10,000 just after them, and for each once learnt; and the share won."""
    (cold, _), (early, _), (learnt, _), (last, wins) = (in_a_new_process(tree, fights) for fights in RUNS)
    return cold, (early - cold) * 10_000 / (RUNS[1] - RUNS[0]), (last - learnt) * 10_000 / (RUNS[3] - RUNS[2]), wins


def beside_the_release() -> None:
    archive = subprocess.run(["git", "archive", FIRST_RELEASE], cwd=ROOT, check=True, capture_output=True).stdout
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        pairs = [(measured(Path(folder)), measured(ROOT)) for _ in range(PAIRS)]
    for place, (what, target) in enumerate(_FIGURES):
        then, now = (statistics.median(pair[side][place] for pair in pairs) * 1000 for side in (0, 1))
        ratios = sorted(was[place] / new[place] for was, new in pairs)
        spread = f"{statistics.median(ratios):.1f} times faster ({target}; {ratios[0]:.1f} to {ratios[-1]:.1f})"
        print(f"{what}: {now:.0f} ms against {then:.0f} ms, {spread}")
    print(f"Wins: {pairs[0][1][3]:.1%} against {pairs[0][0][3]:.1%}")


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
