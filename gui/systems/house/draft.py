"""A house rule as it stands in the editor, mistakes and all."""

from collections.abc import Collection
from itertools import count
from typing import Self

from msgspec import field

from core.analysis.lab.tables import DraftRow, drafted, lines_from
from core.base.record import Record
from core.base.words import keyword
from core.campaign.actions.house_rules import tables_of_others
from core.campaign.state import State
from core.systems.house.checking import Mistake, mistakes
from core.systems.house.rule import HouseRule, SharedRule


class RuleDraft(Record, frozen=True):
    rule: HouseRule
    tables: dict[str, list[DraftRow]] = field(default_factory=dict)

    @classmethod
    def of(cls, shared: SharedRule) -> Self:
        return cls(shared.rule, {name: lines_from(rows) for name, rows in shared.tables.items()})

    def read(self, name: str, state: State) -> tuple[SharedRule, list[Mistake]]:
        """The rule as far as it can be read, and all that is wrong with it."""
        tables, found = {}, []
        for table, lines in self.tables.items():
            rows, problems, faulty = drafted(table, lines, must_kill=False)
            found += [Mistake(("tables", table, min(faulty, default=-1)), one, rows is None) for one in problems]
            if keyword(table) not in self.rule.tables_read:
                found.append(Mistake(("tables", table, -1), "no line reads this table, so it will be left out.", False))
            elif rows:
                tables[table] = rows
                if any(row.has_tokens or row.dies_in is not None or row.ability for row in rows):
                    said = (
                        "a house rule plays only the effects Dead, Loses and conditions. Write any others under Then."
                    )
                    found.append(Mistake(("tables", table, -1), said, False))
        shared = SharedRule(name, self.rule, tables)
        return shared, found + mistakes(self.rule, shared.within(state.undated_book))


def unused(name: str, taken: Collection[str]) -> str:
    return next(one for number in count(1) if (one := f"{name[:110]}_{number}" if number > 1 else name) not in taken)


def fitted(shared: SharedRule, state: State) -> SharedRule:
    """Any table of its own that has the name of another in the campaign is given a new one."""
    taken = tables_of_others(state, shared.name)
    for name, rows in shared.tables.items():
        if keyword(name) in taken and state.tables.get(name) != rows:
            shared = shared.with_table_renamed(name, unused(keyword(name), taken | set(shared.tables)))
    return shared
