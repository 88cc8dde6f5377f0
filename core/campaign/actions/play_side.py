"""Having the policy play a whole side's turn."""

from collections.abc import Mapping
from itertools import count
from typing import Self

from core.base.record import Name
from core.base.refusal import Refusal
from core.campaign.actions.fight import under_way
from core.campaign.actions.policy import Policy
from core.campaign.actions.sequel import play_out
from core.campaign.state import State
from core.campaign.tactics import Tactics
from core.combat.action import Action
from core.combat.turns import pass_turn, skip_idle
from core.rules.play import Choice, ChoiceNeeded, Play


class ChoiceMidway(ChoiceNeeded):
    """It says which of the side's actions has stopped, and from what state, so that the answers can be priced."""

    def __init__(self, choice: Choice, state: State, action: Action, dice_before: int, scope: str) -> None:
        super().__init__(choice)
        self.state, self.action, self.dice_before, self.scope = state, action, dice_before, scope


class PlaySide(Action, frozen=True, tag="play_side"):
    """Each turn in the order, until it is the other side's or a new round's. The hidden only wait."""

    # Whether they keep to one target until it falls, and whether they strike the fallen.
    focus: bool = False
    finish_fallen: bool = False
    # The offers along the way that were taken, such as Heroic Saves.
    agreed: tuple[Name, ...] = ()

    def apply(self, state: State, play: Play) -> State:
        fight, first = under_way(state), state.active
        if not first:
            raise Refusal("everyone has acted. Begin the next round first.")
        tactics = Tactics(foes_focus=self.focus, party_focus=self.focus, finish_fallen=self.finish_fallen)
        policy, play.agreed = Policy(tactics, play), self.agreed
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
