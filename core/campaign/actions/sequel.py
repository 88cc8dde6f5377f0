"""What follows from any action at all: turns are used up, grips loosen, and morale falls due."""

from core.campaign.state import State
from core.combat.action import Action
from core.combat.morale import watch_morale
from core.combat.tabletop import WHOLE_TURN
from core.combat.turns import loosen_grips
from core.rules.play import Play


def play_out(action: Action, state: State, play: Play) -> State:
    after = action.apply(state, play)
    if (fight := after.fight) and state.fight:
        used = {
            key: fight.spent.get(key, 0) + count for key, count in action.spends(state).items() if key in fight.waiting
        }
        if used:
            after = after.but(
                fight=fight.but(spent=fight.spent | {key: min(count, WHOLE_TURN) for key, count in used.items()})
            )
    return watch_morale(state, loosen_grips(after, play), play)
