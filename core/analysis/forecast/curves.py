"""A forecast's deaths, round by round, as a chart."""

from collections.abc import Sequence

from core.analysis.forecast.setup import FightSetup
from core.analysis.forecast.tally import LOST, Tally
from core.base.words import small_percent
from core.odds.case import method_of
from core.odds.figure import Figure, Series
from core.rules.creature import Creature


def dying_by_round(title: str, setup: FightSetup, tally: Tally, ids: Sequence[str] = (), quiet: bool = False) -> Figure:
    """For those named, or else the living party. The last point is the figure on the card.

    When `quiet`, those of the party whose risk is under 1% are left out, unless that is all of them.
    """
    everyone = [*setup.party, *(group.creature for group in setup.foes)]
    places = [place for place, one in enumerate(everyone) if one.id in ids]
    places = places or [place for place, one in enumerate(setup.party) if not one.dead]
    at_risk = [place for place in places if quiet and 100 * tally.risk(place, everyone[place]) >= tally.fights]
    places = at_risk or places
    curves = [_by_round(setup, tally, place, everyone[place]) for place in places]
    # Until nearly all that will happen has happened. The rest is in the last point.
    drawn = max(
        3,
        *(
            sum(100 * (curve[-1] - count) > max(tally.fights // 4, 2 * curve[-1]) for count in curve) + 1
            for curve in curves
        ),
    )
    series = []
    for place, curve in zip(places, curves, strict=True):
        one = everyone[place]
        end = tally.risk(place, one) if place < len(setup.party) else curve[-1]
        counts = (tally.fights * one.at_worst(), *(curve[min(at, len(curve) - 1)] for at in range(drawn)), end)
        chances = tuple(count / tally.fights for count in counts)
        series.append(
            Series(one.name, chances, f"{one.risk_named()} {small_percent(end / tally.fights)}", certain=False)
        )
    first = setup.first_round - 1 if setup.contested else 0
    return Figure(
        title,
        "round",
        " or ".join(dict.fromkeys(everyone[place].risk_named() for place in places)),
        tuple(range(first, first + drawn + 2)),
        tuple(series),
        method=method_of(tally.fights),
        summary=f"Defeat {tally.chance(tally.ends[LOST])}" if setup.contested else "With what care the party can give",
        ends=("now", "after" if setup.contested else "end"),
        least_top=0.05,
    )


def _by_round(setup: FightSetup, tally: Tally, place: int, creature: Creature) -> Sequence[int]:
    in_fight = (tally.worst_by_round if creature.stops_short_of_death() else tally.dead_by_round)[place]
    if setup.contested or place >= len(setup.party):
        return in_fight
    return [min(tally.fights, in_fight[-1] + count) for count in tally.bled_by_round[place]]
