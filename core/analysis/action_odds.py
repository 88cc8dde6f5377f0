"""The price of a decision: what an action may do to one creature, and its odds from there on."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Self, cast

from msgspec import field

from core.analysis.assumed_threat import threat_to
from core.base.record import Record
from core.base.words import percent
from core.campaign.actions.registry import AnyAction
from core.campaign.assumption import SOON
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


class ActionOdds(Record, frozen=True, tag="outlook"):
    # The worst that the action itself does, mildest first.
    fates: dict[Severity, float]
    # Of the fates; 0 when they are exact.
    trials: int = 0
    # After one end of turn with no more blows, and then under the threat. They come later than the fates.
    next_turn: Survival | None = None
    soon: Survival | None = None

    @property
    def method(self) -> str:
        return method_of(self.trials)

    def said(self, fate: Severity) -> str:
        return percent(self.fates.get(fate, 0.0), exact=not self.trials)


class _Decided(Rehearsal):
    def ask(self, choice: Choice) -> bool:
        """An offer that has not been answered is declined."""
        return bool(self.answers and self.answers.get(choice.key))


class ActionOddsQuery(Record, frozen=True, tag="prospect"):
    state: State
    action: AnyAction
    who: str
    # With none, only the fates are wanted.
    threat: Threat | None
    # For an action that is under way.
    rolled: tuple[Entry, ...] = ()
    decided: dict[str, bool] = field(default_factory=dict)

    @classmethod
    def of(cls, action: Action, target: Creature, state: State, *others: Creature) -> Self:
        """It holds only those concerned, so that it stays the same question when something else changes."""
        concerned = cast(tuple[AnyCreature, ...], tuple({one.id: one for one in (target, *others)}.values()))
        small = State(rules=state.rules, tables=state.tables, creatures=concerned)
        return cls(small, cast(AnyAction, action), target.id, threat_to(target, state))

    def _play(self, dice: Source) -> Creature:
        play = _Decided(self.state.book, ResumedDice(self.rolled, dice), self.decided)
        return self.action.apply(self.state, play).creature(self.who)

    def _outcomes(self) -> Pausing[tuple[dict[Creature, float], int]]:
        found: dict[Creature, float] = defaultdict(float)
        run = RUN * (2 + len(self.state.creatures))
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
        fates: dict[Severity, float] = dict.fromkeys(SEVERITIES, 0.0)
        starts: dict[Creature, float] = defaultdict(float)
        for after, chance in outcomes.items():
            fates[system_of(before).severity(before, after)] += chance
            starts[for_odds(after)] += chance
        outlook = ActionOdds({fate: min(1.0, chance) for fate, chance in fates.items() if chance}, trials)
        yield outlook
        if not self.threat:
            return
        for key, threat, rounds in (("next_turn", Threat(()), 1), ("soon", self.threat, SOON)):
            for odds in answers(survival_case(starts, self.state.book, threat, rounds)):
                if odds and trials:
                    odds = odds.but(trials=round(1 / (1 / trials + 1 / odds.trials)) or 1 if odds.trials else trials)
                outlook = outlook.but(**{key: odds}) if odds else outlook
                yield outlook if odds and key == "soon" else None
