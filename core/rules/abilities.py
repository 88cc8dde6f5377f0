"""The six ability scores."""

from typing import Annotated, Literal, Self, get_args

from msgspec import Meta, field, structs

from core.base.record import Record

Score = Annotated[int, Meta(ge=0, le=99)]
Ability = Literal["str", "int", "wis", "dex", "con", "cha"]
ABILITIES: tuple[Ability, ...] = get_args(Ability)


def score_modifier(score: int) -> int:
    """From −3 to +3."""
    return sum(score >= least for least in (4, 6, 9, 13, 16, 18)) - 3


class Abilities(Record, frozen=True):
    strength: Score = field(default=10, name="str")
    intelligence: Score = field(default=10, name="int")
    wisdom: Score = field(default=10, name="wis")
    dexterity: Score = field(default=10, name="dex")
    constitution: Score = field(default=10, name="con")
    charisma: Score = field(default=10, name="cha")

    def scores(self) -> dict[Ability, int]:
        return dict(zip(ABILITIES, structs.astuple(self), strict=True))

    def score(self, ability: Ability) -> int:
        return self.scores()[ability]

    def scoring(self, ability: Ability, score: int) -> Self:
        return type(self)(*(self.scores() | {ability: score}).values())
