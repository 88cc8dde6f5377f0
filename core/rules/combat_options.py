"""The combat options, and armour class as the table says it."""

from typing import Literal

from core.base.record import Modifier, Record

Initiative = Literal["side", "party_first", "foes_first", "creature", "creature_each_round", "hand"]
INITIATIVE: dict[Initiative, str] = {
    "side": "By side, d6 each round",
    "party_first": "The party always first",
    "foes_first": "The foes always first",
    "creature": "By creature, d6 once",
    "creature_each_round": "By creature, d6 each round",
    "hand": "Ordered by hand",
}


class CombatOptions(Record, frozen=True):
    initiative: Initiative = "side"
    surprise_bonus: Modifier = 2
    # Only what is shown and typed. State and files always hold ascending AC and a bonus.
    descending_ac: bool = False
    # Spells go off at the end of the round, and are lost by a caster who is hit or passes out first.
    slow_spells: bool = False

    @property
    def by_side(self) -> bool:
        return self.initiative in ("side", "party_first", "foes_first")

    @property
    def by_creature(self) -> bool:
        return self.initiative in ("creature", "creature_each_round")

    def as_said(self, number: int) -> int:
        """An AC, or an attack bonus as THAC0. The same sum turns it back."""
        return 19 - number if self.descending_ac else number

    def to_hit(self, bonus: int) -> str:
        return f"THAC0 {self.as_said(bonus)}" if self.descending_ac else f"{bonus:+d}"
