"""The morale roll, and what the GM makes of it."""

from core.base.record import Names, Side
from core.base.refusal import Refusal
from core.campaign.actions.fight import under_way
from core.campaign.state import State
from core.combat.action import Action
from core.combat.morale import groups, rating
from core.combat.order import leave
from core.rules.play import Play


class CheckMorale(Action, frozen=True, tag="morale"):
    """Those who fail only waver: fleeing is a step of its own."""

    side: Side = "foes"

    def apply(self, state: State, play: Play) -> State:
        fight, wavering = under_way(state), []
        if not (rolling := groups(state, self.side)):
            raise Refusal(f"nobody standing among the {self.side} has a morale rating below 12.")
        play.label = f"The {self.side} check{'s' * (self.side == 'party')} morale"
        for group in rolling:
            name, limit = state.named(group), rating(group[0]) or 0
            total = play.roll(self.side, f"Morale of {name}: 2d6, holds on {limit} or less", (6, 6))
            holds = total <= limit
            play.tell(
                f"Morale of {name}: {total} against {limit}. It {'holds' if holds else 'breaks'}.",
                "plain" if holds else "good",
            )
            wavering += [] if holds else [one.id for one in group]
        due = tuple(side for side in fight.morale_due if side != self.side)
        return state.but(fight=fight.but(morale_due=due, wavering=tuple(dict.fromkeys([*fight.wavering, *wavering]))))


class Flee(Action, frozen=True, tag="flee"):
    targets: Names

    def apply(self, state: State, play: Play) -> State:
        under_way(state)
        fleeing = state.several(self.targets)
        for creature in fleeing:
            if creature.status != "up" or not creature.present:
                raise Refusal(f"{creature.name} is in no state to flee.")
            state = leave(state, creature.id).with_creature(creature.but(fled=True))
        play.headline(f"{state.named(fleeing)} flee{'s' * (len(fleeing) == 1)}")
        return state


class StandFirm(Action, frozen=True, tag="stand_firm"):
    """Overrule a failed check, or pass over one that is due."""

    def apply(self, state: State, play: Play) -> State:
        fight = under_way(state)
        if not fight.wavering and not fight.morale_due:
            raise Refusal("nobody's morale is in question.")
        play.headline("They fight on")
        return state.but(fight=fight.but(wavering=()) if fight.wavering else fight.but(morale_due=fight.morale_due[1:]))


MoraleAction = CheckMorale | Flee | StandFirm
