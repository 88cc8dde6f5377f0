"""Hits, the stages of dying, Essence, and the Heroic Save."""

from typing import Annotated, ClassVar, Literal, Self

from core.base.record import Count, Modifier
from core.base.refusal import Refusal
from core.rules.blow import Blow, Healing
from core.rules.creature import Creature
from core.rules.field_marks import FOR_HEROICS, IN_PLAY, NO_ODDS, Needed
from core.rules.play import Choice, Play, Rehearsal
from core.rules.rulebook import Rulebook
from core.systems.delve.options import DelveOptions
from core.systems.delve.sheet import VULNERABLE, WEAKENED, Attribute, Attributes, Attuned

Stage = Literal["standing", "dying", "unconscious", "undecided"]
_SPENT = "No Hits and no Essence"


class DelveCreature(Creature, frozen=True, kw_only=True, tag="delve"):
    TITLE: ClassVar[str] = "Delve"
    HP: ClassVar[str] = "Hits"

    abilities: Attributes = Attributes()  # type: ignore[assignment]  # the same key in files, with other scores
    stage: Annotated[Stage, IN_PLAY] = "standing"
    nature: Literal["living", "non_living", "amortal"] = "living"
    # The pools' sizes, and what has gone from them since a rest.
    essence: Annotated[Count | None, Needed("some Essence")] = None
    essence_spent: Annotated[Count, IN_PLAY] = 0
    attuned: Count = 0
    items: tuple[Attuned, ...] = ()
    heroics: Annotated[Count, NO_ODDS, FOR_HEROICS] = 0
    heroics_spent: Annotated[Count, IN_PLAY, NO_ODDS, FOR_HEROICS] = 0
    saves_made: Annotated[Count, IN_PLAY, NO_ODDS, FOR_HEROICS] = 0
    # With worn armour given, Armor follows an attribute and `ac` is not used.
    worn: Modifier | None = None
    armor_from: Literal["agi", "end"] = "agi"
    speed: Count | None = None
    load: Count = 0

    @property
    def essence_held(self) -> int:
        return self.attuned + sum(item.essence for item in self.items)

    @property
    def essence_left(self) -> int:
        return max(0, (self.essence or 0) - self.essence_held - self.essence_spent)

    @property
    def heroics_left(self) -> int:
        return max(0, self.heroics - self.heroics_spent)

    @property
    def talent(self) -> str:
        return "Heroics" if self.side == "party" else "Villainy"

    @property
    def vulnerable(self) -> bool:
        return self.stage in ("dying", "unconscious") and not self.dead

    @property
    def carrying(self) -> int:
        return self.score("ath") + 10

    @property
    def save_cost(self) -> int:
        return self.saves_made + 1

    @property
    def stage_name(self) -> str:
        return "permanently_dead" if self.permanently_dead else "dead" if self.dead else self.stage

    def score(self, attribute: Attribute) -> int:
        score: int = getattr(self.abilities, attribute)
        return max(0, score + VULNERABLE) if self.vulnerable and attribute in WEAKENED else score

    def defence(self, attribute: Attribute) -> int:
        return self.score(attribute) + 10

    def threshold(self, book: Rulebook) -> int:
        """The damage or healing that moves a dying creature one stage."""
        return max(1, self.score("end") if DelveOptions.of(book).vulnerable_threshold else self.abilities.end)

    def own_armour_class(self, book: Rulebook) -> int:
        return self.ac if self.worn is None else self.worn + self.score(self.armor_from)

    def usual_armour_class(self) -> int:
        return self.ac if self.worn is None else self.worn + int(getattr(self.abilities, self.armor_from))

    def with_armour_class(self, ac: int) -> Self:
        return self.but(ac=ac, worn=None if self.worn is None else self.worn + ac - self.usual_armour_class())

    def modifier(self, book: Rulebook) -> int:
        return VULNERABLE if self.vulnerable else 0

    def meet(self, blow: Blow, play: Play) -> Self:
        body = self.wards_off(f"take {blow.amount}", blow, play)
        return body if play.warded else self.hit(blow, play)

    def wards_off(self, effect: str, guard: Blow, play: Play) -> Self:
        saves = guard.heroic_save
        if saves is None and self.heroics_left >= self.save_cost:
            price = f"{self.save_cost} of {self.heroics_left} {self.talent}"
            key = f"heroic_save {guard.number}" if guard.number else "heroic_save"
            question = f"{self.name} is about to {effect}. Spend {price} to ignore it?"
            saves = play.ask(
                Choice(
                    key,
                    question,
                    yes="Heroic Save",
                    no="Take the hit",
                    who=self.id,
                    urgent=not guard.amount or guard.amount >= (self.hp or self.threshold(play.book)),
                )
            )
        play.warded = bool(saves)
        return self.saved(play) if saves else self

    def regenerated(self, amount: int) -> Self:
        """Whoever has Hits is standing."""
        return self if self.stage == "undecided" else super().regenerated(amount).but(stage="standing")

    def saved(self, play: Play) -> Self:
        if self.heroics_left < self.save_cost:
            raise Refusal(
                f"a Heroic Save now costs {self.save_cost} {self.talent}, and {self.name} has {self.heroics_left}."
            )
        play.tell(f"{self.name} spends {self.save_cost} {self.talent}, and ignores it.", "good")
        return self.but(heroics_spent=self.heroics_spent + self.save_cost, saves_made=self.saves_made + 1)

    def hit(self, blow: Blow, play: Play) -> Self:
        if self.stage == "standing":
            body = self.lose_hp(blow.amount, play)
            return body if body.hp else body.fallen(play)
        if self.stage == "undecided":
            play.tell(f"What becomes of {self.name} is still for the GM to say.")
            return self
        if blow.amount < self.threshold(play.book):
            play.tell(f"It is under {self.threshold(play.book)}, so {self.name} is no worse.")
            return self
        return self.fainted(play) if self.stage == "dying" else self.dies("Struck while unconscious", play)

    def fallen(self, play: Play) -> Self:
        if self.nature == "living":
            return self.begins_dying(play)
        play.tell(f"{self.name} is {self.nature.replace('_', '-')}: the GM decides what 0 Hits means.", "grave")
        return self.but(stage="undecided")

    def begins_dying(self, play: Play) -> Self:
        play.tell(f"{self.name} is dying: prone and vulnerable, but able to act.", "grave")
        return self.but(stage="dying")._unless_spent(play)

    def fainted(self, play: Play) -> Self:
        play.tell(f"{self.name} falls unconscious.", "grave")
        return self.but(stage="unconscious")

    def exerted(self, play: Play) -> Self:
        return self.fainted(play) if self.stage == "dying" and not self.dead else self

    def _unless_spent(self, play: Play) -> Self:
        if self.hp or self.essence_left:
            return self
        play.tell("No Hits are left, and no Essence.", "grave")
        return self.dies(_SPENT, play)

    def heal(self, healing: Healing, play: Play) -> Self:
        if self.stage == "undecided":
            raise Refusal(f"first decide what becomes of {self.name} at 0 Hits.")
        if self.healing_kills(healing, play.book):
            warning = f"This healing will kill {self.name}: it leaves no Hits and no Essence."
            play.ask(Choice(f"heal {self.id} anyway", warning, yes="Heal anyway", no=None, who=self.id))
        return self._healed(healing, play)

    def healing_kills(self, healing: Healing, book: Rulebook) -> bool:
        return self.vulnerable and self._healed(healing, Rehearsal.without_dice(book)).dead

    def _healed(self, healing: Healing, play: Play) -> Self:
        body = self
        if self.stage == "standing":
            body = Creature.heal(self, healing, play)
        elif healing.amount < self.threshold(play.book):
            play.tell(f"It is under {self.threshold(play.book)}, too little to help.")
        elif self.stage == "dying":
            play.tell(f"{self.name} stands again.", "good")
            body = Creature.heal(self.but(stage="standing"), healing, play)
        else:
            play.tell(f"{self.name} comes to, but is still dying.", "good")
            body = self.but(stage="dying")
        if paid := min(healing.essence, self.essence_left):
            body = body.but(essence_spent=self.essence_spent + paid)
            play.tell(f"It costs {paid} Essence, leaving {body.essence_left}.")
        return body._unless_spent(play)

    def rested(self, play: Play) -> Self:
        if self.stage != "standing":
            play.tell(f"{self.name} is not standing, and gains nothing.", "hurt")
            return self
        play.tell(f"{self.name}'s Hits, Essence and {self.talent} are refilled.", "good")
        return self.but(hp=self.max_hp, essence_spent=0, heroics_spent=0, saves_made=0)

    def raised(self, play: Play) -> Self:
        body = super().raised(play).but(stage="standing")
        if body.essence_left:
            return body
        # At least 1 Essence: attunements break if nothing less will free it.
        body = body.but(essence=max(1, self.essence or 0))
        if body.essence_held >= (body.essence or 0):
            play.tell(f"{self.name}'s attunements are broken.", "hurt")
            body = body.but(attuned=0, items=())
        return body.but(essence_spent=(body.essence or 0) - body.essence_held - 1)

    def settled(self, book: Rulebook) -> Self:
        body = super().settled(book)
        if body.essence_held > (body.essence or 0):
            raise Refusal(
                f"{self.name}'s attuned items hold {body.essence_held} Essence, more than all {body.essence}."
            )
        if body.hp and body.stage != "standing":
            raise Refusal(f"{self.name} cannot be {body.stage} with {body.hp} Hits. Change the stage or the Hits too.")
        quietly = Rehearsal.without_dice(book)
        if body.dead or body.hp or body.stage == "undecided":
            return body
        return body.fallen(quietly) if body.stage == "standing" else body._unless_spent(quietly)

    def disabled(self) -> bool:
        return self.stage in ("unconscious", "undecided") or super().disabled()

    def helpless(self) -> bool:
        return self.dead or self.disabled()

    def danger(self) -> str:
        return super().danger() if self.stage == "standing" else self.stage
