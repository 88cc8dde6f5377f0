"""The options and tables that a campaign plays by."""

from typing import Any, ClassVar, Self, TypeVar

from core.base.record import Record
from core.base.refusal import unknown
from core.base.words import fold, keyword
from core.rules.calendar import DowntimeOptions, date_text
from core.rules.combat_options import CombatOptions
from core.rules.doom_track import DoomOptions
from core.rules.tables import DAMAGE_TYPES, INJURY, RAISE, Table, built_in


class SharedRules(Record, frozen=True):
    """The options that belong to no one harm system. The registry adds a field for each system's own."""

    doom: DoomOptions = DoomOptions()
    downtime: DowntimeOptions = DowntimeOptions()
    combat: CombatOptions = CombatOptions()


class Rulebook(Record, frozen=True):
    """All that a rule may consult besides the creature and the dice."""

    rules: SharedRules = SharedRules()
    tables: dict[str, Table] = {}  # noqa: RUF012 (msgspec copies an empty default)
    year: int | None = None
    day: int = 1
    # The campaign's own death rules, by name. Each has `tables_read`.
    house_rules: dict[str, Any] = {}  # noqa: RUF012

    @property
    def date(self) -> str:
        return date_text(self.day, self.year)

    def table(self, name: str) -> Table:
        return self.tables.get(name) or built_in(name)

    def damage_types(self) -> list[str]:
        """A table that a house rule reads is none, unless it gives tokens."""
        ruled = {name for rule in self.house_rules.values() for name in rule.tables_read}
        own = (
            name
            for name, rows in self.tables.items()
            if not ruled or keyword(name) not in ruled or any(row.has_tokens for row in rows)
        )
        return [name for name in dict.fromkeys([*DAMAGE_TYPES, *own]) if name not in (INJURY, RAISE)]

    def death_table(self, damage_type: str) -> Table:
        if damage_type in DAMAGE_TYPES or damage_type in self.damage_types():
            return self.table(damage_type)
        if fold(damage_type) != damage_type:
            return self.death_table(fold(damage_type))
        raise unknown("death table for the damage type", damage_type, self.damage_types())


B = TypeVar("B", bound=Rulebook)


class SystemOptions(Record, frozen=True):
    """One harm system's options."""

    # The field of the rules that holds them.
    KEY: ClassVar[str]

    @classmethod
    def of(cls, book: Rulebook) -> Self:
        return getattr(book.rules, cls.KEY, None) or cls()

    def within(self, book: B) -> B:
        """The same rulebook with these options."""
        return book.but(rules=book.rules.but(**{self.KEY: self}))
