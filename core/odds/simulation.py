"""Survival by trial, through the plain rules, for a question that is too big to be exact."""

from collections.abc import Iterator
from itertools import accumulate
from math import inf
from random import Random

from core.dice.roll import Entry, Roll
from core.dice.sources import RandomDice
from core.odds.case import Survival, SurvivalCase
from core.odds.effort import BUDGET, WorkBudget
from core.odds.keys import for_odds
from core.odds.transitions import Rule
from core.rules.end_of_turn import end_turn
from core.rules.play import Rehearsal

# An estimate is given at each of these counts of trials, or sooner if a like share of the budget has gone.
STAGES = (400, 2000, 10_000)


class CountedDice(RandomDice):
    """The same dice for the same question, with a count of the work that they have caused."""

    def __init__(self) -> None:
        super().__init__(seed=0)
        self.work = 0.0

    def throw(self, roll: Roll) -> Entry:
        self.work += 10 + len(roll.dice) / 4
        return super().throw(roll)


def simulated(case: SurvivalCase, own_turn: Rule | None = None) -> Iterator[Survival | None]:
    """Sharper and sharper estimates, with None for a pause. `own_turn` is what is done before each end of turn."""
    dice, effort, choose = CountedDice(), WorkBudget(inf), Random(1).choices
    play, threat = Rehearsal(case.book, dice), case.threat
    starts, weights = [for_odds(one) for one in case.starts], list(accumulate(case.starts.values()))
    dead, down, worst = ([0] * case.rounds for _ in range(3))
    trials = 0
    for stage in STAGES:
        goal = trials + 1
        while trials < goal or (trials < stage and effort.spent < BUDGET * stage / STAGES[-1]):
            (body,) = choose(starts, cum_weights=weights)
            for index in range(case.rounds):
                if not body.dead:
                    for swing in threat.swings:
                        # Most swings go at someone else, which needs no look at the target.
                        draw = dice.random()
                        if (
                            draw < swing.chance
                            and not body.dead
                            and draw < threat.chance_to_land(swing, body, case.book)
                        ):
                            body = swing.land(body, play)
                    body = own_turn(body, play) if own_turn and not body.dead else body
                    body = end_turn(body, play)
                    dice.work += 3 + len(threat.swings) / 4
                dead[index] += body.dead
                down[index] += body.status == "down"
                worst[index] += body.at_worst()
                work, dice.work = dice.work + 0.5, 0
                if effort.spend(work):
                    yield None
            trials += 1
        shares = [tuple(count / trials for count in counts) for counts in (dead, down, worst)]
        yield Survival(shares[0], shares[1], shares[2], trials)
