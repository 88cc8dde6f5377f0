"""The longest that the window goes without answering, with a vast bestiary or a vast fight.

Run: uv run python benchmarks/freezes.py [--profile WORDS]
Each figure is the CPU time of the window's thread in its longest single turn of the event loop, from the key or
the click until all is done. `--profile` shows where the time goes in the cases whose names have those words.
"""

import argparse
import cProfile
import os
import pstats
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import cast

from PySide6.QtCore import QEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget
from shiboken6 import isValid

from core.campaign.actions.fight import EndFight, StartFight
from core.campaign.actions.many import Blast
from core.campaign.actions.recruit import AddParty
from core.campaign.actions.roster import AddCreature, read_creature
from core.campaign.actions.wounds import Damage
from core.campaign.state import State
from core.storage.history.campaign import Campaign
from core.storage.preferences import Preferences
from gui.shell import quick_start
from gui.shell.window import Window
from gui.shell.workspace import Workspace
from gui.views.prep.importing import ImportPage
from gui.widgets import theme
from gui.widgets.chores import Chores

MONSTERS, FOES = 5000, 400
GOBLIN = {"name": "Goblin", "side": "foes", "hp": 60, "attacks": [{"name": "spear", "damage": "1d6"}]}
# Seconds with nothing to do, after which all is taken to be done. It is longer than any pause for typing.
QUIET = 0.6


class Bench:
    def __init__(self, folder: Path, profiled: str | None) -> None:
        self._folder, self._profiled, self._made = folder, profiled, 0
        self.window = Window(Preferences())
        self.window.show()

    @property
    def space(self) -> Workspace:
        return cast(Workspace, self.window.workspace)

    def fight(self, foes: int) -> None:
        self._made += 1
        self.window.show_campaign(Campaign.create(self._folder / f"{self._made}.compline", State(game="death_tokens")))
        groups = [AddCreature(read_creature(GOBLIN), min(100, foes - done)) for done in range(0, foes, 100)]  # type: ignore[arg-type]
        for action in (AddParty(), *groups, StartFight()):
            self.space.context.runner.perform(action)
        self.timed(lambda: None)

    def timed(self, act: Callable[[], object]) -> tuple[float, float]:
        """CPU seconds: the longest turn, and all of them."""
        turns, busy_at = list[float](), time.monotonic()
        bars = self.window.findChildren(Chores)
        while any(isValid(one) and one.under_way for one in bars) or time.monotonic() < busy_at + QUIET:
            started = time.thread_time()
            act() if not turns else QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            turns.append(time.thread_time() - started)
            busy_at = time.monotonic() if turns[-1] > 0.005 else busy_at
            time.sleep(0.001)
        return max(turns), sum(one for one in turns if one > 0.0005)

    def report(self, name: str, act: Callable[[], object], target: str = "target 0.1") -> None:
        profile = cProfile.Profile()
        wanted = self._profiled is not None and self._profiled in name
        longest, whole = profile.runcall(self.timed, act) if wanted else self.timed(act)
        print(f"{name}: {longest:.3f} s at a stretch ({target}), {whole:.2f} s in all", flush=True)
        if wanted:
            pstats.Stats(profile).sort_stats("cumulative").print_stats(45)

    def find(self, name: str) -> QWidget:
        shown = (one for one in self.window.findChildren(QWidget) if one.isVisible())
        return next(one for one in shown if one.accessibleName() == name)

    def key(self, field: str, letter: str) -> Callable[[], None]:
        widget = self.find(field)
        widget.setFocus()
        return lambda: QTest.keyClicks(widget, letter)


def a_vast_bestiary(bench: Bench) -> None:
    bench.fight(1)
    bench.space.setCurrentWidget(bench.space.prep)
    page = cast(ImportPage, bench.space.prep.turn_to("Import"))
    names = (
        f"Grave {['wolf', 'troll', 'hag', 'eel', 'moth'][n % 5]} {''.join(chr(97 + int(d)) for d in str(n))}"
        for n in range(MONSTERS)
    )
    text = "\n\n".join(f"{name}: AC 6 [13], HD 2, Att 1 × bite (1d6), ML 8\nIt haunts old barrows." for name in names)
    bench.timed(lambda: None)
    bench.report(f"Pasting {MONSTERS:,} monsters", lambda: page.paste.insertPlainText(text))
    bench.report("A key in that paste", bench.key("Stat blocks", "x"))
    bench.report("A key in a correction", bench.key("Name", "x"))
    bench.report("Adding them", cast(QAbstractButton, bench.find("Add to the bestiary")).click, "no target")
    assert len(page.shelf.items) > MONSTERS
    for letter in "gw":
        bench.report(f"The key {letter} in the search", bench.key("Search the bestiary", letter))
        bench.find("Search the bestiary").setProperty("text", "")
        bench.timed(lambda: None)
    bench.report("A key in a monster's notes", bench.key("Notes", "x"))
    bench.fight(1)
    bench.report("Opening Prep with them", lambda: bench.space.setCurrentWidget(bench.space.prep), "no target")
    bench.report("The first key in its search", bench.key("Search the bestiary", "g"))
    bench.space.show_view(0)
    bench.space.type_in("add ")
    bench.report("A key after add in the command bar", bench.key("Command", "g"))


def a_vast_fight(bench: Bench) -> None:
    bench.fight(FOES)
    runner = bench.space.context.runner
    bench.report(f"A hit on one of {FOES} foes", lambda: runner.perform(Damage("Goblin 1", 1)))
    bench.report("End fight", lambda: runner.perform(EndFight()))
    bench.report("Undoing it", runner.undo)
    assert len(bench.space.context.state.on_side("foes")) == FOES
    bench.report("A change of theme", lambda: bench.window.restyle(flip=True), "in the background")


def a_hit_on_many(bench: Bench) -> None:
    def cost(foes: int) -> float:
        bench.fight(foes)
        context = bench.space.context
        blast = Blast(tuple(one.id for one in context.state.on_side("foes")), 1)
        bench.report(f"A hit on {foes}", lambda: context.runner.perform(blast))
        return statistics.median(bench.timed(lambda: context.runner.perform(blast))[1] for _ in range(3))

    print(f"A hit on 200 takes {cost(200) / cost(20):.1f} times as long as on 20 (target 10)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--profile", metavar="WORDS")
    theme.apply(QApplication([]))
    quick_start.end()  # as the app does once it has started
    for case in (a_vast_bestiary, a_vast_fight, a_hit_on_many):
        with tempfile.TemporaryDirectory() as folder:
            os.environ["COMPLINE_HOME"] = folder
            bench = Bench(Path(folder), parser.parse_args().profile)
            case(bench)
            bench.window.shut()


if __name__ == "__main__":
    main()
