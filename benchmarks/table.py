"""From Enter to a repainted roster at a crowded table, and the CPU used when idle.

Run: uv run python benchmarks/table.py [--hits 400] [--profile]
The campaign is made in the system's temporary folder, which must be on a real disk for the commit to count.
"""

import argparse
import cProfile
import os
import pstats
import random
import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from core.campaign.actions.fight import StartFight
from core.campaign.actions.roster import AddCreature, read_creature
from core.campaign.actions.wounds import Damage, Heal
from core.combat.action import Action
from core.dice.sources import RandomDice
from core.rules.play import Play
from core.storage.history.campaign import Campaign
from core.storage.history.step import take_step
from core.storage.preferences import Preferences
from core.storage.session_file.read import parse_session
from gui.shell.window import Window
from gui.views.table.creature_box import CreatureBox
from gui.widgets import theme

STEPS = 10_000
PARTY = """
creature = [
    { name = "Bearer", count = 4, harm = "death_tokens", hp = 12, hit_die = 8, ac = 15 },
    { name = "Saver", harm = "save_or_die", hp = 30, save_death = 8 },
    { name = "Investigator", harm = "hit_die", hit_die = 12 },
    { name = "Delver", harm = "delve", hp = 30, essence = 3, abilities = { end = 3 } },
    { name = "Rider", harm = "doom" },
]
usage = [{ name = "Torches", die = 8 }]
"""
GOBLIN = {"name": "Goblin", "side": "foes", "hp": 60, "attacks": [{"name": "spear", "damage": "1d6"}]}


def crowded_campaign(path: Path) -> Campaign:
    opening = state = parse_session(PARTY).opening
    dice, steps = RandomDice(1), []
    history: list[Action] = [kind("Saver", 1) for _ in range(STEPS // 2 - 1) for kind in (Damage, Heal)]
    for action in (*history, AddCreature(read_creature(GOBLIN), 40), StartFight()):  # type: ignore[arg-type]
        state, step = take_step(state, action, Play(state.book, dice))
        steps.append(step)
    return Campaign.create(path, opening, steps, state)


def wait(milliseconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


class Repaints(QObject):
    """Notes when the window has finished a repaint that took in one card."""

    def __init__(self, window: QWidget) -> None:
        super().__init__()
        self._window = window
        self._loop = QEventLoop()
        self._card_painted = False
        self._finished = 0.0

    def after_enter(self, card: QWidget) -> float:
        self._card_painted, self._finished = False, 0.0
        card.installEventFilter(self)
        self._window.installEventFilter(self)
        started = time.perf_counter()
        QTest.keyClick(self._window.focusWidget(), Qt.Key.Key_Return)
        if not self._finished:
            self._loop.exec()
        card.removeEventFilter(self)
        self._window.removeEventFilter(self)
        return (self._finished - started) * 1000

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self._window and event.type() == QEvent.Type.UpdateRequest:
            watched.event(event)  # paints, and hands the pixels to the display
            if self._card_painted and not self._finished:
                self._finished = time.perf_counter()
                self._loop.quit()
            return True
        self._card_painted |= watched is not self._window and event.type() == QEvent.Type.Paint
        return False


def bare_commit(path: Path) -> float:
    """The floor that the disk sets: one tiny transaction with the same durability."""
    times = []
    with closing(sqlite3.connect(path)) as db:
        db.executescript("PRAGMA synchronous = FULL; CREATE TABLE t (x)")
        for _ in range(50):
            started = time.perf_counter()
            with db:
                db.execute("INSERT INTO t VALUES (1)")
            times.append((time.perf_counter() - started) * 1000)
    return statistics.median(times)


def hit_times(window: Window, hits: int, profile: cProfile.Profile | None) -> tuple[list[float], int]:
    """Party and foes by turns. Each hit is undone, so that everyone lasts."""
    assert window.workspace
    context, rng, repaints = window.workspace.context, random.Random(1), Repaints(window)
    times, busy = [], 0
    for number in range(hits):
        target = rng.choice(
            [one for one in context.state.on_side("foes" if number % 2 else "party") if one.TAKES_DAMAGE]
        )
        # A graze on someone who is charted keeps the odds worker busy through the timed hit.
        context.runner.perform(Damage("Bearer 1", 1 + number % 11))
        context.selection.select(target.id)
        context.selection.picked.emit()
        QTest.keyClicks(window.focusWidget(), str(rng.randint(8, 20)))
        wait(40)
        card = next(box for box in window.findChildren(CreatureBox) if box.creature.id == target.id)
        if card.visibleRegion().isEmpty():
            raise SystemExit(f"{target.name} is out of sight, so nothing would be repainted.")
        busy += not window.odds.settled
        before = context.campaign.last()
        if profile:
            profile.enable()
        # A Hit Die that holds leaves its card as it was, so there the result beside it is waited for.
        took = repaints.after_enter(
            card if context.state.creature(target.id).shows_hp(context.state.book) else window.workspace.table.middle
        )
        if profile:
            profile.disable()
        assert context.campaign.last() != before
        times.append(took)
        wait(20)
        context.runner.undo()
        context.runner.undo()
    return times, busy


def cpu_seconds(window: Window) -> float:
    """The window's, and on Linux the worker's too."""
    stat = Path(f"/proc/{window.odds.process.processId()}/stat")
    worker = sum(map(int, stat.read_text().split()[13:15])) / os.sysconf("SC_CLK_TCK") if stat.exists() else 0.0
    return time.process_time() + worker


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hits", type=int, default=400)
    parser.add_argument("--profile", action="store_true")
    args = parser.parse_args()
    app = QApplication([])
    theme.apply(app)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["COMPLINE_HOME"] = folder
        window = Window(Preferences())
        window.show_campaign(crowded_campaign(Path(folder) / "crowded.compline"))
        window.show()
        wait(1500)
        profile = cProfile.Profile() if args.profile else None
        times, busy = hit_times(window, args.hits, profile)
        while not window.odds.settled:
            wait(200)
        wait(1000)
        before = cpu_seconds(window)
        wait(10_000)
        idle = (cpu_seconds(window) - before) / 10
        floor = bare_commit(Path(folder) / "bare.db")
        window.shut()
    median, worst = statistics.median(times), statistics.quantiles(times, n=100)[98]
    print(f"{len(times)} hits on the {app.platformName()} platform, {busy} of them while odds were being computed")
    print(f"Enter to repaint: median {median:.1f} ms (target 16), 99th percentile {worst:.1f} ms (target 50)")
    print(f"A bare commit on this disk: {floor:.1f} ms, so the median is {median / floor:.1f} times that")
    print(f"Idle: {idle:.2%} of one core")
    if profile:
        pstats.Stats(profile).sort_stats("cumulative").print_stats(70)


if __name__ == "__main__":
    main()
