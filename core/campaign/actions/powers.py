"""Using powers, springing traps, preparing spells, and the campaign's library."""

from functools import partial
from typing import Annotated

from msgspec import Meta

from core.base.limits import MOST_IN_A_FIGHT
from core.base.record import Name
from core.base.refusal import Refusal, unknown, unless_refused
from core.base.words import fold, listed
from core.campaign.actions.many import ManyBlows
from core.campaign.state import State
from core.combat.action import Action, OnCreature
from core.combat.powers import unleash
from core.combat.tabletop import WHOLE_TURN
from core.rules.creature import Creature
from core.rules.play import Play
from core.rules.power import Power
from core.rules.spellbook import beyond_slots, still_spent, with_more

Targets = Annotated[tuple[Name, ...], Meta(max_length=MOST_IN_A_FIGHT)]


class UsePower(ManyBlows, frozen=True, kw_only=True, tag="power"):
    targets: Targets = ()
    by: Name
    power: Name

    def apply(self, state: State, play: Play) -> State:
        user, targets = state.creature(self.by), state.several(self.targets)
        power = user.power(self.power)
        if user.status != "up":
            raise Refusal(f"{user.name} is {user.status}, and cannot use {power.name}.")
        if power.left == 0:
            until = "" if power.kind == "item" else " until a night's rest"
            raise Refusal(f"{user.name} has no use of {power.name} left{until}.")
        if user.casting:
            raise Refusal(f"{user.name} is already casting {user.casting} in this round.")
        play.headline(f"{user.name} {'casts' if power.kind == 'spell' else 'uses'} {power.name}")
        place = user.powers.index(power)
        spent = power if power.uses is None else power.but(used=power.used + 1)
        user = user.but(powers=(*user.powers[:place], spent, *user.powers[place + 1 :]))
        if (
            power.kind == "spell"
            and state.fight
            and user.id in state.fight.order
            and play.book.rules.combat.slow_spells
        ):
            play.tell("It goes off at the end of the round.")
            return state.with_creature(user.but(casting=power.name, casting_at=tuple(one.id for one in targets)))
        state = state.with_creature(user)
        return unleash(state, power, user, state.several([one.id for one in targets]), play, self.guard)

    def spends(self, state: State) -> dict[str, int]:
        return {state.creature(self.by).id: WHOLE_TURN}


class SpringTrap(ManyBlows, frozen=True, kw_only=True, tag="trap"):
    """Any power, with nobody using it."""

    power: Power

    def apply(self, state: State, play: Play) -> State:
        targets = self.living(state)
        play.headline(f"{self.power.name}: {state.named(targets)}")
        if self.power.text and not self.power.words_only:
            play.tell(self.power.text)
        return unleash(state, self.power, None, targets, play, self.guard)


def _from_library(state: State, name: str) -> Power:
    library = {fold(key): one for key, one in state.all_powers.items()}
    if fold(name) not in library:
        raise unknown("power in the library called", name, state.all_powers)
    return library[fold(name)]


class Prepare(OnCreature, frozen=True, tag="prepare"):
    """The spells named, once for each time that they are named, in place of those that the caster had."""

    spells: Annotated[tuple[Name, ...], Meta(max_length=100)]

    def apply(self, state: State, play: Play) -> State:
        caster = self.living(state, Creature)
        old = {fold(one.name): one for one in caster.powers if one.kind == "spell"}
        spells: tuple[Power, ...] = ()
        for name in self.spells:
            spell = old.get(fold(name)) or _from_library(state, name)
            if spell.kind != "spell":
                raise Refusal(f"{spell.name} is not a spell. Give it to {caster.name} instead.")
            spells = with_more(spells, spell.but(uses=1))
        calling = state.class_named(caster.character_class)
        spells = still_spent(spells, old.values(), calling.spells if calling else None)
        said = [one.name + f" ×{one.uses}" * (one.uses != 1) for one in spells]
        play.label = f"{caster.name} prepares spells"
        play.tell(f"{caster.name} prepares {listed(said) or 'nothing'}.")
        if spent := [one.name for one in spells if one.used]:
            play.tell(f"Spent until a night's rest: {listed(spent)}.")
        if over := beyond_slots(spells, calling, caster.level):
            play.tell(f"{over}.", "hurt")
        return state.with_creature(caster.but(powers=(*spells, *(one for one in caster.powers if one.kind != "spell"))))


class Give(OnCreature, frozen=True, tag="give"):
    """A power from the library, or more uses of it."""

    power: Name
    count: Annotated[int, Meta(ge=1, le=1000)] = 1

    def apply(self, state: State, play: Play) -> State:
        target, power = self.living(state, Creature), _from_library(state, self.power)
        play.headline(f"{target.name} gains {power.name}" + f" ×{self.count}" * (self.count > 1))
        return state.with_creature(target.but(powers=with_more(target.powers, power, self.count)))


class SetPower(Action, frozen=True, tag="set_power"):
    """Add to the library, or replace an entry. With no `power`, the campaign's own is dropped."""

    name: Name
    power: Power | None = None

    def apply(self, state: State, play: Play) -> State:
        replaced = {fold(self.name), fold(self.power.name) if self.power else ""}
        others = {name: one for name, one in state.powers.items() if fold(name) not in replaced}
        play.headline(
            f"The power {self.power.name} is set"
            if self.power
            else f"The power {self.name} is dropped from the campaign"
        )
        after = state.but(powers=others | ({self.power.name: self.power} if self.power else {}))
        old, new = (unless_refused(partial(_from_library, one, self.name)) for one in (state, after))
        # A copy on a sheet follows the library, unless it has been changed there.
        for creature in state.creatures if old and new and (not self.power or new == self.power) else ():
            powers = tuple(
                new.but(uses=one.uses, used=one.used)
                if old and new and one.but(uses=old.uses, used=old.used) == old
                else one
                for one in creature.powers
            )
            after = after.with_creature(creature.but(powers=powers)) if powers != creature.powers else after
        return after


PowerAction = UsePower | SpringTrap | Prepare | Give | SetPower
