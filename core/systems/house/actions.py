"""Taking one of a house rule's own actions."""

from typing import ClassVar

from core.base.matching import one_of
from core.base.record import Modifier, Name
from core.base.refusal import Refusal
from core.combat.action import OnCreature
from core.combat.names import creature_then
from core.combat.tabletop import WHOLE_TURN, AnyTabletop, Tabletop
from core.combat.verb import PreviewedAction, Verb
from core.rules.creature import Creature
from core.rules.play import Play
from core.systems.house.creature import HouseCreature
from core.systems.house.language import read_term
from core.systems.house.wording import said_term


class HouseAction(OnCreature, frozen=True, tag="house"):
    PRICED: ClassVar[bool] = True

    name: Name
    skill: Modifier = 0
    # Whose turn it takes, if anybody's.
    by: Name | None = None

    def apply(self, state: AnyTabletop, play: Play) -> AnyTabletop:
        body = self.living(state, HouseCreature)
        action, helper = body.action_called(self.name, play.book), state.creature(self.by) if self.by else None
        if action not in body.open_actions(play.book, self.skill):
            raise Refusal(f"{action.name} is not open to {body.name}: it needs {said_term(read_term(action.when))}.")
        if helper and action.by == "ally" and (helper is body or helper.helpless()):
            raise Refusal(f"{action.name} takes an ally who can act, and {helper.name} is not one.")
        play.headline(
            f"{action.name} for {body.name}" + (f", by {helper.name}" if helper and helper is not body else "")
        )
        return state.with_creature(body.after_action(action, self.skill, play, helper))

    def spends(self, state: Tabletop) -> dict[str, int]:
        return {state.creature(self.by).id: WHOLE_TURN} if self.by else {}


def likely_helper(state: Tabletop, patient: Creature) -> Creature | None:
    """Whoever is acting, if they can help; and otherwise the most skilled."""
    able = [one for one in state.standing(patient.side) if one.id != patient.id]
    return max(able, key=lambda one: (one is state.active, one.first_aid or 0), default=None)


def as_offered(state: Tabletop, body: HouseCreature, name: str) -> HouseAction:
    """With the helper and the skill that the sheets suggest."""
    helper = likely_helper(state, body) if body.action_called(name, state.book).by == "ally" else None
    return HouseAction(body.id, name, (helper.first_aid or 0) if helper else 0, helper.id if helper else None)


def _read(state: Tabletop, text: str, skill: str | None) -> PreviewedAction:
    target, typed = creature_then(text, state)
    body = OnCreature(target.id).creature(state, HouseCreature)
    name = one_of(typed, {one.name: one.name for one in body.rule_in(state.book).actions}, "action")
    action = as_offered(state, body, name)
    action = action.but(skill=int(skill)) if skill else action
    by = f", by {state.creature(action.by).name}" if action.by else ""
    return action, f"{name} for {body.name}{by}, at skill {action.skill}"


HOUSE_VERBS = (
    Verb("do", "WHO ACTION [SKILL]", "An action of their house rule", r"(\S+\s.+?)(?:\s+([-+]?[0-9]{1,2}))?", _read),
)
