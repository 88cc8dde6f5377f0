"""What is done to a creature, and the marks that it leaves."""

from core.base.record import Count, Name, Record, Text
from core.dice.notation import Notation, check_amount
from core.rules.abilities import Ability
from core.rules.classes import Save
from core.rules.condition import Condition
from core.rules.doom_track import PoolDice
from core.rules.tables import DEFAULT_TYPE


class Rider(Record, frozen=True):
    """On a hit, save or take the condition; with no condition, save or die."""

    save: Save = "death"
    condition: Condition | None = None
    # Rolled for each victim, in place of the condition's own length.
    lasts: Notation | None = None
    in_days: bool = False

    def __post_init__(self) -> None:
        check_amount(self.lasts, "a rider's length")

    @property
    def name(self) -> str:
        return self.condition.name if self.condition else "poison" if self.save == "death" else "death"


class Attack(Record, frozen=True):
    name: Name = "attack"
    damage: Notation = "1d6"
    type: Name = DEFAULT_TYPE
    peril: PoolDice = 1
    rider: Rider | None = None

    def __post_init__(self) -> None:
        check_amount(self.damage, "damage")


class Blow(Record, frozen=True):
    """A hit that has landed, with its damage rolled. A system ignores what it has no use for."""

    amount: int
    type: str = DEFAULT_TYPE
    peril: int = 1
    cover: int = 0
    save_bonus: int = 0
    # None leaves it to be offered.
    heroic_save: bool | None = None
    # Its place among the blows of one step, where there are several.
    number: int = 0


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
