"""Who goes before whom: initiative, and joining or leaving the order."""

from collections.abc import Iterable

from core.base.record import Side
from core.combat.tabletop import AnyTabletop, Fight, Tabletop
from core.rules.creature import Creature
from core.rules.play import Play


def other(side: Side) -> Side:
    return "foes" if side == "party" else "party"


def turn_order(state: Tabletop, first: Side = "party") -> list[Creature]:
    return [*state.on_side(first), *state.on_side(other(first))]


def roll_initiative(state: AnyTabletop, fight: Fight, play: Play) -> tuple[AnyTabletop, Fight]:
    """The order for a new round. Rolls already typed in, for a side or on a creature, are used and not made again."""
    options = play.book.rules.combat
    if options.by_side:
        unused = dict(fight.rolled)
        first = _first_side(state, fight.round, play, unused)
        return state, fight.but(first=first, rolled=unused, order=tuple(one.id for one in turn_order(state, first)))
    play.tell(f"Round {fight.round} begins.")
    afresh = options.initiative == "creature_each_round" and bool(fight.order)
    order = [] if afresh else list(fight.order)
    for creature in turn_order(state):
        if options.by_creature and not creature.dead and (afresh or creature.initiative is None):
            roll = play.roll(creature, f"Initiative for {creature.name}: d6", (6,))
            play.tell(f"{creature.name}: {roll}.")
            state = state.with_creature(creature.but(initiative=roll))
            order = by_initiative(state, order, creature.id)
        elif creature.id not in order:
            order = by_initiative(state, order, creature.id) if options.by_creature else [*order, creature.id]
    return state, fight.but(order=tuple(order))


def by_initiative(state: Tabletop, order: list[str], creature_id: str) -> list[str]:
    """Slot one creature in, after all who rolled as well as it did, and disturb nobody else."""
    others = [one for one in order if one != creature_id]
    roll = state.creature(creature_id).initiative or 0
    place = next(
        (index for index, one in enumerate(others) if (state.creature(one).initiative or 0) < roll), len(others)
    )
    return [*others[:place], creature_id, *others[place:]]


def _first_side(state: Tabletop, round_number: int, play: Play, typed: dict[Side, int]) -> Side:
    """The rolls that it uses are taken out of `typed`."""
    mode = play.book.rules.combat.initiative
    ready = {one.side for one in turn_order(state) if one.status == "up" and not one.off_guard}
    if mode != "side" or len(ready) < 2:
        play.tell(f"Round {round_number} begins.")
        return "foes" if mode == "foes_first" or (mode == "side" and ready == {"foes"}) else "party"
    sides: tuple[Side, Side] = ("party", "foes")
    while True:
        party, foes = (
            typed.pop(side) if side in typed else play.roll(side, f"Initiative for the {side}: d6", (6,))
            for side in sides
        )
        if party != foes:
            winner = "the party wins" if party > foes else "the foes win"
            play.tell(f"Round {round_number}: {winner} initiative, {max(party, foes)} to {min(party, foes)}.")
            return "party" if party > foes else "foes"
        play.tell(f"Initiative is tied at {party}, and rolled again.")


def reordered(fight: Fight, order: list[str]) -> Fight:
    """Those who have acted stay done, nobody else loses a turn, and one acting out of order carries on."""
    in_order = [one for one in fight.order if one in fight.waiting]
    ahead = () if fight.active in in_order[:1] else fight.waiting[:1]
    waiting = dict.fromkeys([*ahead, *(one for one in order if one in fight.waiting), *fight.waiting])
    return fight.but(order=tuple(order), waiting=tuple(waiting))


def join(state: AnyTabletop, creature: Creature) -> AnyTabletop:
    """A newcomer acts last: by side, last of its side, and so not this round if that side's turn is over."""
    fight = state.fight
    if not fight or creature.dead or not creature.present or creature.id in fight.waiting:
        return state
    by_side = state.rules.combat.by_side

    def placed(among: tuple[str, ...], otherwise: int) -> tuple[str, ...]:
        allies = [index for index, one in enumerate(among) if by_side and state.creature(one).side == creature.side]
        place = allies[-1] + 1 if allies else otherwise
        return (*among[:place], creature.id, *among[place:])

    goes_first = by_side and creature.side == fight.first
    if creature.id not in fight.order:
        fight = fight.but(order=placed(fight.order, 0 if goes_first else len(fight.order)))
    too_late = goes_first and fight.waiting and all(state.creature(one).side != creature.side for one in fight.waiting)
    return state.but(
        fight=fight
        if too_late or creature.id in fight.acted
        else fight.but(waiting=placed(fight.waiting, len(fight.waiting)))
    )


def leave(state: AnyTabletop, creature_id: str) -> AnyTabletop:
    """Drop out of the order. If it was this creature's turn, the next one's begins and nobody is skipped."""
    if not (fight := state.fight):
        return state
    order, waiting, wavering = (
        tuple(one for one in ids if one != creature_id) for ids in (fight.order, fight.waiting, fight.wavering)
    )
    while waiting != fight.waiting and fight.active == creature_id and waiting and state.creature(waiting[0]).dead:
        waiting = waiting[1:]
    lettered = fight.lettered
    if creature_id not in lettered and state.creature(creature_id).side == "foes":
        lettered = tuple(state.letters)
    return state.but(fight=fight.but(order=order, waiting=waiting, wavering=wavering, lettered=lettered))


def chance_to_surprise(side: Iterable[Creature]) -> int:
    """In 6. A side is only as quiet as the loudest of it."""
    return min((one.surprises for one in side), default=2)
