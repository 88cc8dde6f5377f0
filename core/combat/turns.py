"""Whose turn it is, and what happens when it ends."""

from core.base.refusal import unless_refused
from core.combat.order import roll_initiative, turn_order
from core.combat.powers import spells_go_off
from core.combat.ranks import routine_against
from core.combat.tabletop import AnyTabletop, Fight, Tabletop
from core.rules.blow import Attack
from core.rules.condition_rules import count_round, released, unanchored
from core.rules.creature import Creature
from core.rules.end_of_turn import end_turn
from core.rules.play import Play, Rehearsal
from core.rules.weapons import routines, routines_a_turn, wielded


def presumed_attacker(state: Tabletop, target: Creature) -> Creature | None:
    """Who dealt damage that comes with no name on it, where that is sure.

    When a side acts together, the marker rests on its first member while they all call out their hits.
    """
    acting, fight = state.active, state.fight
    if not acting or not fight or acting.side == target.side or acting.status != "up":
        return None
    allies = {one.id for one in state.standing(acting.side)} - {acting.id}
    if not allies:
        return acting
    one_by_one = not state.book.rules.combat.by_side or not allies.isdisjoint(fight.acted)
    attacks = max(map(len, routines(acting.attacks)), default=1) * routines_a_turn(acting)
    return acting if one_by_one and fight.spent.get(acting.id, 0) < attacks else None


def presumed_weapon(state: Tabletop, attacker: Creature | None, target: Creature) -> Attack:
    """What typed damage is taken to come from."""
    routine = routine_against(state, attacker, target) if attacker else ()
    return wielded(routine[0], attacker, state.book) if attacker and routine else Attack()


def begin_round(state: AnyTabletop, fight: Fight, play: Play) -> AnyTabletop:
    if fight.round > 1:
        state = state.but(
            creatures=tuple(one.but(off_guard=False) if one.off_guard else one for one in state.creatures)
        )
    if coming := [one for one in state.creatures if one.arrives and one.arrives <= fight.round]:
        play.tell(f"{state.named(coming)} arrive{'s' * (len(coming) == 1)}.", "hurt")
        state = state.but(creatures=tuple(one.but(arrives=None) if one in coming else one for one in state.creatures))
    play.round_begins(fight.round)
    state, fight = roll_initiative(state, fight, play)
    able = {one.id for one in state.creatures if not one.dead and not one.off_guard}
    return state.but(fight=fight.but(waiting=tuple(one for one in fight.order if one in able), acted=(), spent={}))


def finish_turn(state: AnyTabletop, creature_id: str, play: Play) -> AnyTabletop:
    """One creature's end of turn, and the conditions on anyone that are counted on it."""
    for bearer in state.creatures:
        if any(condition.on for condition in bearer.conditions) and not bearer.dead:
            state = state.with_creature(_counted_on(state, bearer, creature_id, play))
    return state.with_creature(end_turn(state.creature(creature_id), play))


def _counted_on(state: Tabletop, bearer: Creature, creature_id: str, play: Play) -> Creature:
    for key in {one.on for one in bearer.conditions if one.on}:
        if not ((anchor := state.by_id(key)) and anchor.present and not anchor.dead):
            bearer = unanchored(bearer, key)
    return count_round(bearer, creature_id, play)


def pass_turn(state: AnyTabletop, fight: Fight, play: Play) -> AnyTabletop:
    """Run the end of the present turn, and move on to the next living creature or the next round."""
    if fight.active:
        state = loosen_grips(finish_turn(state, fight.active, play), play)
    waiting = tuple(one for one in fight.waiting[1:] if not state.creature(one).dead)
    fight = fight.but(waiting=waiting, acted=(*fight.acted, *fight.waiting[:1]))
    if waiting:
        return state.but(fight=fight)
    state = loosen_grips(spells_go_off(state.but(fight=fight), play), play)
    assert state.fight
    return begin_round(state, state.fight.but(round=fight.round + 1), play)


def skip_idle(state: AnyTabletop, play: Play) -> AnyTabletop:
    """Pass the turns of the helpless who have nothing to roll, for as long as anyone else has a turn to take."""
    for _ in range(2 * len(state.creatures)):
        acting, fight = state.active, state.fight
        if not (acting and fight and _idle(state, acting)) or all(_idle(state, one) for one in turn_order(state)):
            break
        state = pass_turn(state, fight, play)
    return state


def _idle(state: Tabletop, creature: Creature) -> bool:
    quiet = Rehearsal.without_dice(state.book)
    return creature.helpless() and unless_refused(lambda: end_turn(creature, quiet)) is not None


def loosen_grips(state: AnyTabletop, play: Play) -> AnyTabletop:
    """End each grip whose holder is no longer standing."""
    for bearer in state.creatures:
        holders = {one.held_by: state.by_id(one.held_by) for one in bearer.conditions if one.held_by}
        for key, holder in holders.items():
            if not bearer.dead and not (holder and holder.present and holder.status == "up"):
                state = state.with_creature(released(state.creature(bearer.id), key, play))
    return state
