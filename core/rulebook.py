"""The options and tables that a campaign plays by."""

from core.calendar import DowntimeOptions, date_text
from core.combat.options import CombatOptions
from core.doom.hours import DoomOptions
from core.harm.death_tokens.addons import DeathTokenOptions
from core.harm.delve.options import DelveOptions
from core.harm.hit_die.options import HitDieOptions
from core.harm.save_or_die.options import SaveOrDieOptions
from core.record import Record
from core.refusal import unknown
from core.tables import DAMAGE_TYPES, INJURY, RAISE, Table, built_in
from core.words import fold


class Rules(Record, frozen=True):
    death_tokens: DeathTokenOptions = DeathTokenOptions()
    save_or_die: SaveOrDieOptions = SaveOrDieOptions()
    hit_die: HitDieOptions = HitDieOptions()
    delve: DelveOptions = DelveOptions()
    doom: DoomOptions = DoomOptions()
    downtime: DowntimeOptions = DowntimeOptions()
    combat: CombatOptions = CombatOptions()


class Rulebook(Record, frozen=True):
    """All that a rule may consult besides the creature and the dice."""

    rules: Rules = Rules()
    tables: dict[str, Table] = {}  # noqa: RUF012 (msgspec copies an empty default)
    year: int | None = None
    day: int = 1

    @property
    def date(self) -> str:
        return date_text(self.day, self.year)

    def table(self, name: str) -> Table:
        return self.tables.get(name) or built_in(name)

    def damage_types(self) -> list[str]:
        return [name for name in dict.fromkeys([*DAMAGE_TYPES, *self.tables]) if name not in (INJURY, RAISE)]

    def death_table(self, damage_type: str) -> Table:
        if damage_type in DAMAGE_TYPES or damage_type in self.damage_types():
            return self.table(damage_type)
        if fold(damage_type) != damage_type:
            return self.death_table(fold(damage_type))
        raise unknown("death table for the damage type", damage_type, self.damage_types())
