"""Survival odds as charts."""

from collections.abc import Sequence

from core.odds.case import Survival, method_of
from core.odds.figure import Figure, Series
from core.rules.creature import Creature

# A name for the legend, the creature as it is now, and its odds.
Curve = tuple[str, Creature, Survival]


def safe(creature: Creature) -> str:
    return "alive" if creature.WORST_END == Creature.WORST_END else "in action"


def own_curves(creature: Creature, odds: Survival, assumes: str) -> Figure:
    alive, sure = odds.alive(creature), not odds.margin
    return Figure(
        f"{creature.name}'s odds",
        "rounds",
        "chance",
        tuple(range(len(alive))),
        (Series(safe(creature), alive, certain=sure), Series("standing", odds.standing(creature), certain=sure)),
        whole=True,
        method=odds.method,
        summary=f"{safe(creature)} after {len(odds.dead)}: {odds.said(alive[-1])}",
        assumes=assumes,
    )


def compared(title: str, curves: Sequence[Curve], assumes: str, standing: bool = False, baseline: str = "") -> Figure:
    """Each name is followed by where its curve ends."""
    series = []
    for name, creature, odds in curves:
        chances = odds.standing(creature) if standing else odds.alive(creature)
        note = odds.said(chances[-1]) + ("" if standing or safe(creature) == "alive" else f" {safe(creature)}")
        series.append(Series(name, chances, note, not odds.margin, strong=name == baseline))
    trials = [odds.trials for _, _, odds in curves if odds.trials]
    method = method_of(min(trials, default=0))
    return Figure(
        title,
        "rounds",
        "chance standing" if standing else "chance alive",
        tuple(range(len(series[0].chances))),
        tuple(series),
        whole=True,
        summary=f"The legend gives who is {'standing' if standing else 'alive'} after {len(curves[0][2].dead)} rounds",
        method=f"exact, but ~ is {method}" if 0 < len(trials) < len(curves) else method,
        assumes=assumes,
    )
