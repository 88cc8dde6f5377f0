"""Starting a fight, stepping through it, and ending it."""

from core.actions.action import Action, OnCreature
from core.actions.roster import without
from core.combat.turns import begin_round, pass_turn
from core.play import Play
from core.refusal import Refusal
from core.state import Fight, State, Title
from core.words import counted


def _fight(state: State) -> Fight:
    if not state.fight:
        raise Refusal("no fight is under way.")
    return state.fight


class StartFight(Action, frozen=True, tag="start_fight"):
    title: Title = ""

    def apply(self, state: State, play: Play) -> State:
        if state.fight:
            raise Refusal("a fight is already under way.")
        if all(creature.dead or not creature.present for creature in state.creatures):
            raise Refusal("nobody is here to fight. Add a character or some foes first.")
        play.headline(f"A fight begins: {self.title}" if self.title else "A fight begins")
        return begin_round(state, Fight(self.title), play)


class NameFight(Action, frozen=True, tag="name_fight"):
    title: Title

    def apply(self, state: State, play: Play) -> State:
        play.headline(f"The fight is named {self.title}" if self.title else "The fight's name is cleared")
        return state.but(fight=_fight(state).but(title=self.title))


class NextTurn(Action, frozen=True, tag="next_turn"):
    def apply(self, state: State, play: Play) -> State:
        fight = _fight(state)
        active = state.by_id(fight.active)
        play.headline(f"{active.name}'s turn ends" if active else "The round ends")
        return pass_turn(state, fight, play)


class EndTurn(OnCreature, frozen=True, tag="end_turn"):
    """One creature's end of turn, apart from any turn order."""

    def apply(self, state: State, play: Play) -> State:
        target = state.creature(self.target)
        play.headline(f"{target.name}'s turn ends")
        return state.with_creature(target.end_turn(play))


class EndFight(Action, frozen=True, tag="end_fight"):
    """The foes leave the table. The party keeps its wounds."""

    def apply(self, state: State, play: Play) -> State:
        play.label = "The fight ends"
        play.tell(f"The fight ends after {counted(_fight(state).round, 'round')}.")
        for foe in state.on_side("foes"):
            state = without(state, foe)
        if at_risk := state.at_risk():
            play.tell(f"{at_risk}.", "hurt")
        return state.but(fight=None)


FightAction = StartFight | NameFight | NextTurn | EndTurn | EndFight
