"""Commands that work on the selection."""

from core.base.words import kind_of
from core.campaign.actions.many import Volley
from core.campaign.actions.order import Move
from core.combat.order import other, turn_order
from gui.session.context import ViewContext
from gui.views.forms.sheet import SheetForm, hire_for


def step(context: ViewContext, by: int, add: bool = False) -> None:
    present = turn_order(context.state)
    if context.selection.creature:
        chosen = present[(present.index(context.selection.creature) + by) % len(present)]
        # Stepping back onto one already selected lets go of the one just left.
        context.selection.select(
            context.selection.creature.id if add and chosen in context.selection.creatures else chosen.id, add
        )
        context.selection.picked.emit()


def move(context: ViewContext, by: int) -> None:
    if not (mover := context.selection.creature):
        return
    state = context.state
    peers = [one for one in state.on_side(mover.side) if one.employer == mover.employer]
    if state.fight and not state.rules.combat.by_side and mover.id in state.fight.order:
        peers = state.several(state.fight.order)
    if 0 <= (place := peers.index(mover) + by) < len(peers):
        context.runner.perform(Move(mover.id, peers[place].id))


def volley(context: ViewContext) -> None:
    state, acting = context.state, context.state.active
    if not acting or not state.fight:
        return
    like = (acting.side, kind_of(acting.name), acting.hidden)
    group = tuple(
        one.id for one in state.several(state.fight.waiting) if (one.side, kind_of(one.name), one.hidden) == like
    )
    targets = [one for one in context.selection.creatures if one.side != acting.side and not one.dead]
    targets = targets or [one for one in state.on_side(other(acting.side)) if one.status == "up" and not one.hidden]
    if targets:
        context.runner.perform(Volley(tuple(one.id for one in targets), by=group))
    else:
        context.shell.refused.emit("nobody on the other side is standing. Select whom to attack.")


def edit(context: ViewContext) -> None:
    if context.selection.creature:
        SheetForm(context, context.selection.creature).open()


def hire(context: ViewContext) -> None:
    if context.selection.creature and context.selection.creature.side == "party":
        hire_for(context, context.selection.creature)
    else:
        context.shell.refused.emit("first select the character who is hiring.")
