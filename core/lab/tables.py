"""A table as it is being edited, and what it would do to a character."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from core.checked import checked, plain
from core.harm.death_tokens.bearer import BLEEDING, TokenBearer
from core.harm.save_or_die.saver import Saver
from core.importers.ranges import range_text
from core.importers.table import Span, flaws, read_effects, read_range
from core.lab.findings import Findings
from core.lab.harm import Study
from core.lab.save_or_die import SaveStudy
from core.odds.survival import answers
from core.record import Record
from core.refusal import Refusal, at
from core.tables import DEFAULT_TYPE, INJURY, RAISE, Row, Table, check_table

DRAFT, IN_USE = "As edited", "In use"


class Line(Record, frozen=True):
    """The three cells of one row, as they are typed."""

    span: str = ""
    text: str = ""
    effects: str = ""
    # What the effects were written from. It stands for as long as they are not retyped.
    row: Row | None = None

    def read(self, number: int) -> Span:
        with at(f"row {number}"):
            low, upto = read_range(self.span)
            if self.row and self.row.effects() == self.effects:
                return Span(low, self.row.but(upto=upto, text=self.text), number)
            row = Row(upto, self.text, **read_effects(self.effects, strict=True))
            return Span(low, checked(plain(row), Row), number)


def lines_of(spans: Sequence[Span]) -> list[Line]:
    def written(span: Span, last: bool) -> str:
        low, upto = span.low, span.row.upto
        return f"{low}+" if last and low == upto else range_text(low, upto)

    return [Line(written(one, one is spans[-1]), one.row.text, one.row.effects(), one.row) for one in spans]


def lines_from(table: Table) -> list[Line]:
    lows = [None, *(row.upto + 1 for row in table)]
    return lines_of([Span(low, row, 0) for low, row in zip(lows, table, strict=False)])


def drafted(name: str, lines: Sequence[Line]) -> tuple[Table | None, list[str], set[int]]:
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
    harmless = name not in (INJURY, RAISE) and not any(
        row.dead or row.dies_in is not None or row.trauma for row in table
    )
    return table, flaws(spans) + ["no row of it can kill."] * harmless, faulty


class TableStudy(Study, frozen=True, kw_only=True, tag="table"):
    name: str
    rows: Table

    def answers(self) -> Iterator[Findings | None]:
        books = {DRAFT: self.book.but(tables=self.book.tables | {self.name: self.rows})}
        books |= {IN_USE: self.book} if self.name in (*self.book.damage_types(), INJURY, RAISE) else {}
        if self.name == RAISE:
            figures = {name: SaveStudy(book, {}).raising() for name, book in books.items()}
            yield Findings((figures[DRAFT],))
            return
        body = self.subject.under(Saver if self.name == INJURY else TokenBearer)
        kind = DEFAULT_TYPE if self.name in (INJURY, BLEEDING) else self.name
        swings = tuple(swing.but(attack=swing.attack.but(type=kind)) for swing in self.threat.swings)
        study = self.but(threat=self.threat.but(swings=swings))
        runs = {name: (body, answers(study.case(body, book))) for name, book in books.items()}
        yield from study.together(runs, self.assumes)
