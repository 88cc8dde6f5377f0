"""Exactly what an action may do to one creature, and what its next end of turn may add."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Self, cast

from msgspec import field

from core.analysis.forecast.setup import FirstMove
from core.base.record import Record
from core.base.words import percent
from core.campaign.actions.registry import AnyAction
from core.campaign.state import State
from core.combat.action import Action
from core.dice.outcomes import TooBig, every_outcome
from core.dice.roll import Entry, Source
from core.dice.sources import ResumedDice
from core.odds.case import Survival, method_of
from core.odds.effort import BUDGET, RUN, WorkBudget
from core.odds.keys import for_odds
from core.odds.severity import SEVERITIES, Severity
from core.odds.simulation import CountedDice
from core.odds.survival import answers
from core.odds.threat import Threat
from core.odds.transitions import Pausing
from core.rules.creature import Creature
from core.rules.play import Choice, Rehearsal
from core.systems.registry import AnyCreature, survival_case, system_of

_TRIALS = 2500


class ActionOdds(Record, frozen=True, tag="action_odds"):
    # The worst that the action itself does, mildest first.
    severities: dict[Severity, float]
    # 0 when they are exact.
    trials: int = 0
    # After one end of turn with no more blows. It comes later than the rest.
    next_turn: Survival | None = None

    @property
    def method(self) -> str:
        return method_of(self.trials)

    def said(self, severity: Severity) -> str:
        return percent(self.severities.get(severity, 0.0), exact=not self.trials)


class _Decided(Rehearsal):
    def ask(self, choice: Choice) -> bool:
        """An offer that has not been answered is declined."""
        return bool(self.answers and self.answers.get(choice.key))


class ActionOddsQuery(Record, frozen=True, tag="action_odds"):
    state: State
    action: AnyAction
    who: str
    with_next_turn: bool = False
    # For an action that is under way.
    rolled: tuple[Entry, ...] = ()
    decided: dict[str, bool] = field(default_factory=dict)

    @classmethod
    def of(cls, action: Action, target: Creature, state: State) -> Self:
        """It holds only the target, so that it stays the same question when something else changes."""
        small = State(
            rules=state.rules,
            tables=state.tables,
            house_rules=state.house_rules,
            creatures=(cast(AnyCreature, target),),
        )
        return cls(small, cast(AnyAction, action), target.id)

    @classmethod
    def about(cls, move: FirstMove, target: Creature, state: State) -> Self:
        present = tuple(one for one in state.creatures if one.present)
        return cls(
            State(
                rules=state.rules,
                tables=state.tables,
                house_rules=state.house_rules,
                abreast=state.width,
                creatures=present,
            ),
            move.action,
            target.id,
            True,
            move.rolled,
            move.decided,
        )

    def _play(self, dice: Source) -> Creature:
        play = _Decided(self.state.book, ResumedDice(self.rolled, dice), self.decided)
        return self.action.apply(self.state, play).creature(self.who)

    def _outcomes(self) -> Pausing[tuple[dict[Creature, float], int]]:
        found: dict[Creature, float] = defaultdict(float)
        run = RUN * (3 + len(self.state.creatures) // 8)
        try:
            effort = WorkBudget(BUDGET / 4)
            for after, chance in every_outcome(self._play):
                found[after] += chance
                if effort.spend(run):
                    yield
        except TooBig:
            dice, sampled = CountedDice(), list[Creature]()
            while len(sampled) < _TRIALS and dice.work + run * len(sampled) < BUDGET / 2:
                sampled.append(self._play(dice))
                yield
            found.clear()
            for after in sampled:
                found[after] += 1 / len(sampled)
            return found, len(sampled)
        return found, 0

    def answers(self) -> Iterator[ActionOdds | None]:
        before, (outcomes, trials) = self.state.creature(self.who), (yield from self._outcomes())
        severities: dict[Severity, float] = dict.fromkeys(SEVERITIES, 0.0)
        starts: dict[Creature, float] = defaultdict(float)
        for after, chance in outcomes.items():
            severities[system_of(before).severity(before, after)] += chance
            starts[for_odds(after)] += chance
        found = ActionOdds({severity: min(1.0, chance) for severity, chance in severities.items() if chance}, trials)
        yield found
        if not self.with_next_turn:
            return
        for odds in answers(survival_case(starts, self.state.book, Threat(()), 1)):
            if odds and trials:
                odds = odds.but(trials=round(1 / (1 / trials + 1 / odds.trials)) or 1 if odds.trials else trials)
            yield found.but(next_turn=odds) if odds else None
