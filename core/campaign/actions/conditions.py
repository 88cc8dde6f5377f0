"""Conditions put on and taken off by hand, and temporary hit points."""

from core.base.record import Name
from core.base.refusal import Refusal, unknown
from core.base.words import capital, fold
from core.campaign.actions.many import OnMany
from core.campaign.state import State
from core.combat.action import OnCreature
from core.dice.notation import Notation, check_amount
from core.rules.condition import Condition, effect_name
from core.rules.condition_rules import end_conditions, with_condition
from core.rules.creature import Creature
from core.rules.hits import with_temp_hp
from core.rules.play import Play


class EndCondition(OnCreature, frozen=True, tag="end_condition"):
    name: Name

    def apply(self, state: State, play: Play) -> State:
        target = state.creature(self.target)
        ended = end_conditions(target, lambda condition: fold(condition.name) == fold(self.name), play)
        if ended == target:
            raise unknown(f"condition on {target.name} called", self.name, [one.name for one in target.conditions])
        play.label = f"End {target.name}'s {self.name}"
        return state.with_creature(ended)


def _anchor_of(condition: Condition, state: State) -> Creature | None:
    """The creature on whose turn it is counted, if one is named."""
    return state.creature(condition.on) if condition.on else None


def _tell_numbers(condition: Condition, play: Play) -> None:
    if not condition.is_plain and condition.effects():
        play.tell(f"{capital(', '.join(condition.effects()))}.")


def _laid_on(target: Creature, condition: Condition, state: State) -> State:
    anchor = _anchor_of(condition, state)
    if anchor and anchor.id != target.id and not condition.rounds:
        raise Refusal(f"give the rounds that are to be counted on {anchor.name}'s turn.")
    holder = state.creature(condition.held_by).id if condition.held_by else None
    tied = condition.but(on=anchor.id if anchor and anchor.id != target.id else None, held_by=holder)
    return state.with_creature(with_condition(target, tied))


class AddCondition(OnCreature, frozen=True, tag="condition"):
    """The GM's word overrules any immunity."""

    condition: Condition

    def apply(self, state: State, play: Play) -> State:
        target, anchor = self.living(state, Creature), _anchor_of(self.condition, state)
        counted_on = f", counted on {anchor.name}'s turn" if anchor and anchor is not target else ""
        play.headline(f"{target.name}: {self.condition}{counted_on}")
        _tell_numbers(self.condition, play)
        return _laid_on(target, self.condition, state)


class AddConditions(OnMany, frozen=True, tag="condition_all"):
    condition: Condition

    def apply(self, state: State, play: Play) -> State:
        targets = self.living(state)
        play.headline(f"{state.named(targets)}: {self.condition}")
        _tell_numbers(self.condition, play)
        for target in targets:
            state = _laid_on(target, self.condition, state)
        return state


class EndConditions(OnMany, frozen=True, tag="end_condition_all"):
    name: Name

    def apply(self, state: State, play: Play) -> State:
        def ends(condition: Condition) -> bool:
            return effect_name(condition.name) == effect_name(self.name)

        targets = self.living(state)
        if not (bearers := [one for one in targets if any(map(ends, one.conditions))]):
            raise Refusal(f"{state.named(targets)}: nobody there is {self.name}.")
        play.headline(f"{capital(self.name)} ends for {state.named(bearers)}", "good")
        for bearer in bearers:
            state = state.with_creature(bearer.but(conditions=tuple(one for one in bearer.conditions if not ends(one))))
        return state


class SetTempHp(OnMany, frozen=True, tag="temp_hp"):
    """They replace any that the targets have."""

    amount: Notation

    def __post_init__(self) -> None:
        check_amount(self.amount, "temporary hit points")

    def apply(self, state: State, play: Play) -> State:
        targets = self.living(state)
        play.label = f"Temporary hit points for {state.named(targets)}"
        amount = play.amount(targets[0].side, "Temporary hit points", self.amount)
        for target in targets:
            state = state.with_creature(with_temp_hp(target, amount, play))
        return state


ConditionAction = AddCondition | AddConditions | EndCondition | EndConditions | SetTempHp
