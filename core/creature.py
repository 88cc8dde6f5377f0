"""A creature: the interface that every harm system fills in, and the rules that they share."""

from collections.abc import Callable
from typing import Any, ClassVar, Literal, Self, get_args

from msgspec import structs

from core.blow import Blow, Healing, Injury
from core.condition import Condition
from core.dice.notation import Notation
from core.doom.hours import VIGIL, hour_name
from core.play import Play
from core.refusal import Refusal
from core.rulebook import Rulebook
from core.sheet import Sheet
from core.tables import DEFAULT_TYPE, Row
from core.words import capital, fold

Status = Literal["up", "down", "dead"]
# What a blow comes to, mildest first.
Fate = Literal["unhurt", "scratch", "wound", "maiming", "knockout", "dying", "death"]
FATES: tuple[Fate, ...] = get_args(Fate)
_NEEDED = {
    "hp": "at least 1 hit point (hp or max_hp)",
    "hit_die": "a Hit Die (hit_die)",
    "save_death": "a save against death (save_death)",
    "essence": "some Essence (essence)",
}
_BESIDE_THE_ODDS: dict[str, object] = {
    **dict.fromkeys(("id", "character_class", "notes"), ""),
    **dict.fromkeys(("attacks", "injuries", "motifs", "former_abilities", "special"), ()),
    **dict.fromkeys(("outcome", "initiative", "morale", "xp", "arrives"), None),
    **dict.fromkeys(("fame_to_place", "doubt_to_place", "attack_bonus"), 0),
    **dict.fromkeys(("off_guard", "hidden"), False),
    "name": "this creature",
}
TurnStep = Callable[[Any, Play], Any]


