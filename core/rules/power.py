"""A spell, a breath, a potion, a wand or a trap, as data."""

from typing import Annotated, Literal, Self

from msgspec import Meta

from core.base.record import Count, Modifier, Name, Record
from core.base.refusal import Refusal
from core.base.words import fold
from core.dice.notation import Notation, check_amount, repeated
from core.rules.classes import Save
from core.rules.condition import Condition, Made
from core.rules.doom_track import PoolDice

PowerKind = Literal["ability", "spell", "item", "trap"]
Aim = Literal["enemies", "allies", "self"]
# Damage that is the user's present hit points.
PRESENT_HP = "hp"
Words = Annotated[tuple[Name, ...], Meta(max_length=40)]


class Power(Record, frozen=True, kw_only=True):
    name: Name
    # A night's rest renews all but an item.
    kind: PowerKind = "ability"
    text: Annotated[str, Meta(max_length=4000)] = ""
    uses: Count | None = None
    used: Count = 0
    # For a spell: its level in each list that has it, such as cleric.
    lists: tuple[tuple[Name, Annotated[int, Meta(ge=1, le=9)]], ...] = ()

    # Whom it can touch.
    aim: Aim | None = None
    only: Name | None = None
    spares: Name | None = None
    up_to: Count | None = None
    hit_dice: Notation | None = None
    attack_roll: Literal["melee", "missile"] | None = None
    save: Save | None = None
    save_bonus: Modifier = 0
    # In place of that, when it catches only one.
    lone_save_bonus: Modifier | None = None
    on_save: Literal["negates", "half"] = "negates"

    # What it does.
    damage: Notation | None = None
    type: Name | None = None
    peril: PoolDice = 1
    # Its damage does not count as magic.
    mundane: bool = False
    heals: Notation | None = None
    temp_hp: Notation | None = None
    # Conditions that it ends. Where it ends one, it does not heal as well.
    cures: Words = ()
    condition: Condition | None = None
    lasts: Notation | None = None
    in_turns: bool = False
    in_days: bool = False
    kills: bool = False
    routs: bool = False
    turns_undead: bool = False
    # What the user's level multiplies. Darts are damage that is dealt once, and twice more for each five levels.
    scales: Literal["damage", "lasts", "darts"] | None = None

    # For a forecast: how many it catches, the fewest enemies that it is worth, and the percent chance of choosing it.
    catches: Notation = 1
    worth: Count = 1
    chance: Annotated[int, Meta(ge=0, le=100)] = 100

    def __post_init__(self) -> None:
        amounts = {"heals": self.heals, "temp_hp": self.temp_hp, "lasts": self.lasts, "hit_dice": self.hit_dice}
        for key, amount in (
            amounts | {"damage": None if self.breathes else self.damage, "catches": self.catches}
        ).items():
            check_amount(amount, key)
        if self.damage is not None and (self.heals is not None or self.temp_hp is not None):
            raise Refusal(f"{self.name} both harms and heals. Make it two powers.")
        if self.heals is not None and self.temp_hp is not None:
            raise Refusal(f"{self.name} both heals and gives temporary hit points. Make it two powers.")

    @property
    def breathes(self) -> bool:
        return isinstance(self.damage, str) and fold(self.damage) == PRESENT_HP

    @property
    def made(self) -> Made | None:
        return None if self.mundane else "magic"

    @property
    def left(self) -> int | None:
        return None if self.uses is None else max(0, self.uses - self.used)

    @property
    def aimed_at(self) -> Aim:
        return self.aim or ("allies" if self.heals is not None or self.temp_hp is not None or self.cures else "enemies")

    @property
    def harmful(self) -> bool:
        """Whether the rules can play it against an enemy."""
        effects = (self.damage is not None, self.condition, self.kills, self.routs, self.turns_undead)
        return self.aimed_at == "enemies" and any(effects)

    @property
    def words_only(self) -> bool:
        return not self.harmful and (self.heals, self.temp_hp, self.condition) == (None,) * 3 and not self.cures

    def darts(self, level: int) -> int:
        return 1 + 2 * (max(0, level - 1) // 5) if self.scales == "darts" else 1

    def at_level(self, level: int) -> Self:
        """With its numbers as a user of this level has them, and all its darts at one target."""
        if self.scales == "lasts" and self.lasts is not None:
            return self.but(lasts=repeated(self.lasts, max(1, level)), scales=None)
        if self.scales and self.damage is not None and not self.breathes:
            count = self.darts(level) if self.scales == "darts" else max(1, level)
            return self.but(damage=repeated(self.damage, count), scales=None)
        return self

    def against(self, count: int) -> Self:
        """As it is when it catches so many."""
        return self if count != 1 or self.lone_save_bonus is None else self.but(save_bonus=self.lone_save_bonus)

    def renewed(self) -> Self:
        return self if self.kind == "item" else self.but(used=0)


Powers = Annotated[tuple[Power, ...], Meta(max_length=100)]
