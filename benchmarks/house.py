"""Each preset house rule: ten rounds of exact odds, and a forecast beside a built-in system's.

Run: uv run python benchmarks/house.py
"""

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

from core.analysis.forecast.questions import Forecast
from core.analysis.forecast.setup import FightSetup
from core.campaign.actions.house_rules import SetHouseRule
from core.campaign.state import State
from core.campaign.tactics import SENSIBLE
from core.odds.survival import survival
from core.odds.threat import Swing, Threat
from core.rules.blow import Attack
from core.rules.play import Rehearsal
from core.storage.session_file.replay import replay_file
from core.systems.registry import rule_presets, survival_case

# Seven characters under Death Tokens, against twelve foes.
MELEE = Path(__file__).with_name("melee.toml")
BUILT_IN = "Death Tokens"
REPEATS = 3


def table_under(name: str) -> State:
    state = replay_file(MELEE).state
    if name == BUILT_IN:
        return state
    shared = rule_presets()[name]
    return SetHouseRule(name, shared.rule, shared.tables, True).apply(state, Rehearsal.without_dice(state.book))


def measure(name: str) -> list[float]:
    """Seconds for the exact odds, the first 10,000 fights and the next 10,000. No cache is warm in a new process."""
    state = table_under(name)
    threat = Threat((Swing(Attack(damage="1d8"), 1.0, 2),))
    marks = [time.perf_counter()]
    if survival(survival_case({state.on_side("party")[0]: 1.0}, state.book, threat, 10)).trials:
        raise SystemExit(f"The odds under {name} were simulated.")
    for seed in (1, 2):
        marks.append(time.perf_counter())
        list(Forecast(FightSetup.at_the_table(state), SENSIBLE, seed=seed).answers())
    return [later - earlier for earlier, later in zip(marks, [*marks[1:], time.perf_counter()], strict=True)]


def in_a_new_process(name: str) -> list[float]:
    seconds: list[float] = json.loads(subprocess.check_output([sys.executable, __file__, name]))
    return seconds


def main() -> None:
    print(f"Exact odds (target 100 ms); then the first and the next 10,000 fights, over {BUILT_IN}'s (target 2)")
    for name, shared in rule_presets().items():
        pairs = [(in_a_new_process(name), in_a_new_process(BUILT_IN)) for _ in range(REPEATS)]
        exact = statistics.median(own[0] for own, _ in pairs)
        first, further = (statistics.median(own[at] / other[at] for own, other in pairs) for at in (1, 2))
        print(f"{shared.title:<26}{1000 * exact:5.0f} ms {first:6.2f} {further:6.2f}")


if __name__ == "__main__":
    if len(sys.argv) > 1:
        print(json.dumps(measure(sys.argv[1])))
    else:
        main()
