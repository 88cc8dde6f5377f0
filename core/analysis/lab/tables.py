"""A table as it is being edited, and what it would do to a character."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from core.base.record import Record
from core.base.refusal import Refusal, at
from core.base.validation import checked, plain
from core.odds.findings import Findings
from core.odds.study import Study
from core.prep.importers.ranges import Span, flaws, range_text, read_range
from core.prep.importers.wounds import read_effects
from core.rules.tables import INJURY, RAISE, Row, Table, check_table
from core.systems.registry import HARM_SYSTEMS, CampaignRulebook

DRAFT, IN_USE = "As edited", "In use"


class DraftRow(Record, frozen=True):
    """The cells of one row, as they are typed."""

    span: str = ""
    text: str = ""
    effects: str = ""
    # What the effects were written from. It stands for as long as they are not retyped.
    row: Row | None = None
    # For a house rule: the row's own lines, with | between them.
    do: str = ""

    def read(self, number: int) -> Span:
        with at(f"row {number}"):
            low, upto = read_range(self.span)
            do = tuple(filter(None, map(str.strip, re.findall(r'(?:"[^"]*"|[^|])+', self.do))))
            if self.row and self.row.effects() == self.effects:
                return Span(low, self.row.but(upto=upto, text=self.text, do=do), number)
            row = Row(upto, self.text, do=do, **read_effects(self.effects, strict=True))
            return Span(low, checked(plain(row), Row), number)


def lines_of(spans: Sequence[Span]) -> list[DraftRow]:
    def written(span: Span, last: bool) -> str:
        low, upto = span.low, span.row.upto
        return f"{low}+" if last and low == upto else range_text(low, upto)

    return [
        DraftRow(written(one, one is spans[-1]), one.row.text, one.row.effects(), one.row, " | ".join(one.row.do))
        for one in spans
    ]


def lines_from(table: Table) -> list[DraftRow]:
    lows = [None, *(row.upto + 1 for row in table)]
    return lines_of([Span(low, row, 0) for low, row in zip(lows, table, strict=False)])


def drafted(name: str, lines: Sequence[DraftRow], must_kill: bool = True) -> tuple[Table | None, list[str], set[int]]:
    """The table if it can be played, all that is wrong with it, and the places of the lines at fault."""
    spans, problems, faulty = [], [], set()
    for place, line in enumerate(lines):
        try:
            spans += [line.read(place + 1)] if line.span or line.text or line.effects else []
        except Refusal as refusal:
            problems.append(str(refusal))
            faulty.add(place)
    if problems:
        return None, problems, faulty
    spans.sort(key=lambda span: span.row.upto)
    faulty = {one.line - 1 for pair in pairwise(spans) for one in pair if pair[1].low != pair[0].row.upto + 1}
    table = tuple(span.row for span in spans)
    try:
        check_table(name, table)
    except Refusal as refusal:
        return None, flaws(spans) or [str(refusal)], faulty
    harmless = (
        must_kill
        and name not in (INJURY, RAISE)
        and not any(row.dead or row.dies_in is not None or row.trauma for row in table)
    )
    return table, flaws(spans) + ["no row of it can kill."] * harmless, faulty


class TableStudy(Study[CampaignRulebook], frozen=True, kw_only=True, tag="table"):
    name: str
    rows: Table

    def answers(self) -> Iterator[Findings | None]:
        books = {DRAFT: self.book.but(tables=self.book.tables | {self.name: self.rows})}
        books |= {IN_USE: self.book} if self.name in (*self.book.damage_types(), INJURY, RAISE) else {}
        reader = next(system for system in HARM_SYSTEMS.values() if system.reads(self.name))
        return reader.table_findings(self, self.name, books)
