"""Usage dice: stocking, rolling and setting them."""

from core.base.record import Name
from core.base.refusal import Refusal, unknown
from core.base.words import keyword, listed
from core.campaign.state import State
from core.combat.action import Action
from core.rules.play import Play
from core.rules.usage import Supply, UsageRule, die_size, presets


def with_new_supply(state: State, supply: Supply) -> State:
    if not supply.id:
        state, supply_id = state.new_id("u")
        supply = supply.but(id=supply_id)
    return state.but(supplies=(*state.supplies, state.settled_supply(supply)))


class Use(Action, frozen=True, tag="use"):
    target: Name

    def apply(self, state: State, play: Play) -> State:
        supply = state.supply(self.target)
        if not supply.die:
            raise Refusal(f"the usage die for {supply.name} is empty. Restock it first.")
        rule, owner = state.all_usage_rules[supply.rule], state.by_id(supply.owner)
        play.label = f"Use {supply.name}"
        label = f"{supply.name}: d{supply.die}" + (f", {rule.about}" if rule.about else "")
        face = play.roll(owner or "party", label, (supply.die,))
        die = rule.after(supply.die, face)
        if die == supply.die:
            play.tell(f"{supply.name}: rolled {face}, still d{die}.")
        elif die:
            worse = (die < supply.die) != rule.ends_past_d20
            way = "down" if die < supply.die else "up"
            play.tell(f"{supply.name}: rolled {face}, {way} to d{die}.", "hurt" if worse else "good")
        else:
            play.tell(f"{supply.name}: rolled {face}, and that was the last of it.", "grave")
        return state.with_supply(supply.but(die=die)).no_longer_due(supply.id)


class AddSupply(Action, frozen=True, tag="add_usage"):
    usage: Supply

    def apply(self, state: State, play: Play) -> State:
        play.label = f"Add {self.usage.name}"
        play.tell(f"New among the supplies: {self.usage.name}, {die_size(self.usage.die)}.")
        return with_new_supply(state, self.usage)


class SetSupply(Action, frozen=True, tag="set_usage"):
    target: Name
    usage: Supply

    def apply(self, state: State, play: Play) -> State:
        old = state.supply(self.target)
        new = state.settled_supply(self.usage.but(id=old.id))
        play.label = f"Edit {old.name}"
        play.tell(f"Set by hand: {new.name}, {die_size(new.die)}, {new.rule}.")
        return state.with_supply(new)


class Restock(Action, frozen=True, tag="restock"):
    target: Name

    def apply(self, state: State, play: Play) -> State:
        supply = state.supply(self.target)
        if not supply.full:
            raise Refusal(f"{supply.name} has no full size to go back to. Set its die instead.")
        play.label = f"Restock {supply.name}"
        play.tell(f"{supply.name}: restocked to d{supply.full}.", "good")
        return state.with_supply(supply.but(die=supply.full))


class RemoveSupply(Action, frozen=True, tag="remove_usage"):
    target: Name

    def apply(self, state: State, play: Play) -> State:
        supply = state.supply(self.target)
        play.label = f"Delete {supply.name}"
        play.tell(f"Gone from the supplies: {supply.name}.")
        return state.but(supplies=tuple(one for one in state.supplies if one.id != supply.id)).no_longer_due(supply.id)


class SetUsageRule(Action, frozen=True, tag="set_usage_rule"):
    """Add a rule or replace one. With no `rule`, the campaign's own is dropped."""

    name: Name
    rule: UsageRule | None = None

    def apply(self, state: State, play: Play) -> State:
        name = next((one for one in state.all_usage_rules if keyword(one) == keyword(self.name) != ""), self.name)
        if self.rule:
            play.headline(f"The usage rule {name} is set")
            return state.but(usage_rules=state.usage_rules | {name: self.rule})
        if name not in state.usage_rules:
            raise unknown("usage rule of this campaign's own called", name, state.usage_rules)
        if name not in presets() and (users := [supply.name for supply in state.supplies if supply.rule == name]):
            raise Refusal(f"the rule {name} is still used by {listed(users)}.")
        play.headline(f"The usage rule {name} is dropped")
        return state.but(usage_rules={one: rule for one, rule in state.usage_rules.items() if one != name})


SupplyAction = Use | AddSupply | SetSupply | Restock | RemoveSupply | SetUsageRule
