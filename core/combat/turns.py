"""Whose turn it is."""

from core.creature import Creature
from core.play import Play
from core.record import Side
from core.state import Fight, State


def other(side: Side) -> Side:
    return "foes" if side == "party" else "party"


def turn_order(state: State, first: Side) -> list[Creature]:
    return [*state.on_side(first), *state.on_side(other(first))]


def presumed_attacker(state: State, target: Creature) -> Creature | None:
    """Damage that comes with no name on it is the doing of whoever's turn it is, if that could be so."""
    active = state.by_id(state.fight.active) if state.fight else None
    return active if active and active.side != target.side and active.status == "up" else None


def begin_round(state: State, fight: Fight, play: Play) -> State:
    first = _initiative(state, fight.round, play)
    waiting = tuple(creature.id for creature in turn_order(state, first) if not creature.dead)
    return state.but(fight=fight.but(first=first, waiting=waiting))


def _initiative(state: State, round_number: int, play: Play) -> Side:
    mode = play.book.rules.combat.initiative
    contested = all(any(one.status == "up" for one in state.on_side(side)) for side in ("party", "foes"))
    if mode != "side" or not contested:
        play.tell(f"Round {round_number} begins.")
        return "foes" if mode == "foes_first" else "party"
    while True:
        party = play.roll("party", "Initiative for the party: d6", (6,))
        foes = play.roll("foes", "Initiative for the foes: d6", (6,))
        if party != foes:
            winner = "the party wins" if party > foes else "the foes win"
            play.tell(f"Round {round_number}: {winner} initiative, {max(party, foes)} to {min(party, foes)}.")
            return "party" if party > foes else "foes"
        play.tell(f"Initiative is tied at {party}, and rolled again.")


def pass_turn(state: State, fight: Fight, play: Play) -> State:
    """Run the end of the present turn, and move on to the next living creature or the next round."""
    if active := state.by_id(fight.active):
        state = state.with_creature(active.end_turn(play))
    waiting = tuple(one for one in fight.waiting[1:] if not state.creature(one).dead)
    if waiting:
        return state.but(fight=fight.but(waiting=waiting))
    return begin_round(state, fight.but(round=fight.round + 1), play)


def join(state: State, creature: Creature) -> State:
    """A newcomer acts after the rest of its side, in this round unless that side's turn is over."""
    fight = state.fight
    if not fight or creature.dead or not creature.present or creature.id in fight.waiting:
        return state
    allies = [index for index, one in enumerate(fight.waiting) if state.creature(one).side == creature.side]
    if not allies and creature.side == fight.first and fight.waiting:
        return state
    place = allies[-1] + 1 if allies else len(fight.waiting)
    return state.but(fight=fight.but(waiting=(*fight.waiting[:place], creature.id, *fight.waiting[place:])))


def leave(state: State, creature_id: str) -> State:
    """Drop out of the order. If it was this creature's turn, the next one's begins and nobody is skipped."""
    if not state.fight:
        return state
    return state.but(fight=state.fight.but(waiting=tuple(one for one in state.fight.waiting if one != creature_id)))
