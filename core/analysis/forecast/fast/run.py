"""A forecast's fights, a few at a time."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from weakref import finalize

from core.analysis.forecast.fast.built import COMPILED, FightCounter, Loop
from core.analysis.forecast.fast.lineup import lessons_for, planned
from core.analysis.forecast.setup import MOST_ROUNDS, FightSetup
from core.analysis.forecast.tally import LOST, STEADY, UNDECIDED, Tally
from core.campaign.tactics import Tactics
from core.odds.transitions import Pausing

SLOWER = "Compline was installed without a C compiler, so its forecasts are much slower."
# For each figure in the window. Uncompiled, the full number would keep a laptop's fan going after every step.
TABLE_FIGHTS = 10_000 if COMPILED else STEADY
_MOST_AT_ONCE = 500 if COMPILED else 5


class Run:
    def __init__(self, setup: FightSetup, tactics: Tactics, seed: int) -> None:
        self._setup, self._tactics, self._seed, self._sheets = setup, tactics, seed, setup.sheets(tactics)
        self._counter = FightCounter(len(self._sheets), len(setup.party))
        self._take_up()

    def _take_up(self) -> None:
        self.lessons = lessons_for(self._setup, self._tactics, self._sheets)
        plan = planned(self._setup, self._tactics, self._seed, self._sheets, self.lessons)
        self.loop = Loop(plan)
        # The rule of a first move holds the whole table, and serves no other question.
        finalize(self, self.lessons.learner.drop, plan.first_rule)

    def until(self, fights: int) -> Pausing[Tally]:
        """Go on until so many have been fought in all."""
        while (left := fights - self._counter.fights) > 0:
            # The first fights are the slowest, since they have the most to learn.
            batch = min(_MOST_AT_ONCE, 10 + self._counter.fights // 8) * 16 // max(16, len(self._sheets)) or 1
            if self.lessons.learner.crowded:
                self._take_up()
            self._counter.count(self.loop, min(left, batch))
            yield
        return self._tally()

    def _tally(self) -> Tally:
        counter, living, party = self._counter, self._setup.living, len(self._setup.party)
        ends, deaths, rounds = [0] * (UNDECIDED + 1), [0] * (living + 1), [0] * (MOST_ROUNDS + 1)
        outcomes: dict[tuple[int, int], list[tuple[int, int]]] = defaultdict(list)
        for end, dead, length, count, first in counter.shapes():
            died = dead - (party - living)
            ends[end] += count
            deaths[died] += count
            rounds[length] += count
            outcomes[end, died].append((count, first))
        counts = {outcome: sum(count for count, _ in lengths) for outcome, lengths in outcomes.items()}
        longest = max(length for length, count in enumerate(rounds) if count)

        def by_round(counted: Sequence[int], longest: int = longest) -> tuple[tuple[int, ...], ...]:
            listed = list(counted)
            return tuple(
                tuple(accumulate(listed[start : start + longest])) for start in range(0, len(listed), MOST_ROUNDS)
            )

        dead_by_round = by_round(counter.died_in)
        return Tally(
            counter.fights,
            tuple(ends),
            wipe_outs=deaths[living],
            costly=sum(count for (end, died), count in counts.items() if died or end == LOST),
            bleed_outs=counter.bleed_outs,
            dead=tuple(one[-1] for one in dead_by_round),
            bled_out=tuple(counter.bled_out),
            injured=tuple(counter.injured),
            deaths=tuple(deaths),
            rounds=tuple(rounds),
            dead_by_round=dead_by_round,
            worst_by_round=by_round(counter.out_in),
            bled_by_round=by_round(counter.bled_in, MOST_ROUNDS),
            worst=tuple(counter.worst),
            typical=max(outcomes[max(counts, key=counts.__getitem__)])[1],
            a_defeat=min((first for (end, _), some in outcomes.items() if end == LOST for _, first in some), default=0),
            a_worst=tuple(counter.first_worst),
            failing=tuple(counter.failing),
        )
