"""What is done to a creature, and the marks that it leaves."""

from typing import Annotated

from msgspec import Meta

from core.base.record import Count, Modifier, Name, Record, Text
from core.dice.notation import Notation, check_amount
from core.rules.abilities import Ability
from core.rules.classes import Save
from core.rules.condition import Condition, Made
from core.rules.doom_track import PoolDice
from core.rules.tables import DEFAULT_TYPE


class Rider(Record, frozen=True):
    """On a hit, save or take the condition or the drain; with neither, save or die."""

    save: Save = "death"
    condition: Condition | None = None
    # Rolled for each victim, in place of the condition's own length.
    lasts: Notation | None = None
    in_days: bool = False
    in_turns: bool = False
    no_save: bool = False
    save_bonus: Modifier = 0
    # Levels; or with `saps`, points of that ability.
    drains: Annotated[int, Meta(ge=0, le=20)] = 0
    saps: Ability | None = None
    # A kind of creature that it does nothing to.
    spares: Name | None = None

    def __post_init__(self) -> None:
        check_amount(self.lasts, "a rider's length")

    @property
    def name(self) -> str:
        if self.condition:
            return self.condition.name
        return "drain" if self.drains else "poison" if self.save == "death" else "death"


class Attack(Record, frozen=True):
    name: Name = "attack"
    damage: Notation = "1d6"
    type: Name = DEFAULT_TYPE
    peril: PoolDice = 1
    rider: Rider | None = None
    missile: bool = False
    # Attacks with the same label and the same `missile` are made together.
    routine: Annotated[str, Meta(max_length=140)] = ""
    bonus: Modifier = 0
    made: Made | None = None

    def __post_init__(self) -> None:
        check_amount(self.damage, "damage")


class Blow(Record, frozen=True):
    """A hit that has landed, with its damage rolled. A system ignores what it has no use for."""

    amount: int
    # Empty for a power that has none.
    type: str = DEFAULT_TYPE
    peril: int = 1
    cover: int = 0
    save_bonus: int = 0
    # None leaves it to be offered.
    heroic_save: bool | None = None
    # Its place among the blows of one step, where there are several.
    number: int = 0
    made: Made | None = None
    # It passes the target's defences, as Bleed does.
    anyway: bool = False
    # A type with no death table reads the default one, and is not refused.
    any_type: bool = False


class Healing(Record, frozen=True):
    amount: int
    # The kinds of wound that the healer treats first.
    first: tuple[str, ...] = ()
    essence: int = 1


class Injury(Record, frozen=True):
    """It stays on the sheet for good, even once a part is restored or a score recuperated."""

    lost: Name | None = None
    text: Text = ""
    ability: Ability | None = None
    points: Count = 0
    date: Text = ""
    cause: Text = ""
    mended: bool = False

    def __str__(self) -> str:
        if self.lost:
            return f"Lost {self.lost}"
        return f"{self.ability.upper()} −{self.points}" if self.ability else self.text


UNGUARDED = Blow(0)
