"""Commands that work on the selection."""

from core.actions.many import Volley
from core.actions.order import Move
from core.combat.order import other, turn_order
from core.words import kind_of
from gui.desk import Desk
from gui.forms.sheet import Sheet, hire_for


def step(desk: Desk, by: int, add: bool = False) -> None:
    present = turn_order(desk.state)
    if desk.creature:
        chosen = present[(present.index(desk.creature) + by) % len(present)]
        # Stepping back onto one already selected lets go of the one just left.
        desk.select(desk.creature.id if add and chosen in desk.selected else chosen.id, add)
        desk.picked.emit()


def move(desk: Desk, by: int) -> None:
    if not (mover := desk.creature):
        return
    state = desk.state
    peers = [one for one in state.on_side(mover.side) if one.employer == mover.employer]
    if state.fight and not state.rules.combat.by_side and mover.id in state.fight.order:
        peers = state.several(state.fight.order)
    if 0 <= (place := peers.index(mover) + by) < len(peers):
        desk.perform(Move(mover.id, peers[place].id))


def volley(desk: Desk) -> None:
    state, acting = desk.state, desk.active
    if not acting or not state.fight:
        return
    like = (acting.side, kind_of(acting.name), acting.hidden)
    group = tuple(
        one.id for one in state.several(state.fight.waiting) if (one.side, kind_of(one.name), one.hidden) == like
    )
    targets = [one for one in desk.selected if one.side != acting.side and not one.dead]
    targets = targets or [one for one in state.on_side(other(acting.side)) if one.status == "up" and not one.hidden]
    if targets:
        desk.perform(Volley(tuple(one.id for one in targets), by=group))
    else:
        desk.refused.emit("nobody on the other side is standing. Select whom to attack.")


def edit(desk: Desk) -> None:
    if desk.creature:
        Sheet(desk, desk.creature).open()


def hire(desk: Desk) -> None:
    if desk.creature and desk.creature.side == "party":
        hire_for(desk, desk.creature)
    else:
        desk.refused.emit("first select the character who is hiring.")
