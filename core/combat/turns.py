"""Whose turn it is, and what happens when it ends."""

from core.combat.order import roll_initiative
from core.combat.tabletop import Board, Fight, Tabletop
from core.rules.condition import Condition
from core.rules.condition_rules import count_round
from core.rules.creature import Creature
from core.rules.play import Play


def presumed_attacker(state: Tabletop, target: Creature) -> Creature | None:
    """Damage that comes with no name on it is the doing of whoever's turn it is, if that could be so."""
    acting = state.active
    return acting if acting and acting.side != target.side and acting.status == "up" else None


def begin_round(state: Board, fight: Fight, play: Play) -> Board:
    if fight.round > 1:
        state = state.but(
            creatures=tuple(one.but(off_guard=False) if one.off_guard else one for one in state.creatures)
        )
    if coming := [one for one in state.creatures if one.arrives and one.arrives <= fight.round]:
        play.tell(f"{state.named(coming)} arrive{'s' * (len(coming) == 1)}.", "hurt")
        state = state.but(creatures=tuple(one.but(arrives=None) if one in coming else one for one in state.creatures))
    state, fight = roll_initiative(state, fight, play)
    able = {one.id for one in state.creatures if not one.dead and not one.off_guard}
    return state.but(fight=fight.but(waiting=tuple(one for one in fight.order if one in able)))


def finish_turn(state: Board, creature_id: str, play: Play) -> Board:
    """One creature's end of turn, and the conditions on anyone that are counted on it."""
    for bearer in state.creatures:
        if any(condition.on for condition in bearer.conditions) and not bearer.dead:
            state = state.with_creature(_counted_on(state, bearer, creature_id, play))
    return state.with_creature(state.creature(creature_id).end_turn(play))


def _counted_on(state: Tabletop, bearer: Creature, creature_id: str, play: Play) -> Creature:
    def held(condition: Condition) -> Condition:
        # With that creature gone its turn never comes, so the count passes to the bearer's own.
        anchor = state.by_id(condition.on)
        return condition if anchor and anchor.present and not anchor.dead else condition.but(on=None)

    return count_round(bearer.but(conditions=tuple(map(held, bearer.conditions))), creature_id, play)


def pass_turn(state: Board, fight: Fight, play: Play) -> Board:
    """Run the end of the present turn, and move on to the next living creature or the next round."""
    if fight.active:
        state = finish_turn(state, fight.active, play)
    waiting = tuple(one for one in fight.waiting[1:] if not state.creature(one).dead)
    if waiting:
        return state.but(fight=fight.but(waiting=waiting))
    return begin_round(state, fight.but(round=fight.round + 1), play)
