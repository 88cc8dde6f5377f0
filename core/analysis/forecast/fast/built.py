"""The loop and its parts: compiled as one library if that was built, and otherwise as the same source in Python."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

COMPILED = find_spec("core.analysis.forecast.fast._compiled") is not None

if COMPILED and not TYPE_CHECKING:
    from core.analysis.forecast.fast._compiled import (
        Facts,
        FightCounter,
        Fighter,
        Kit,
        Knack,
        Loop,
        Luck,
        Plan,
        RollTrees,
        Routine,
        Tie,
        Weapon,
    )
else:
    from core.analysis.forecast.fast.counter import FightCounter
    from core.analysis.forecast.fast.loop import Loop
    from core.analysis.forecast.fast.pieces import Facts, Fighter, Kit, Knack, Routine, Tie, Weapon
    from core.analysis.forecast.fast.plan import Plan
    from core.analysis.forecast.fast.trees import RollTrees
    from core.analysis.forecast.luck import Luck

__all__ = [
    "COMPILED",
    "Facts",
    "FightCounter",
    "Fighter",
    "Kit",
    "Knack",
    "Loop",
    "Luck",
    "Plan",
    "RollTrees",
    "Routine",
    "Tie",
    "Weapon",
]
