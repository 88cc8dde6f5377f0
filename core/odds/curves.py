"""Survival odds as charts."""

from collections.abc import Sequence

from core.odds.case import Survival, method_of
from core.odds.figure import Figure, Series
from core.rules.creature import Creature

# A name for the legend, the creature as it is now, and its odds.
Curve = tuple[str, Creature, Survival]


def safe(creature: Creature) -> str:
    return "in action" if creature.stops_short_of_death() else "alive"


def dying(title: str, curves: Sequence[Curve], assumes: str) -> Figure:
    """The chance of each one's worst end. One alone also has the chance of being down or worse."""
    series = []
    for name, creature, odds in curves:
        chances = tuple(round(1 - chance, 12) for chance in odds.alive(creature))
        series.append(Series(name, chances, f"{creature.risk_named()} {odds.said(chances[-1])}", not odds.margin))
        if len(curves) == 1:
            down = tuple(round(1 - chance, 12) for chance in odds.standing(creature))
            series.append(Series("down or worse", down, odds.said(down[-1]), not odds.margin))
    rounds = len(curves[0][2].dead)
    return Figure(
        title,
        "rounds",
        "dies",
        tuple(range(rounds + 1)),
        tuple(series),
        method=_method(curves),
        summary=f"After {rounds} rounds",
        assumes=assumes,
        least_top=0.05,
    )


def _method(curves: Sequence[Curve]) -> str:
    trials = [odds.trials for _, _, odds in curves if odds.trials]
    method = method_of(min(trials, default=0))
    return f"exact, but ~ is {method}" if 0 < len(trials) < len(curves) else method


def compared(title: str, curves: Sequence[Curve], assumes: str, standing: bool = False, baseline: str = "") -> Figure:
    """Each name is followed by where its curve ends."""
    series = []
    for name, creature, odds in curves:
        chances = odds.standing(creature) if standing else odds.alive(creature)
        note = odds.said(chances[-1]) + ("" if standing or safe(creature) == "alive" else f" {safe(creature)}")
        series.append(Series(name, chances, note, not odds.margin, strong=name == baseline))
    return Figure(
        title,
        "rounds",
        "chance standing" if standing else "chance alive",
        tuple(range(len(series[0].chances))),
        tuple(series),
        whole=True,
        summary=f"The legend gives who is {'standing' if standing else 'alive'} after {len(curves[0][2].dead)} rounds",
        method=_method(curves),
        assumes=assumes,
    )
