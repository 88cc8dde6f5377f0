"""When a side must check its morale, and which of it roll together."""

from core.base.record import Side
from core.base.words import kind_of
from core.combat.tabletop import AnyTabletop, Tabletop
from core.rules.creature import Creature
from core.rules.play import Play

# No roll of 2d6 is above it.
FEARLESS = 12


def rating(creature: Creature) -> int | None:
    """None for one who never checks."""
    usual = creature.loyalty if creature.morale is None and creature.employer else creature.morale
    if usual is None or usual >= FEARLESS:
        return None
    now = usual + creature.condition_bonus("morale")
    return now if now < FEARLESS else None


def groups(state: Tabletop, side: Side) -> list[list[Creature]]:
    """Like creatures who could still run."""
    alike: dict[tuple[str, int | None], list[Creature]] = {}
    for creature in state.on_side(side):
        if creature.status == "up" and rating(creature) is not None and not creature.hidden:
            alike.setdefault((kind_of(creature.name), rating(creature)), []).append(creature)
    return list(alike.values())


def losses(lost: int, members: int) -> int:
    """0 with none, 1 after the first, and 2 once half are down, dead or fled."""
    return 0 if not lost else 2 if 2 * lost >= members else 1


def _losses(state: Tabletop, side: Side) -> int:
    """The hidden have yet to join in."""
    members = [one for one in state.creatures if one.side == side and (one.present or one.fled) and not one.hidden]
    cleared = state.fight.cleared.get(side, 0) if state.fight else 0
    lost = cleared + sum(one.fled or one.status != "up" for one in members)
    return losses(lost, len(members) + cleared)


def watch_morale(before: AnyTabletop, after: AnyTabletop, play: Play) -> AnyTabletop:
    """After any step: each of the two checks falls due once in a fight, and one blow that earns both is one check."""
    fight = after.fight
    if not fight:
        return after
    sides: tuple[Side, Side] = ("party", "foes")
    for side in sides:
        fallen = [one for one in before.on_side(side) if one.status != "up" and not one.hidden]
        if gone := sum(not (now := after.by_id(one.id)) or now.retired for one in fallen):
            fight = fight.but(cleared=fight.cleared | {side: fight.cleared.get(side, 0) + gone})
            after = after.but(fight=fight)
        losses = _losses(after, side)
        if before.fight and losses > max(_losses(before, side), fight.shaken.get(side, 0)):
            fight = fight.but(shaken=fight.shaken | {side: losses})
            if groups(after, side) and side not in fight.morale_due:
                play.tell(f"The {side} must check morale.")
                fight = fight.but(morale_due=(*fight.morale_due, side))
    due = tuple(side for side in fight.morale_due if groups(after, side))
    wavering = tuple(one for one in fight.wavering if after.creature(one).status == "up")
    return after.but(fight=fight.but(morale_due=due, wavering=wavering))
