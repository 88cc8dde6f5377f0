"""Changing who goes when, and who can be seen."""

from core.base.record import Modifier, Name, Names
from core.base.refusal import Refusal
from core.campaign.actions.fight import under_way
from core.campaign.state import State
from core.combat.action import Action, OnCreature
from core.combat.order import by_initiative, reordered
from core.combat.tabletop import Width
from core.rules.creature import Creature
from core.rules.play import Play
from core.rules.sheet import Rank


class SetInitiative(OnCreature, frozen=True, tag="initiative"):
    """Before a fight or during it."""

    roll: Modifier

    def apply(self, state: State, play: Play) -> State:
        target = self.living(state, Creature)
        if not play.book.rules.combat.by_creature:
            raise Refusal("initiative is not by creature in these house rules.")
        play.headline(f"{target.name}'s initiative is {self.roll}")
        state = state.with_creature(target.but(initiative=self.roll))
        if state.fight and target.id in state.fight.order:
            return state.but(fight=reordered(state.fight, by_initiative(state, list(state.fight.order), target.id)))
        return state


class ActNow(OnCreature, frozen=True, tag="act_now"):
    """Take a turn that is still to come, out of its order. Whoever was acting keeps theirs."""

    def apply(self, state: State, play: Play) -> State:
        target, fight, acting = self.living(state, Creature), under_way(state), state.active
        if target.id not in fight.waiting[1:]:
            raise Refusal(f"{target.name} has no turn still to come in this round.")
        if acting and acting.side != target.side and play.book.rules.combat.by_side:
            raise Refusal(f"it is not yet the turn of {target.name}'s side.")
        play.headline(f"{target.name} acts now")
        return state.but(fight=fight.but(waiting=(target.id, *(one for one in fight.waiting if one != target.id))))


class Move(OnCreature, frozen=True, tag="move"):
    """Take another creature's place in the list, and in the order of a fight."""

    to: Name
    # Whether it takes that creature's rank as well.
    with_rank: bool = False

    def apply(self, state: State, play: Play) -> State:
        target, there, fight = state.creature(self.target), state.creature(self.to), state.fight
        free_order = fight is not None and not play.book.rules.combat.by_side
        if target is there:
            raise Refusal(f"{target.name} is already there.")
        if target.side != there.side and not free_order:
            raise Refusal("the sides mix only in a fight whose initiative is by creature or by hand.")
        changes_rank = self.with_rank and target.side == there.side and target.rank != there.rank
        if target.employer != there.employer and not free_order:
            if changes_rank:
                return SetRank((target.id,), there.rank).apply(state, play)
            raise Refusal("retainers are listed under their employer, and move among themselves.")
        play.headline(f"{target.name} moves to {there.name}'s place")
        if changes_rank:
            play.tell(f"{target.name} is in the {there.rank} rank.")
            state = state.with_creature(target.but(rank=there.rank))
        if target.side == there.side:
            ids = _moved([one.id for one in state.creatures], target.id, there.id)
            state = state.but(creatures=tuple(map(state.creature, ids)))
        if fight and {target.id, there.id} <= set(fight.order):
            moved = reordered(fight, _moved(list(fight.order), target.id, there.id))
            # A change of rank is no change of whose turn it is.
            waiting = tuple(sorted(moved.waiting, key=lambda one: one != fight.active))
            state = state.but(fight=moved.but(waiting=waiting) if changes_rank else moved)
        return state


def _moved(ids: list[str], mover: str, to: str) -> list[str]:
    place = ids.index(to)
    ids.remove(mover)
    ids.insert(place, mover)
    return ids


class Hide(Action, frozen=True, tag="hide"):
    """Keep foes off the player screen, or with `on = false` reveal them."""

    targets: Names
    on: bool = True

    def apply(self, state: State, play: Play) -> State:
        changing = [one for one in state.several(self.targets) if one.hidden != self.on]
        if not changing or any(one.side != "foes" for one in changing):
            raise Refusal("only a foe in sight can be hidden." if self.on else "only a hidden foe can be revealed.")
        play.headline(f"{'Hide' if self.on else 'Reveal'} {state.named(changing)}")
        for creature in changing:
            state = state.with_creature(creature.but(hidden=self.on))
        return state


class SetRank(Action, frozen=True, tag="rank"):
    targets: Names
    rank: Rank

    def apply(self, state: State, play: Play) -> State:
        named = state.several(self.targets)
        if not (moving := [one for one in named if one.rank != self.rank]):
            raise Refusal(f"{state.named(named)}: in the {self.rank} rank already.")
        play.headline(f"{state.named(moving)} to the {self.rank} rank")
        for creature in moving:
            state = state.with_creature(creature.but(rank=self.rank))
        return state


class SetWidth(Action, frozen=True, tag="abreast"):
    """For the fight under way, or else until it is set again. With no `abreast` there is no limit."""

    abreast: Width | None = None

    def apply(self, state: State, play: Play) -> State:
        play.headline(f"There is room for {self.abreast} abreast" if self.abreast else "There is room for everyone")
        if state.fight:
            return state.but(abreast=None, fight=state.fight.but(abreast=self.abreast))
        return state.but(abreast=self.abreast)


OrderAction = SetRank | SetWidth | SetInitiative | ActNow | Move | Hide
