"""A creature: the interface that every harm system fills in, and the rules that they share."""

from collections.abc import Callable
from typing import Any, ClassVar, Literal, Self

from core.base.refusal import Refusal
from core.base.words import fold, stopped
from core.dice.notation import Notation
from core.rules.blow import Blow, Healing
from core.rules.doom_track import VIGIL
from core.rules.field_marks import needs_of
from core.rules.play import Play
from core.rules.rulebook import Rulebook
from core.rules.sheet import Sheet

Status = Literal["up", "down", "dead"]
TurnStep = Callable[[Any, Play], Any]


class Creature(Sheet, frozen=True, kw_only=True, tag_field="harm", cache_hash=True):
    """What all creatures have. A harm system is a subclass that adds its own keys and overrides the rules."""

    TITLE: ClassVar[str]
    # False where a hit is not a number, so that damage need not be given.
    TAKES_DAMAGE: ClassVar[bool] = True
    HAS_HP: ClassVar[bool] = True
    # Whether a blow's type changes what the system does with it.
    READS_DAMAGE_TYPE: ClassVar[bool] = False
    # What the system calls its hit points, and the end whose chance the roster gives.
    HP: ClassVar[str] = "HP"
    WORST_END: ClassVar[str] = "dead"
    # Whether a forecast counts those who are still in danger at the last, as neither dead nor safe.
    LEFT_FAILING: ClassVar[bool] = False

    # The rules that a system overrides. They are only called on the living, with an amount above 0.

    def hit(self, blow: Blow, play: Play) -> Self:
        raise NotImplementedError

    def meet(self, blow: Blow, play: Play) -> Self:
        """The moment before a hit, when a system may offer a way out of it."""
        if blow.heroic_save:
            raise Refusal(f"{self.name} uses {self.TITLE}, which has no Heroic Save.")
        return self.hit(blow, play)

    def wards_off(self, effect: str, guard: Blow, play: Play) -> Self:
        """The same before a harmful effect that is no hit. A system that ignores it sets `play.warded`."""
        return self

    def regenerated(self, amount: int) -> Self:
        return self.but(hp=self.hp + amount)

    def damage_dice(self, notation: Notation, book: Rulebook) -> Notation:
        """What is rolled for damage against this creature."""
        return notation

    def exerted(self, play: Play) -> Self:
        """After finishing an attack."""
        return self

    def stood_down(self) -> Self:
        """When a fight ends."""
        return self

    def fight_ends(self, won: bool, play: Play) -> Self:
        """For those of the party who are present, before they stand down."""
        return self

    def ten_minutes_pass(self, play: Play) -> Self:
        return self

    def rested(self, play: Play) -> Self:
        if not self.hurt():
            return self
        amount = play.amount(self, f"{self.name}'s rest heals", play.book.rules.downtime.rest_heals)
        return self.take_healing(Healing(amount), play)

    def hurt(self) -> bool:
        """Whether healing would do anything."""
        return self.HAS_HP and self.hp < self.max_hp

    def days_pass(self, days: int, play: Play) -> Self:
        return self

    def pay_for_restoration(self, play: Play) -> Self:
        """The price of a lost part made whole."""
        return self

    def heal(self, healing: Healing, play: Play) -> Self:
        restored = min(healing.amount, self.max_hp - self.hp)
        now = f"{self.hp + restored} of {self.max_hp}"
        play.tell(
            f"{self.name} regains {restored} {self.HP}: {now}." if restored else f"{self.name} is at full {self.HP}.",
            "good",
        )
        return self.but(hp=self.hp + restored, seared=min(self.seared, self.max_hp - self.hp - restored))

    def turn_steps(self) -> tuple[TurnStep, ...]:
        """The system's part of the end of turn, in steps, so that the odds can merge like states between them."""
        return ()

    def raised(self, play: Play) -> Self:
        if self.permanently_dead:
            raise Refusal(f"{self.name} is permanently dead, and cannot be raised.")
        return self.but(
            dead=False,
            cause="",
            died="",
            epitaph="",
            hp=min(1, self.max_hp),
            conditions=(),
            casting=None,
            casting_at=(),
            doom=self.doom and self.lowest_hour(play.book),
        )

    def settled(self, book: Rulebook) -> Self:
        """Check a sheet that was typed or edited, and draw the conclusions that its numbers force."""
        if self.HAS_HP and not self.max_hp:
            raise Refusal(f"{self.name} needs at least 1 hit point to use {stopped(self.TITLE)}", key="hp or max_hp")
        for key, need in needs_of(type(self)).items():
            if (value := getattr(self, key)) is None or (need.least is not None and value < need.least):
                raise Refusal(f"{self.name} needs {need.what} to use {stopped(self.TITLE)}", key=key)
        if self.hp > self.max_hp:
            raise Refusal(f"{self.name} cannot have {self.hp} HP, which is above the maximum of {self.max_hp}.")
        if len({fold(motif.name) for motif in self.motifs}) < len(self.motifs):
            raise Refusal(f"{self.name} has two Motifs of the same name.")
        if self.permanently_dead and not self.dead:
            return self.killed("A death past raising").settled(book)
        if self.doom is None and self.born is None and not self.motifs:
            return self
        # Age raises the living. With no age known, an hour stands as it was typed.
        ages = self.doom is None or (self.age(book) is not None and not self.dead)
        hour = max(self.doom or 1, self.lowest_hour(book) if ages else 1)
        return self.but(doom=hour).killed("Vigil") if hour == VIGIL else self.but(doom=hour)

    def most_felt(self, book: Rulebook) -> int | None:
        """The damage past which more would do nothing further, if there is any. It only saves the odds some work."""
        return None

    def shows_hp(self, book: Rulebook) -> bool:
        return self.HAS_HP

    def disabled(self) -> bool:
        return any(condition.disabling for condition in self.conditions)

    def helpless(self) -> bool:
        return self.dead or any(condition.disabling for condition in self.conditions)

    def is_always_hit(self) -> bool:
        return self.helpless()

    @property
    def rule_title(self) -> str:
        return self.TITLE

    @classmethod
    def stops_short_of_death(cls) -> bool:
        return cls.WORST_END != Creature.WORST_END

    @classmethod
    def risk_named(cls) -> str:
        """The word that goes with the chance of `WORST_END`."""
        return "out" if cls.stops_short_of_death() else "dies"

    def at_worst(self) -> bool:
        """Whether it has met `WORST_END`."""
        return self.dead

    def surprised(self) -> bool:
        return self.off_guard

    def modifier(self, book: Rulebook) -> int:
        """What wounds add to AC, attack rolls, saves and skills."""
        return 0

    def danger(self) -> str:
        """What may still kill it with no foe near, if anything. The odds of a blow know "dying" as a severity."""
        return next((one.name for one in self.conditions if one.hurts or (one.kills and (one.rounds or one.days))), "")

    # The same for every system.

    @property
    def harm(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def status(self) -> Status:
        return "dead" if self.dead else "down" if self.disabled() else "up"

    def own_armour_class(self, book: Rulebook) -> int:
        """With its wounds counted, but not its conditions."""
        return self.ac + self.modifier(book)

    def armour_class(self, book: Rulebook, missile: bool = False) -> int:
        if not self.conditions:
            return self.own_armour_class(book)
        usual = self.usual_armour_class()
        least = max(max(one.least_ac or usual, (missile and one.least_missile_ac) or usual) for one in self.conditions)
        return self.own_armour_class(book) + max(0, least - usual) + self.condition_bonus("ac")

    def usual_armour_class(self) -> int:
        return self.ac

    def with_armour_class(self, ac: int) -> Self:
        return self.but(ac=ac)

    def killed(self, cause: str) -> Self:
        return self if self.dead else self.but(dead=True, cause=cause)

    def dies(self, cause: str, play: Play) -> Self:
        play.tell(f"{self.name} is dead.", "grave")
        return self.killed(f"{cause} ({play.cause})" if play.cause else cause).but(died=play.book.date)

    def lose_hp(self, amount: int, play: Play) -> Self:
        lost = min(amount, self.hp)
        if lost:
            play.tell(f"{self.name} loses {lost} {self.HP}: {self.hp - lost} of {self.max_hp} left.", "hurt")
        return self.but(hp=self.hp - lost) if lost else self

    def take_healing(self, healing: Healing, play: Play) -> Self:
        if self.dead:
            play.tell(f"{self.name} is past healing.")
        return self if self.dead or healing.amount <= 0 else self.heal(healing, play)
