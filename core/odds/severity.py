"""How bad the outcome of an action is for one creature."""

from typing import Literal, get_args

from core.odds.keys import for_odds
from core.rules.creature import Creature

# What a blow comes to, mildest first.
Severity = Literal["unhurt", "scratch", "wound", "maiming", "knockout", "dying", "death"]
SEVERITIES: tuple[Severity, ...] = get_args(Severity)


def severity(before: Creature, after: Creature) -> Severity:
    """The worst that has befallen it. A scratch is the loss of hit points and nothing else."""
    if after.dead:
        return "death"
    if after.danger() == "dying" != before.danger():
        return "dying"
    if after.disabled() and not before.disabled():
        return "knockout"
    if len(after.lost()) > len(before.lost()):
        return "maiming"
    if (after.injuries, after.conditions) != (before.injuries, before.conditions):
        return "wound"
    if for_odds(after).but(hp=0) != for_odds(before).but(hp=0):
        return "wound"
    return "scratch" if after.hp < before.hp else "unhurt"
