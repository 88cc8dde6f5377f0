"""A death rule as it is written, and a rule together with its tables."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any, Literal, Self

from msgspec import field

import resources
from core.base.record import Name, Record, Text
from core.base.refusal import Refusal
from core.base.validation import exactly
from core.base.words import keyword
from core.rules.rulebook import B, Rulebook
from core.rules.tables import BUILT_IN, Table
from core.systems.house.language import read_line

Expression = int | str
Lines = tuple[str, ...]
# Each moment, what it is called, and the further names that its lines may read.
MOMENTS = {
    "hit": ("When hit", ("damage", "before", "excess")),
    "turn": ("At the end of their turn", ()),
    "healed": ("When healed", ("healing", "before")),
    "fight_end": ("When the fight ends", ("won",)),
    "ten_minutes": ("Every ten minutes", ()),
    "rest": ("At a rest", ()),
}


class RuleAction(Record, frozen=True):
    name: str
    by: Literal["self", "ally"] = "self"
    when: Expression = 1
    do: Lines = ()


class HouseRule(Record, frozen=True):
    title: Text = ""
    about: Text = ""
    # Whose rule it is, where it was read, and under what licence.
    source: Text = ""
    # Where the source is silent, and what of it is not played.
    rulings: tuple[Text, ...] = ()
    left_to_the_gm: tuple[Text, ...] = ()
    tracks: dict[str, Expression] = field(default_factory=dict)
    floor: Expression = 0
    soak: Expression = 0
    always_hit: bool = False
    down: Expression = 0
    failing: Expression = 0
    penalty: Expression = 0
    hit: Lines = ()
    healed: Lines = ()
    turn: Lines = ()
    fight_end: Lines = ()
    ten_minutes: Lines = ()
    rest: Lines = ()
    actions: tuple[RuleAction, ...] = ()

    @classmethod
    def as_typed(cls, keys: dict[str, Any]) -> dict[str, Any]:
        """One line needs no list, and true and false will do for 1 and 0."""
        lines = {key: [keys[key]] for key in MOMENTS if isinstance(keys.get(key), str)}
        return keys | lines | {key: int(keys[key]) for key in ("down", "failing") if isinstance(keys.get(key), bool)}

    @property
    def caps(self) -> dict[str, Expression]:
        """By the tracks' names as lines read them."""
        return {name.lower(): cap for name, cap in self.tracks.items()}

    @property
    def minds_damage(self) -> bool:
        """Whether a blow's size can matter for anything but the hit points that it takes."""
        return bool(self.soak or _tables_read(self.hit) or re.search(r"(?i)damage|excess", " ".join(self.hit)))

    def every_line(self) -> Lines:
        return (
            *(line for moment in MOMENTS for line in getattr(self, moment)),
            *(line for one in self.actions for line in one.do),
        )

    @property
    def tables_read(self) -> frozenset[str]:
        """As keywords."""
        return _tables_read(self.every_line())


@lru_cache(maxsize=256)
def _tables_read(lines: Lines) -> frozenset[str]:
    def names() -> Iterator[str]:
        for line in lines:
            with suppress(Refusal):
                yield from (keyword(one.name) for one in read_line(line).then if one.does == "table")

    return frozenset(names())


def table_called(name: str, book: Rulebook) -> Table | None:
    if name in book.tables:
        return book.tables[name]
    found = next((one for one in (*book.tables, *BUILT_IN) if keyword(one) == keyword(name)), None)
    return book.table(found) if found else None


class SharedRule(Record, frozen=True):
    """All that is needed to play one rule in another campaign."""

    name: Name
    rule: HouseRule
    tables: dict[str, Table] = field(default_factory=dict)

    @classmethod
    def from_book(cls, name: str, book: Rulebook) -> Self:
        rule: HouseRule = book.house_rules[name]
        return cls(name, rule, {key: rows for key, rows in book.tables.items() if keyword(key) in rule.tables_read})

    @property
    def title(self) -> str:
        return self.rule.title or self.name

    def within(self, book: B) -> B:
        return book.but(house_rules=book.house_rules | {self.name: self.rule}, tables=book.tables | self.tables)

    def with_table_renamed(self, old: str, new: str) -> Self:
        def renamed(lines: Lines) -> Lines:
            def swap(found: re.Match[str]) -> str:
                return f"table {new}" if found[1] and keyword(found[1]) == keyword(old) else found[0]

            return tuple(re.sub(r'(?i)\btable\s+("[^"]*"|\w+)|"[^"]*"', swap, line) for line in lines)

        actions = tuple(one.but(do=renamed(one.do)) for one in self.rule.actions)
        rule = self.rule.but(actions=actions, **{moment: renamed(getattr(self.rule, moment)) for moment in MOMENTS})
        return self.but(rule=rule, tables={new if name == old else name: rows for name, rows in self.tables.items()})


@cache
def presets() -> dict[str, SharedRule]:
    found = {}
    for path in sorted((resources.FOLDER / "house_rules").glob("*.toml")):
        keys = resources.load(f"house_rules/{path.stem}")
        ((name, rule),) = keys["house_rules"].items()
        found[name] = exactly({"name": name, "rule": rule, "tables": keys.get("tables", {})}, SharedRule)
    return dict(sorted(found.items(), key=lambda pair: pair[1].title))