class Creature(Sheet, frozen=True, kw_only=True, tag_field="harm", cache_hash=True):
    """What all creatures have. A harm system is a subclass that adds its own keys and overrides the rules."""

    TITLE: ClassVar[str]
    # False where a hit is not a number, so that damage need not be given.
    TAKES_DAMAGE: ClassVar[bool] = True
    # Sheet keys that the system cannot run without.
    NEEDS: ClassVar[tuple[str, ...]] = ("hp",)
    # The keys that play changes, beside hit points.
    IN_PLAY: ClassVar[tuple[str, ...]] = (
        *("id", "conditions", "injuries", "dead", "cause", "died", "retired", "benched", "initiative"),
        *("off_guard", "fled", "arrives", "doom", "outcome", "fame_to_place", "doubt_to_place"),
    )
    # What the system calls its hit points, and the end whose chance the roster gives.
    HP: ClassVar[str] = "HP"
    WORST_END: ClassVar[str] = "dead"

    # The rules that a system overrides. They are only called on the living, with an amount above 0.

    def hit(self, blow: Blow, play: Play) -> Self:
        raise NotImplementedError

    def meet(self, blow: Blow, play: Play) -> Self:
        """The moment before a hit, when a system may offer a way out of it."""
        if blow.heroic_save:
            raise Refusal(f"a Heroic Save is a Delve rule, and {self.name} uses {self.TITLE}.")
        return self.hit(blow, play)

    def damage_dice(self, notation: Notation, book: Rulebook) -> Notation:
        """What is rolled for damage against this creature."""
        return notation

    def exerted(self, play: Play) -> Self:
        """After finishing an attack."""
        return self

    def lying_low(self, play: Play) -> Self:
        """In a forecast: taking whatever stance keeps its wounds from killing it."""
        return self

    def wants_healing(self, book: Rulebook) -> bool:
        """In a forecast: whether it is worth a cure."""
        return self.hurt() and (bool(self.danger()) or 3 * self.hp <= self.max_hp)

    def wants_first_aid(self, book: Rulebook) -> bool:
        return False

    def tended(self, skill: int, play: Play) -> Self:
        """After a try at First Aid, by a healer whose wounds are already counted in `skill`."""
        return self

    def rested(self, play: Play) -> Self:
        if not self.hurt():
            return self
        amount = play.amount(self.side, f"{self.name}'s rest heals", play.book.rules.downtime.rest_heals)
        return self.take_healing(Healing(amount), play)

    def hurt(self) -> bool:
        """Whether healing would do anything."""
        return "hp" in self.NEEDS and self.hp < self.max_hp

    def days_pass(self, days: int, play: Play) -> Self:
        kept = self.end_conditions(lambda condition: 0 < (condition.days or 0) <= days, play).conditions
        return self.but(conditions=tuple(one.but(days=one.days - days) if one.days else one for one in kept))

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
        return self.but(hp=self.hp + restored)

    def turn_steps(self) -> tuple[TurnStep, ...]:
        """The end of turn in steps, so that the odds can merge like states between them."""
        return (Creature.wear_off,)

    def raised(self, play: Play) -> Self:
        return self.but(
            dead=False,
            cause="",
            died="",
            hp=min(1, self.max_hp),
            conditions=(),
            doom=self.doom and self.lowest_hour(play.book),
        )

    def for_odds(self) -> Self:
        """Only what can change the odds, so that states which differ in nothing else are counted as one."""
        disabling = tuple(one.but(on=None) if one.on else one for one in self.conditions if one.disabling)
        return structs.replace(self, conditions=disabling, **_BESIDE_THE_ODDS)

    def felt(self, blow: Blow) -> Blow:
        """The same for a blow. To most systems its type makes no difference."""
        return blow.but(type=DEFAULT_TYPE)

    def fate_since(self, before: Self) -> Fate:
        """The worst that has befallen it. A scratch is the loss of hit points and nothing else."""
        if self.dead:
            return "death"
        if self.danger() == "dying" != before.danger():
            return "dying"
        if self.disabled() and not before.disabled():
            return "knockout"
        if len(self.lost()) > len(before.lost()):
            return "maiming"
        if (self.injuries, self.conditions) != (before.injuries, before.conditions):
            return "wound"
        if self.for_odds().but(hp=0) != before.for_odds().but(hp=0):
            return "wound"
        return "scratch" if self.hp < before.hp else "unhurt"

    def settled(self, book: Rulebook) -> Self:
        """Check a sheet that was typed or edited, and draw the conclusions that its numbers force."""
        for key in self.NEEDS:
            if getattr(self, key) is None or not {"hp": self.max_hp, "pool": self.pool}.get(key, 1):
                what = _NEEDED.get(key, f"“{key}”")
                raise Refusal(f"{self.name} needs {what} to use {self.TITLE}.")
        if self.hp > self.max_hp:
            raise Refusal(f"{self.name} cannot have {self.hp} HP, which is above the maximum of {self.max_hp}.")
        if len({fold(motif.name) for motif in self.motifs}) < len(self.motifs):
            raise Refusal(f"{self.name} has two Motifs of the same name.")
        if self.doom is None and self.born is None and not self.motifs:
            return self
        # Age raises the living. With no age known, an hour stands as it was typed.
        ages = self.doom is None or (self.age(book) is not None and not self.dead)
        hour = max(self.doom or 1, self.lowest_hour(book) if ages else 1)
        return self.but(doom=hour).killed("Vigil") if hour == VIGIL else self.but(doom=hour)

    def report(self) -> dict[str, object]:
        """The system's keys in `replay --json`."""
        return {"hp": self.hp}

    def summary(self) -> list[str]:
        """The same for a person to read."""
        hit_points = [f"{self.hp} of {self.max_hp} {self.HP}"] if "hp" in self.NEEDS else []
        return hit_points + ([f"Doom at {hour_name(self.doom)}"] if self.doom else [])

    def shows_hp(self, book: Rulebook) -> bool:
        return "hp" in self.NEEDS

    def disabled(self) -> bool:
        return any(condition.disabling for condition in self.conditions)

    def helpless(self) -> bool:
        """Attacks on the helpless always hit."""
        return self.dead or any(condition.disabling for condition in self.conditions)

    def past_raising(self) -> bool:
        return False

    def at_worst(self) -> bool:
        """Whether it has met `WORST_END`."""
        return self.dead

    def absence(self) -> str:
        """What it is doing on the bench, if anything."""
        return ""

    def surprised(self) -> bool:
        return self.off_guard

    def modifier(self, book: Rulebook) -> int:
        """What wounds add to AC, attack rolls, saves and skills."""
        return 0

    def danger(self) -> str:
        """What may still kill this creature with no foe near, if anything."""
        return ""

    # The same for every system.

    @property
    def harm(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def status(self) -> Status:
        return "dead" if self.dead else "down" if self.disabled() else "up"

    @classmethod
    def as_typed(cls, keys: dict[str, Any]) -> dict[str, Any]:
        return {"hp": keys.get("max_hp", 0), "max_hp": keys.get("hp", 0), **keys}

    @property
    def calling(self) -> str:
        return f"{self.character_class} {self.level}" if self.character_class else ""

    @property
    def present(self) -> bool:
        return not (self.retired or self.benched or self.fled or self.arrives)

    def armour_class(self, book: Rulebook) -> int:
        return self.ac + self.modifier(book)

    def usual_armour_class(self) -> int:
        return self.ac

    def lost(self) -> list[str]:
        return list(dict.fromkeys(injury.lost for injury in self.injuries if injury.lost and not injury.mended))

    def injury(self, text: str, play: Play) -> Injury:
        return Injury(text=text, date=play.book.date, cause=play.cause)

    def with_mended(self, place: int) -> Self:
        return self.but(
            injuries=(*self.injuries[:place], self.injuries[place].but(mended=True), *self.injuries[place + 1 :])
        )

    def scarred(self, row: Row, play: Play) -> Self:
        """Take a table row's conditions and its lost part."""
        body = self
        for condition in row.conditions:
            play.tell(f"{condition}.", "hurt")
            body = body.with_condition(condition)
        if row.lost and fold(row.lost) not in map(fold, body.lost()):
            play.tell(f"{self.name} loses the {row.lost} for good.", "hurt")
            body = body.but(injuries=(*body.injuries, self.injury(row.text, play).but(lost=row.lost)))
        return body

    def age(self, book: Rulebook) -> int | None:
        return None if self.born is None or book.year is None else book.year - self.born

    def lowest_hour(self, book: Rulebook) -> int:
        return book.rules.doom.lowest_hour(self.age(book))

    def check_hour(self, hour: int, book: Rulebook) -> None:
        if hour < (lowest := self.lowest_hour(book)):
            raise Refusal(f"{self.name}'s track cannot go below {hour_name(lowest)}, the lowest hour for their age.")

    def unharmed(self) -> Self:
        """Another of the same kind, as it was before play touched it."""
        defaults = {key.name: key.default for key in structs.fields(self) if key.name in self.IN_PLAY}
        return self.but(hp=self.max_hp, **defaults)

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

    def with_condition(self, condition: Condition) -> Self:
        for index, held in enumerate(self.conditions):
            if (fold(held.name), held.disabling) == (fold(condition.name), condition.disabling):
                return self.but(
                    conditions=(*self.conditions[:index], held.joined(condition), *self.conditions[index + 1 :])
                )
        return self.but(conditions=(*self.conditions, condition))

    def end_conditions(self, ends: Callable[[Condition], bool], play: Play) -> Self:
        for condition in filter(ends, self.conditions):
            play.tell(f"{capital(condition.name)} ends for {self.name}.", "good")
        return self.but(conditions=tuple(condition for condition in self.conditions if not ends(condition)))

    def wear_off(self, play: Play) -> Self:
        return self.count_round(None, play) if self.conditions else self

    def count_round(self, on: str | None, play: Play) -> Self:
        """Take a round off each condition that is counted on this turn."""
        kept = self.end_conditions(lambda condition: condition.on == on and condition.rounds == 1, play).conditions
        return self.but(
            conditions=tuple(one.but(rounds=one.rounds - 1) if one.rounds and one.on == on else one for one in kept)
        )

    def take_hit(self, blow: Blow, play: Play) -> Self:
        play.victim, play.warded = self.id, False
        if self.dead:
            play.tell(f"{self.name} is already dead.")
        return self if self.dead or blow.amount <= 0 else self.meet(blow, play)

    def take_healing(self, healing: Healing, play: Play) -> Self:
        if self.dead:
            play.tell(f"{self.name} is past healing.")
        return self if self.dead or healing.amount <= 0 else self.heal(healing, play)

    def end_turn(self, play: Play) -> Self:
        creature, play.victim = self, self.id
        for step in self.turn_steps():
            if not creature.dead:
                creature = step(creature, play)
        return creature
