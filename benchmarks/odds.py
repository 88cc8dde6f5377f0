"""Compline's exact odds beside icepool's, and the largest questions that must stay quick.

Run: uv run python benchmarks/odds.py [--runs 5]
Every answer is timed in a fresh process, so no cache is warm. "In all" is the whole process, start-up and imports too.
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from importlib import import_module
from itertools import accumulate
from pathlib import Path
from typing import Any

BRANN = Path(__file__).parents[1] / "tests" / "examples" / "brann.toml"
SIDE_BY_SIDE = ("death_tokens", "save_or_die", "usage", "doom")
_IMPORTS = (
    "core.storage.session_file.read",
    "core.odds.survival",
    "core.systems.death_tokens.solver",
    "core.odds.usage",
    "core.odds.peril",
)
_HOW = {"method": "exact"}


def _dead(session: str, damage: str, rounds: int, hit: float = 0.55) -> list[float]:
    from core.odds.survival import survival
    from core.odds.threat import Swing, Threat
    from core.rules.blow import Attack
    from core.storage.session_file.read import parse_session
    from core.systems.registry import survival_case

    state = parse_session(session).opening
    odds = survival(
        survival_case({state.creatures[0]: 1.0}, state.book, Threat((Swing(Attack(damage=damage), hit),)), rounds)
    )
    _HOW["method"] = odds.method
    return list(odds.dead)


def _usage() -> list[float]:
    from core.odds.usage import uses_left
    from core.rules.usage import presets

    return list(accumulate(uses_left(presets()["1-down-1-up"], 20).exactly(500)))


def _doom() -> list[float]:
    from core.odds.peril import peril_odds
    from core.rules.doom_track import DoomOptions
    from core.rules.perilous_roll import Hand

    return list(peril_odds(Hand.of(8, 2, 2), 2, (), DoomOptions()).outcome.values())


def _sheet(keys: str) -> str:
    return f'creature = [{{ name = "One", {keys} }}]\n'


_BEARER = 'harm = "death_tokens", hit_die = 8, hp = '
_NEVER_KILLS = """
rules.death_tokens.addons = ["hit_points", "death_spiral", "pain", "so_much_blood"]
tables.edged = [{ upto = 9, pain = "1d6", bleed = "1d4" }]
tables.bleeding = [{ upto = 9, pain = "1d6", bleed = "1d4" }]
"""
OURS: dict[str, Callable[[], list[float]]] = {
    "death_tokens": lambda: _dead(BRANN.read_text(), "1d8", 10),
    "save_or_die": lambda: _dead(_sheet('harm = "save_or_die", hp = 8, save_death = 11'), "1d8", 10),
    "usage": _usage,
    "doom": _doom,
    "30 rounds, 60 HP, 3d8: Death Tokens": lambda: _dead(_sheet(f"{_BEARER}60"), "3d8", 30),
    "30 rounds, 60 HP, 3d8: Save or Die!": lambda: _dead(
        _sheet('harm = "save_or_die", hp = 60, save_death = 4'), "3d8", 30
    ),
    "30 rounds, 60 HP, 3d8: Delve": lambda: _dead(_sheet('harm = "delve", hp = 60, essence = 3'), "3d8", 30),
    "30 rounds on a table that never kills": lambda: _dead(_sheet(f"{_BEARER}10") + _NEVER_KILLS, "1d8", 30),
    "30 rounds with 20 dice in the pool": lambda: _dead(_sheet('harm = "doom", pool = 20'), "1", 30),
}


def _answer(side: str, question: str) -> None:
    """In the fresh process."""
    if side == "icepool":
        ask = getattr(import_module("peer"), question)
    else:
        for module in _IMPORTS:
            import_module(module)
        ask = OURS[question]
    started = time.perf_counter()
    answer = ask()
    took = time.perf_counter() - started
    status = Path("/proc/self/status")
    peak = int(status.read_text().split("VmHWM:")[1].split()[0]) / 1024 if status.exists() else float("nan")
    print(json.dumps({"answer": answer, "took": took, "peak": peak, **_HOW}))


def measured(side: str, question: str, runs: int) -> dict[str, Any]:
    found = []
    for _ in range(runs):
        started = time.perf_counter()
        done = subprocess.run([sys.executable, __file__, "--answer", side, question], capture_output=True, check=True)
        found.append(json.loads(done.stdout) | {"in_all": time.perf_counter() - started})
    return dict(found[0]) | {key: statistics.median(one[key] for one in found) for key in ("took", "in_all", "peak")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--answer", nargs=2, help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.answer:
        _answer(*args.answer)
        return
    for question in OURS:
        ours = measured("compline", question, args.runs)
        print(
            f"{question}: {ours['took']:.3f} s, {ours['in_all']:.2f} s in all, {ours['peak']:.0f} MB, {ours['method']}"
        )
        if question in SIDE_BY_SIDE:
            peer = measured("icepool", question, min(args.runs, 3))
            apart = max(abs(one - other) for one, other in zip(ours["answer"], peer["answer"], strict=True))
            print(
                f"    icepool: {peer['took']:.3f} s ({peer['took'] / ours['took']:.1f} times ours), "
                f"{peer['in_all']:.2f} s in all ({peer['in_all'] / ours['in_all']:.1f} times), "
                f"{peer['peak']:.0f} MB; the answers differ by {apart:.1e} at most"
            )
            if apart > 1e-6:
                raise SystemExit("The answers disagree.")


if __name__ == "__main__":
    main()
