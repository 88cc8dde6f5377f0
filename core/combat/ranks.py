"""Who is in the line, and so who can strike whom."""

from collections.abc import Sequence

from core.base.record import Side
from core.combat.tabletop import Tabletop
from core.rules.creature import Creature
from core.rules.sheet import Rank
from core.rules.weapons import Routine, chosen_routine


def marching_order(state: Tabletop, side: Side) -> list[Creature]:
    """The front rank, and then the back."""
    return sorted(state.on_side(side), key=lambda one: one.rank == "back")


def line(state: Tabletop, side: Side) -> list[Creature]:
    """The standing front rank, or with none the standing back rank, as far as there is room."""
    standing = state.standing(side)
    return ([one for one in standing if one.rank == "front"] or list(standing))[: state.width]


def in_line(state: Tabletop, creature: Creature) -> bool:
    return any(one.id == creature.id for one in line(state, creature.side))


def routine_by_rank(state: Tabletop, attacker: Creature, enemies: Sequence[Creature]) -> Routine:
    """In the line, a melee routine or else a missile one. Behind it, a missile routine or nothing."""
    melee = chosen_routine(attacker, False, enemies, state.book) if in_line(state, attacker) else ()
    return melee or chosen_routine(attacker, True, enemies, state.book)


def routine_against(state: Tabletop, attacker: Creature, target: Creature) -> Routine:
    """The GM may aim anything at anyone, so there is always one. It is a missile where melee would not reach."""
    reaches = in_line(state, attacker) and (target.status != "up" or in_line(state, target))
    first, second = (chosen_routine(attacker, missile, [target], state.book) for missile in (not reaches, reaches))
    return first or second


def other_rank(creature: Creature) -> Rank:
    return "back" if creature.rank == "front" else "front"
