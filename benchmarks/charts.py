"""From an action to settled charts: the survival chart and every figure on the roster, final and drawn.

Run: uv run python benchmarks/charts.py [--actions 160]
"""

import argparse
import os
import random
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication
from table import wait

import resources
from core.campaign.actions.encounter import StartEncounter
from core.campaign.actions.fight import EndFight, NextTurn
from core.campaign.actions.roster import AddCreature, Edit, read_creature
from core.campaign.actions.wounds import Damage, Heal
from core.campaign.encounter import Encounter
from core.campaign.state import State
from core.combat.action import Action
from core.dice.sources import RandomDice
from core.prep.bestiary import shipped
from core.storage.history.campaign import Campaign
from core.storage.preferences import Preferences
from core.storage.session_file.replay import replay_file
from gui.shell.window import Window
from gui.widgets import theme

# Each changes someone's odds but the last; a new foe changes everyone's.
KINDS = ("a character is hit", "a character is healed", "a foe arrives", "the turn passes")
# Whether everyone uses Death Tokens, and whether bandits take the place of the sample's foes.
SCENES = {
    "The sample: six characters under six systems, eight attacks with riders": (False, False),
    "All six under Death Tokens, against six bandits": (True, True),
    "All six under Death Tokens, against the sample's foes": (True, False),
}


def some_action(kind: str, state: State, rng: random.Random) -> tuple[Action, str]:
    living = [one for one in state.on_side("party") if not one.dead]
    target = rng.choice([one for one in living if one.hurt() or kind != KINDS[1]] or living).id
    attack = {"damage": f"1d{rng.randint(3, 10)}+{rng.randint(0, 3)}"}
    foe = read_creature(
        {"name": "Thing", "side": "foes", "hp": 5, "attack_bonus": rng.randint(0, 5), "attacks": [attack]}
    )
    actions = (Damage(target, "1d8"), Heal(target, "1d6"), AddCreature(foe), NextTurn())  # type: ignore[arg-type]
    return actions[KINDS.index(kind)], target


def settle_times(window: Window, actions: int) -> dict[str, list[float]]:
    assert window.workspace
    context, odds, rng = window.workspace.context, window.odds, random.Random(1)
    context.runner.app_dice, times = RandomDice(1), defaultdict(list)
    opening = context.campaign.last()
    assert opening
    for number in range(actions):
        kind = KINDS[number % len(KINDS)]
        action, target = some_action(kind, context.state, rng)
        context.selection.select(target)
        while not odds.settled:
            wait(10)
        started = time.perf_counter()
        context.runner.perform(action)
        while context.runner.waiting:
            context.runner.choose(
                context.runner.waiting.choice is not None and context.runner.waiting.choice.no is None
            )
        while not odds.has_settled("chart", "roster"):
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        QApplication.processEvents()  # the repaint
        times[kind].append((time.perf_counter() - started) * 1000)
        if number % 8 == 7:
            context.runner.go_to(opening.id)  # so that everyone lasts
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--actions", type=int, default=160)
    args = parser.parse_args()
    app = QApplication([])
    theme.apply(app)
    played = replay_file(resources.FOLDER / "sample.toml")
    for party, (all_tokens, bandits) in SCENES.items():
        with tempfile.TemporaryDirectory() as folder:
            os.environ["COMPLINE_HOME"] = folder
            window = Window(Preferences())
            campaign = Campaign.create(Path(folder) / "charts.compline", played.opening, played.steps, played.state)
            context = window.show_campaign(campaign).context
            for one in context.state.on_side("party") if all_tokens else ():
                context.runner.perform(Edit(one.id, {"harm": "death_tokens", "hit_die": 8, "max_hp": one.max_hp or 12}))
            if bandits:
                context.runner.perform(EndFight())
                context.runner.perform(StartEncounter(Encounter("Bandits", groups=(shipped()["bandit"].group(6),))))
            window.show()
            wait(1500)
            times = settle_times(window, args.actions)
            window.close()
        every = [took for kind in times.values() for took in kind]
        print(f"{party}: median {statistics.median(every):.0f} ms (target 100), slowest {max(every):.0f} ms")
        for kind, taken in times.items():
            print(f"    when {kind}: median {statistics.median(taken):.0f} ms")


if __name__ == "__main__":
    main()
