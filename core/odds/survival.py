"""A creature's chances round by round: exact where that is affordable, and simulated where it is not.

Both forms are generators that pause often, so that a caller can drop them when the question changes.
"""

from collections.abc import Iterator
from contextlib import suppress

from core.dice.outcomes import TooBig
from core.odds.case import Survival, SurvivalCase
from core.odds.effort import BUDGET, WorkBudget
from core.odds.simulation import simulated
from core.odds.solver import GenericSolver, Solver
from core.odds.transitions import TransitionCache

# The most chance that may be dropped, in all, as too unlikely to follow.
ALLOWANCE = 5e-7
# Pauses of the exact form after which a rough estimate is worth showing meanwhile.
_PATIENCE = 100


def _solvers(case: SurvivalCase, transitions: TransitionCache) -> list[Solver]:
    living = {one: chance for one, chance in case.starts.items() if not one.dead}
    if not living:
        return []
    own: list[Solver] = []
    # A perilous roll is the track's rule, of which a system's own solver knows nothing.
    if case.solvers and not any(swing.perilous for swing in case.threat.swings):
        own = case.solvers(living, case.threat, case.rounds, transitions)
    return own or [GenericSolver(living, case.threat, case.rounds, transitions)]


def exactly(case: SurvivalCase, budget: float = BUDGET) -> Iterator[Survival | None]:
    """Pauses with None, and then gives the answer. Raises TooBig once the budget is spent."""
    solvers = _solvers(case, TransitionCache(case.book, WorkBudget(budget)))
    gone = sum(chance for one, chance in case.starts.items() if one.dead)
    dead, down, worst, dropped = [], [], [], 0.0
    steps = case.rounds * len(solvers) * (len(case.threat.swings) + 1)
    for _ in range(case.rounds):
        for solver in solvers:
            for swing in (*case.threat.swings, None):
                allowance, steps = (ALLOWANCE - dropped) / steps, steps - 1
                yield from solver.strike(swing, allowance) if swing else solver.end_turn(allowance)
                dropped = sum(one.dropped for one in solvers)
        # Rounding must not make a certainty of what is only very likely.
        most = 1 - 1e-11 * any(solver.any_safe() for solver in solvers)
        dead.append(min(most, gone + sum((solver.dead for solver in solvers), 0.0)))
        down.append(min(1.0, sum((solver.down() for solver in solvers), 0.0)))
        worst.append(min(most, dead[-1] + sum(solver.at_worst() for solver in solvers)))
    yield Survival(tuple(dead), tuple(down), tuple(worst), dropped=dropped)


def answers(case: SurvivalCase, budget: float = BUDGET) -> Iterator[Survival | None]:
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


def survival(case: SurvivalCase, budget: float = BUDGET) -> Survival:
    """The last and best answer, for a caller that can wait."""
    with suppress(TooBig):
        return next(filter(None, exactly(case, budget)))
    return list(filter(None, simulated(case)))[-1]
