"""A creature's chances round by round: exact where that is affordable, and simulated where it is not.

Both forms are generators that pause often, so that a caller can drop them when the question changes.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from core.creature import Creature
from core.dice.every import TooBig
from core.harm.death_tokens.bearer import TokenBearer
from core.odds.case import Case, Survival
from core.odds.effort import BUDGET, Effort
from core.odds.leads import Leads
from core.odds.simulation import simulated
from core.odds.spread import Numbered, Spread

# The most chance that may be dropped, in all, as too unlikely to follow.
ALLOWANCE = 5e-7
# Pauses of the exact form after which a rough estimate is worth showing meanwhile.
_PATIENCE = 100


def _spreads(case: Case, leads: Leads) -> list[Spread]:
    living = {one: chance for one, chance in case.starts.items() if not one.dead}
    if not living:
        return []
    if not isinstance(next(iter(living)), TokenBearer) or any(swing.perilous for swing in case.threat.swings):
        return [Numbered(living, case.threat, case.rounds, leads)]
    from core.odds.beads import Beads  # NumPy is slow to load, and the other systems do without it

    sheets: dict[Creature, dict[Creature, float]] = defaultdict(dict)
    for one, chance in living.items():
        sheets[Beads.sheet_of(one)][one] = chance
    return [Beads(starts, case.threat, case.rounds, leads) for starts in sheets.values()]


def exactly(case: Case, budget: float = BUDGET) -> Iterator[Survival | None]:
    """Pauses with None, and then gives the answer. Raises TooBig once the budget is spent."""
    spreads = _spreads(case, Leads(case.book, Effort(budget)))
    gone = sum(chance for one, chance in case.starts.items() if one.dead)
    dead, down, worst, dropped = [], [], [], 0.0
    steps = case.rounds * len(spreads) * (len(case.threat.swings) + 1)
    for _ in range(case.rounds):
        for spread in spreads:
            for swing in (*case.threat.swings, None):
                allowance, steps = (ALLOWANCE - dropped) / steps, steps - 1
                yield from spread.strike(swing, allowance) if swing else spread.end_turn(allowance)
                dropped = sum(one.dropped for one in spreads)
        # Rounding must not make a certainty of what is only very likely.
        most = 1 - 1e-11 * any(spread.any_safe() for spread in spreads)
        dead.append(min(most, gone + sum((spread.dead for spread in spreads), 0.0)))
        down.append(min(1.0, sum((spread.down() for spread in spreads), 0.0)))
        worst.append(min(most, dead[-1] + sum(spread.at_worst() for spread in spreads)))
    yield Survival(tuple(dead), tuple(down), tuple(worst), dropped=dropped)


def answers(case: Case, budget: float = BUDGET) -> Iterator[Survival | None]:
    """Each answer is better than the last, and None is a pause."""
    estimates = simulated(case)
    with suppress(TooBig):
        for pauses, answer in enumerate(exactly(case, budget)):
            yield answer
            if answer:
                return
            if pauses == _PATIENCE:
                for estimate in estimates:
                    yield estimate
                    if estimate:
                        break
    yield from estimates


def survival(case: Case, budget: float = BUDGET) -> Survival:
    """The last and best answer, for a caller that can wait."""
    with suppress(TooBig):
        return next(filter(None, exactly(case, budget)))
    return list(filter(None, simulated(case)))[-1]
