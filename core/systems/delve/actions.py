"""Checks, the Heroic talents, and the GM's calls on the fallen."""

from typing import Literal

from core.base.record import Modifier, Name
from core.base.refusal import Refusal
from core.base.words import listed
from core.combat.action import OnCreature
from core.combat.order import other
from core.combat.tabletop import AnyTabletop, Tabletop
from core.rules.play import Choice, Play
from core.systems.delve.creature import DelveCreature
from core.systems.delve.sheet import ATTRIBUTES, Attribute

Defence = Literal["armor", "agi", "end", "awa"]
Fate = Literal["dies", "comes_round", "destroyed", "banished", "dying"]
FATES: dict[str, tuple[Fate, ...]] = {
    "unconscious": ("dies", "comes_round"),
    "undecided": ("destroyed", "banished", "dying"),
}


class ByConscious(OnCreature, frozen=True):
    def conscious(self, state: Tabletop) -> DelveCreature:
        body = self.living(state, DelveCreature)
        if body.helpless():
            raise Refusal(f"{body.name} is in no state to act.")
        return body


class Exert(ByConscious, frozen=True, tag="exert"):
    def apply(self, state: AnyTabletop, play: Play) -> AnyTabletop:
        body = self.conscious(state)
        play.headline(f"{body.name} finishes an Attack or Risky action")
        return state.with_creature(body.exerted(play))


class AttributeCheck(ByConscious, frozen=True, tag="check"):
    """Against a bare number, or against another creature's Armor or defence."""

    attribute: Attribute
    number: Modifier | None = None
    against: Name | None = None
    defence: Defence = "armor"
    risky: bool = False

    def apply(self, state: AnyTabletop, play: Play) -> AnyTabletop:
        body = self.conscious(state)
        needed, what = self._needed(state, play)
        name, score = ATTRIBUTES[self.attribute], body.score(self.attribute)
        play.label = f"{body.name} checks {name}"
        _, total = play.d20(body, f"{name}: d20 +{score}, against {what}", score)
        passed = total >= needed
        play.tell(
            f"{play.label}: {total} against {what}, {'a success' if passed else 'a failure'}.",
            "good" if passed else "hurt",
        )
        return state.with_creature(body.exerted(play) if self.risky else body)

    def _needed(self, state: Tabletop, play: Play) -> tuple[int, str]:
        if not self.against:
            if self.number is None:
                raise Refusal("a check needs a number to reach, or a creature to be made against.")
            return self.number, str(self.number)
        rival = state.creature(self.against)
        if self.defence == "armor":
            return rival.armour_class(play.book), f"{rival.name}'s Armor of {rival.armour_class(play.book)}"
        if not isinstance(rival, DelveCreature):
            raise Refusal(f"{rival.name} has Armor but no Delve defences. Check against Armor, or a number.")
        needed = rival.defence(self.defence)
        return needed, f"{rival.name}'s {ATTRIBUTES[self.defence]} defence of {needed}"


class Surge(ByConscious, frozen=True, tag="surge"):
    # Whether the other side answers it. Left out, the window asks when they can.
    answered: bool | None = None

    def apply(self, state: AnyTabletop, play: Play) -> AnyTabletop:
        body, fight = self.conscious(state), state.fight
        if not body.heroics_left:
            raise Refusal(f"a Surge needs at least 1 {body.talent}.")
        if not fight or body.id not in fight.waiting:
            raise Refusal(f"{body.name} has no turn still to come in this round of a fight.")
        ahead = [state.creature(one) for one in fight.waiting[: fight.waiting.index(body.id)]]
        if all(one.side == body.side for one in ahead):
            raise Refusal(f"{body.name} has no enemy left to get ahead of in this round.")
        play.headline(f"{body.name} Surges")
        enemies = [one for one in state.on_side(other(body.side)) if isinstance(one, DelveCreature)]
        rivals = [one for one in enemies if one.heroics_left and not one.helpless()]
        if self.answered and not rivals:
            raise Refusal("nobody on the other side has the Heroics or Villainy to answer.")
        answered = self.answered
        if rivals and answered is None:
            question = f"Does {listed([one.name for one in rivals], 'or')} answer with {rivals[0].talent}?"
            answered = play.ask(Choice("answered", question, yes="Answer it", no="Let it stand"))
        if answered:
            play.tell(f"It is answered with {rivals[0].talent}, and the order stands.")
            return state
        play.tell(f"{body.name} acts now, ahead of the enemy.", "good")
        return state.but(fight=fight.but(waiting=(body.id, *(one for one in fight.waiting if one != body.id))))


class HeroicSave(OnCreature, frozen=True, tag="heroic_save"):
    """Ignore an effect that is not a hit, such as a spell."""

    def apply(self, state: AnyTabletop, play: Play) -> AnyTabletop:
        body = self.living(state, DelveCreature)
        play.headline(f"{body.name} makes a Heroic Save")
        return state.with_creature(body.saved(play))


class Sacrifice(ByConscious, frozen=True, tag="sacrifice"):
    def apply(self, state: AnyTabletop, play: Play) -> AnyTabletop:
        body = self.conscious(state)
        play.label = f"{body.name}'s Sacrifice"
        play.tell(f"{body.name} does one last great deed, from which there is no raising.", "grave")
        return state.with_creature(body.but(permanently_dead=True).dies("A Sacrifice", play))


class Decide(OnCreature, frozen=True, tag="decide"):
    fate: Fate

    def apply(self, state: AnyTabletop, play: Play) -> AnyTabletop:
        body = self.living(state, DelveCreature)
        if self.fate not in FATES.get(body.stage, ()):
            raise Refusal(f"“{self.fate}” is not a call to make on someone who is {body.stage}.")
        play.label = f"The fate of {body.name}"
        match self.fate:
            case "comes_round":
                play.tell(f"{body.name} comes round, with 1 Hit.", "good")
                return state.with_creature(body.but(stage="standing", hp=1))
            case "dying":
                return state.with_creature(body.begins_dying(play))
        cause = {"dies": "Never woke", "destroyed": "Destroyed", "banished": "Banished to its own plane"}[self.fate]
        play.tell(f"{cause}.", "grave")
        return state.with_creature(body.dies(cause, play))


DelveAction = Exert | AttributeCheck | Surge | HeroicSave | Sacrifice | Decide
