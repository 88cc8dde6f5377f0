"""Character classes. They only fill in a sheet's defaults."""

from functools import cache
from typing import Annotated, Literal, get_args

from msgspec import Meta

import resources
from core.base.record import Modifier, Name, Positive, Record
from core.base.validation import exactly

HitDie = Literal[4, 6, 8, 10, 12, 20]
Save = Literal["death", "wands", "paralysis", "breath", "spells"]
SAVES: tuple[Save, ...] = get_args(Save)
SAVE_NAMES: dict[str, Save] = {**{name: name for name in SAVES}, "poison": "death"}


class LevelBand(Record, frozen=True):
    """What a class has from one level on."""

    level: Positive
    attack_bonus: Modifier
    saves: Annotated[tuple[Modifier, ...], Meta(min_length=5, max_length=5)]


class CharacterClass(Record, frozen=True):
    hit_die: HitDie
    ranks: Annotated[tuple[LevelBand, ...], Meta(min_length=1)]
    # The spell list that it casts from, and whether it turns undead.
    spells: Name | None = None
    turns_undead: bool = False

    def defaults(self, level: int) -> dict[str, int]:
        """Sheet keys for this level. Hit points are a full die at first level, and the average after."""
        rank = max((rank for rank in self.ranks if rank.level <= level), key=lambda r: r.level, default=self.ranks[0])
        return {
            "hit_die": self.hit_die,
            "max_hp": self.hit_die + (level - 1) * (self.hit_die + 1) // 2 if level else self.hit_die // 2,
            "attack_bonus": rank.attack_bonus,
            **{f"save_{name}": number for name, number in zip(SAVES, rank.saves, strict=True)},
        }


@cache
def built_in_classes() -> dict[str, CharacterClass]:
    return exactly(resources.load("classes"), dict[str, CharacterClass])
