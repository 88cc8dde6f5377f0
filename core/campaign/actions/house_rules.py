"""Adding, changing and dropping a death rule of the GM's own."""

from msgspec import field

from core.base.record import Name
from core.base.refusal import Refusal, unknown
from core.base.words import fold, keyword, stopped
from core.campaign.actions.campaign import resettled
from core.campaign.actions.roster import Edit
from core.campaign.state import State
from core.combat.action import Action
from core.rules.play import Play, Rehearsal
from core.rules.tables import BUILT_IN, Table
from core.systems.registry import OWN_RULE, OwnRule, OwnRuleCreature


def tables_of_others(state: State, name: str) -> set[str]:
    """As keywords: the names of the tables that something besides this rule may read."""
    shared = {one for key, rule in state.house_rules.items() if key != name for one in rule.tables_read}
    own = state.house_rules[name].tables_read if name in state.house_rules else frozenset()
    return {*BUILT_IN, *shared, *map(keyword, state.book.damage_types()), *(set(map(keyword, state.tables)) - own)}


class SetHouseRule(Action, frozen=True, tag="set_house_rule"):
    """Add a rule or replace one, with the tables that it reads. With no `rule`, it is dropped."""

    name: Name
    rule: OwnRule | None = None
    tables: dict[str, Table] = field(default_factory=dict)
    # Whether it becomes the campaign's game, and the rule of all the party.
    for_the_party: bool = False

    def apply(self, state: State, play: Play) -> State:
        old, others = state.house_rules.get(self.name), tables_of_others(state, self.name)
        if not (rule := self.rule or old):
            raise unknown("house rule", self.name, state.house_rules)
        tables = {fold(name): rows for name, rows in self.tables.items()}
        for name, rows in tables.items():
            if keyword(name) in others and state.tables.get(name) != rows:
                raise Refusal(f"the campaign has another table called {name}. Give this rule's a different name.")
        # A table that only the old rule read would otherwise turn into a damage type.
        stale = (old.tables_read if old else frozenset()) - (self.rule.tables_read if self.rule else set()) - others
        kept = {name: rows for name, rows in state.tables.items() if keyword(name) not in stale}
        rules = {name: one for name, one in (state.house_rules | {self.name: self.rule}).items() if one}
        title = (rule.title or self.name)[:100]
        play.headline(f"The house rule {title} is {'dropped' if not self.rule else 'changed' if old else 'added'}")
        after = state.but(house_rules=rules, tables=kept | tables)
        if not self.rule:
            return self._without_it(after, title)
        after.check_rules()
        after = resettled(after, play)
        return self._for_all(after, title, play) if self.for_the_party else after

    def _without_it(self, state: State, title: str) -> State:
        def uses(one: object) -> bool:
            return isinstance(one, OwnRuleCreature) and one.rule == self.name

        if users := list(filter(uses, state.creatures)):
            raise Refusal(f"{title} is still on the sheet of {state.named(users)}. Give them another rule first.")
        known = {kind: one for kind, one in state.known_foes.items() if not uses(one.creature)}
        return state.but(known_foes=known, game="" if state.game == OWN_RULE and not state.house_rules else state.game)

    def _for_all(self, state: State, title: str, play: Play) -> State:
        party = [one for one in state.creatures if one.side == "party" and not one.dead and not one.retired]
        for one in (one for one in party if one.max_hp):
            state = Edit(one.id, {"harm": OWN_RULE, "rule": self.name}).apply(state, Rehearsal.without_dice(state.book))
        play.tell(f"The party plays by {stopped(title)}")
        if left := [one for one in party if not one.max_hp]:
            play.tell(f"That leaves out {state.named(left)}, until they are given hit points.", "hurt")
        return state.but(game=OWN_RULE)
