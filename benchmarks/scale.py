"""A campaign of 100,000 steps beside a new one: opening, acting, undoing, the log and exports.

Run: uv run python benchmarks/scale.py [--steps 100000]
"""

import argparse
import os
import random
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path

from PySide6.QtWidgets import QApplication, QLineEdit, QTableView
from table import wait

import resources
from core.campaign.actions.wounds import Damage
from core.storage.history.campaign import Campaign
from core.storage.history.changes import between
from core.storage.preferences import Preferences
from core.storage.recap.recap import recap
from core.storage.session_file.replay import replay_file
from core.storage.session_file.write import export
from gui.shell.window import Window
from gui.widgets import theme


def campaign_of(path: Path, count: int) -> None:
    """The sample's evening over and over, with a step between that puts everything back. Times and words differ."""
    played = replay_file(resources.FOLDER / "sample.toml")
    back = played.steps[-1].but(changes=between(played.state, played.opening))
    whole = -(-count // (len(played.steps) + 1)) * (len(played.steps) + 1) - 1
    steps = (
        step.but(time=step.time + number * (step.time.resolution * 7_000_000), text=f"{step.text} ({number})")
        for number, step in enumerate(islice(cycle((*played.steps, back)), whole))
    )
    Campaign.create(path, played.opening, steps, played.state).close()


def took(act: Callable[[], object]) -> float:
    started = time.perf_counter()
    act()
    QApplication.processEvents()
    return (time.perf_counter() - started) * 1000


def play(window: Window, path: Path, times: dict[str, list[float]]) -> None:
    times["opening"].append(took(lambda: window.files.open(path)))
    assert window.workspace
    context = window.workspace.context
    wait(1500)  # the backup, which runs behind
    for _ in range(20):
        times["acting"].append(took(lambda: context.runner.perform(Damage("The Sexton", 1))))
        wait(30)
        times["undoing"].append(took(context.runner.undo))
        wait(30)
    window.close_campaign()
    wait(200)


def read_log(window: Window, path: Path) -> None:
    window.files.open(path)
    assert window.workspace
    wait(1500)
    space, rng = window.workspace, random.Random(1)
    print(f"The log opens in {took(lambda: space.show_view(space.count() - 1)):.0f} ms")
    (steps,) = (one for one in space.findChildren(QTableView) if one.accessibleName() == "Steps")
    bar = steps.verticalScrollBar()
    frames = [took(lambda: bar.setValue(rng.randrange(bar.maximum()))) for _ in range(200)]
    print(f"    a jump to any page: median {statistics.median(frames):.1f} ms, slowest {max(frames):.1f} ms")
    picks = [took(lambda: steps.selectRow(rng.randrange(bar.maximum()))) for _ in range(50)]
    print(f"    the table as it stood at any line: median {statistics.median(picks):.0f} ms")
    search = next(one for one in space.findChildren(QLineEdit) if one.accessibleName() == "Search the log")
    print(f"    a search: {took(lambda: search.setText('ghoul bite')):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=100_000)
    args = parser.parse_args()
    theme.apply(QApplication([]))
    with tempfile.TemporaryDirectory() as folder:
        os.environ["COMPLINE_HOME"] = folder
        new, old = Path(folder) / "new.compline", Path(folder) / "old.compline"
        campaign_of(new, 1)
        campaign_of(old, args.steps)
        print(f"{args.steps:,} steps make {old.stat().st_size / 1e6:.0f} MB")
        window = Window(Preferences())
        window.show()
        play(window, new, defaultdict(list))  # so that neither pays for the imports
        times: dict[Path, dict[str, list[float]]] = {new: defaultdict(list), old: defaultdict(list)}
        for path in (new, old, old, new) * 3:
            play(window, path, times[path])
        for what in times[new]:
            short, long = (statistics.median(times[path][what]) for path in (new, old))
            print(f"{what}: {long:.1f} ms against {short:.1f} ms, {long / short:.2f} times (target 1.2)")
        read_log(window, old)
        window.shut()
        with closing(Campaign(old)) as campaign:
            print(f"Export: {took(lambda: export(campaign)) / 1000:.1f} s (target 10)")
            print(f"Recap: {took(lambda: recap(campaign)) / 1000:.1f} s")


if __name__ == "__main__":
    main()
