"""Having the policy play a whole side's turn."""

from collections.abc import Mapping
from itertools import count
from typing import Self

from core.base.record import Name
from core.base.refusal import Refusal
from core.campaign.actions.fight import Aftermath, under_way
from core.campaign.actions.morale import CheckMorale, Flee
from core.campaign.actions.policy import Policy
from core.campaign.actions.sequel import play_out
from core.campaign.state import State
from core.campaign.tactics import Tactics
from core.combat.action import Action
from core.combat.morale import groups
from core.combat.turns import pass_turn, skip_idle
from core.rules.play import Choice, ChoiceNeeded, Play


class ChoiceMidway(ChoiceNeeded):
    """It says which of the side's actions has stopped, and from what state, so that the answers can be priced."""

    def __init__(self, choice: Choice, state: State, action: Action, dice_before: int, scope: str) -> None:
        super().__init__(choice)
        self.state, self.action, self.dice_before, self.scope = state, action, dice_before, scope


class PlaySide(Action, frozen=True, tag="play_side"):
    """Each turn in the order, until it is the other side's or a new round's. The hidden only wait."""

    tactics: Tactics = Tactics()
    # The offers along the way that were taken, such as Heroic Saves.
    agreed: tuple[Name, ...] = ()

    def apply(self, state: State, play: Play) -> State:
        fight, first = under_way(state), state.active
        if not first:
            raise Refusal("everyone has acted. Begin the next round first.")
        policy, play.agreed = Policy(self.tactics, play), self.agreed
        if first.side == "foes" and self.tactics.morale:
            state = _morale_settled(state, play)
        for part in count(1):
            acting = state.active
            if not acting or acting.side != first.side or under_way(state).round != fight.round:
                break
            play.scope = f"{part} "
            play.next_part()
            if not acting.hidden and (action := policy.next_action(state)):
                dice_before = len(play.thrown)
                try:
                    state = play_out(action, state, play)
                except ChoiceNeeded as needed:
                    raise ChoiceMidway(needed.choice, state, action, dice_before, play.scope) from None
            else:
                state = pass_turn(state, under_way(state), play)
        play.label = "The party takes its turn" if first.side == "party" else "The foes take their turn"
        if not play.results:
            play.tell(f"{play.label}, with nothing to do.")
        return skip_idle(state, play)

    def with_answers(self, answers: Mapping[str, bool]) -> Self:
        return self.but(agreed=(*self.agreed, *(key for key, yes in answers.items() if yes)))


def _morale_settled(state: State, play: Play) -> State:
    """As in a forecast, a check that is due comes before their blows, and those who fail it flee."""
    if "foes" in under_way(state).morale_due and groups(state, "foes"):
        state = play_out(CheckMorale(), state, play)
    wavering = tuple(one.id for one in state.several(under_way(state).wavering) if one.side == "foes")
    return play_out(Flee(wavering), state, play) if wavering else state


class Tend(Action, frozen=True, tag="tend"):
    """After a fight: the cures, First Aid and staying down that a forecast assumes, and then a round."""

    stay_down: bool = True

    def apply(self, state: State, play: Play) -> State:
        policy = Policy(Tactics(stay_down=self.stay_down), play)
        for key in [one.id for one in state.on_side("party")]:
            play.next_part()
            if state.creature(key).status == "up" and (care := policy.care(state, state.creature(key))):
                state = care.apply(state, play)
            if not state.creature(key).dead and (stance := policy.stance(state, state.creature(key))):
                state = stance.apply(state, play)
        play.next_part()
        state = Aftermath().apply(state, play)
        play.label = "The wounded are tended"
        return state
