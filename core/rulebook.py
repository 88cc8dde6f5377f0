"""The options and tables that a campaign plays by."""

from typing import Literal

from core.doom.hours import DoomOptions
from core.harm.death_tokens.addons import DeathTokenOptions
from core.record import Modifier, Record
from core.refusal import unknown
from core.tables import DAMAGE_TYPES, Table, built_in
from core.words import fold


class CombatOptions(Record, frozen=True):
    initiative: Literal["side", "party_first", "foes_first"] = "side"
    surprise_bonus: Modifier = 2


class Rules(Record, frozen=True):
    death_tokens: DeathTokenOptions = DeathTokenOptions()
    doom: DoomOptions = DoomOptions()
    combat: CombatOptions = CombatOptions()


class Rulebook(Record, frozen=True):
    """All that a rule may consult besides the creature and the dice."""

    rules: Rules = Rules()
    tables: dict[str, Table] = {}  # noqa: RUF012 (msgspec copies an empty default)
    year: int | None = None

    def damage_types(self) -> list[str]:
        return list(dict.fromkeys([*DAMAGE_TYPES, *self.tables]))

    def death_table(self, damage_type: str) -> Table:
        if damage_type in self.tables:
            return self.tables[damage_type]
        if damage_type in DAMAGE_TYPES:
            return built_in(damage_type)
        if fold(damage_type) != damage_type:
            return self.death_table(fold(damage_type))
        raise unknown("death table for the damage type", damage_type, self.damage_types())
