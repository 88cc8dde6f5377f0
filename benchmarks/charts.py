"""From an action to new figures on every card: within 2 points, and then final. Also the memory, and the idle CPU.

Run: uv run python benchmarks/charts.py [--actions 120]
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication
from table import wait

from core.analysis.forecast.tally import STEADY
from core.campaign.actions.fight import NextTurn
from core.campaign.actions.policy import Policy
from core.campaign.tactics import SENSIBLE
from core.dice.sources import RandomDice
from core.prep.sample import SAMPLE
from core.rules.play import Rehearsal
from core.storage.history.campaign import Campaign
from core.storage.preferences import Preferences
from core.storage.session_file.replay import replay_file
from gui.session.context import ViewContext
from gui.shell.window import Window
from gui.widgets import theme

SCENES = {
    "Seven under Death Tokens against twelve foes, with powers": Path(__file__).with_name("melee.toml"),
    "The sample, with six characters under six systems": SAMPLE,
}


def wait_until(done: Callable[[], object]) -> float:
    while not done():
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    QApplication.processEvents()  # the repaint
    return time.perf_counter()


def played_out(window: Window, context: ViewContext, actions: int) -> tuple[list[float], list[float]]:
    """The fight is played as the forecast's own policy would, and begun again whenever it ends."""
    odds, opening, steady, final = context.fight_odds, context.campaign.last(), list[float](), list[float]()
    assert opening
    context.runner.app_dice = dice = RandomDice(1)
    for _ in range(actions):
        if not (context.state.standing("party") and context.state.standing("foes")):
            context.runner.go_to(opening.id)
        wait_until(lambda: window.odds.settled)
        action = Policy(SENSIBLE, Rehearsal(context.state.book, dice)).next_action(context.state) or NextTurn(
            skip_idle=True
        )
        started = time.perf_counter()
        context.runner.perform(action)
        while context.runner.waiting:
            context.runner.choose(True)
        shown = wait_until(
            lambda: odds.current and (not odds.question or (odds.forecast and odds.forecast[1].fights >= STEADY))
        )
        steady.append(1000 * (shown - started))
        final.append(1000 * (wait_until(lambda: window.odds.has_settled("fight")) - started))
    return steady, final


def of_process(pid: int) -> tuple[float, float]:
    """Megabytes in memory, and seconds of CPU so far."""
    fields = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()
    ticks = int(fields[11]) + int(fields[12])
    return int(fields[21]) * os.sysconf("SC_PAGE_SIZE") / 1e6, ticks / os.sysconf("SC_CLK_TCK")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--actions", type=int, default=120)
    args = parser.parse_args()
    app = QApplication([])
    theme.apply(app)
    for scene, file in SCENES.items():
        played = replay_file(file)
        with tempfile.TemporaryDirectory() as folder:
            os.environ["COMPLINE_HOME"] = folder
            window = Window(Preferences())
            campaign = Campaign.create(Path(folder) / "charts.compline", played.opening, played.steps, played.state)
            context = window.show_campaign(campaign).context
            window.show()
            wait(1500)
            steady, final = played_out(window, context, args.actions)
            print(f"{scene}:")
            for what, times in (("within 2 points (target 100)", steady), ("final", final)):
                tail = statistics.quantiles(times, n=10)[-1]
                print(f"    {what}: median {statistics.median(times):.0f} ms, and 9 in 10 by {tail:.0f} ms")
            if sys.platform == "linux":
                wait_until(lambda: window.odds.settled)  # noqa: B023 (called at once)
                wait(1500)
                both = (os.getpid(), window.odds.process.processId())
                memory, before = map(sum, zip(*map(of_process, both), strict=True))
                wait(5000)
                idle = (sum(of_process(pid)[1] for pid in both) - before) / 5
                print(f"    {memory:.0f} MB with the worker (target 300); {idle:.1%} of a core when idle")
            window.shut()


if __name__ == "__main__":
    main()
