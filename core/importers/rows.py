"""The rows of a table as they were written: in cells, or in lines wrapped across the pages of a PDF."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from core.importers.block import Unread
from core.importers.cells import Cells
from core.importers.effects import KIND
from core.importers.ranges import RANGE, read_range
from core.importers.text import is_blank, plain_dashes, quoted
from core.refusal import Refusal, unless_refused
from core.words import keyword

# How a column's cells are said as effects.
_COLUMNS = {
    "pain": "Pain {}", "bleed": "Bleed {}", "bleeding": "Bleed {}", "trauma": "Trauma {}",
    "internal_bleed": "Trauma {}", "internal_bleeding": "Trauma {}", "dies_in": "Dead in {}", "dead_in": "Dead in {}",
    "lost": "Loses the {}", "ability": "Lowers {}", "chance": "{}%", "dead": "Dead",
}  # fmt: skip
_FROM, _TO = ("from", "min", "low", "minimum"), ("to", "max", "high", "maximum", "upto", "up_to")
_ROLL = re.compile(r"roll|range|total|dice|die|[0-9]*d[0-9]+\w*")
_DANGLES = re.compile(rf"(?i)(?:\b(?:{KIND}|in|for|by|of|and|or|to|within|take|lose)|[+,])$")
_UNIT = re.compile(r"(?i)(?:rounds?|turns?|days?|hours?|weeks?|minutes?|feet|hp|damage|points?)\b")
_FURNITURE = re.compile(r"(?i)(?:page|p\.) ?[0-9]+\b.{0,20}|- ?[0-9]+ ?-|[0-9]+ of [0-9]+|.*(?:©|copyright|order #).*")


@dataclass
class Written:
    line: int
    low: int | None
    high: int
    text: list[str]
    # From columns of their own.
    effects: list[str] = field(default_factory=list)


def is_range(text: str) -> bool:
    return unless_refused(lambda: read_range(text)) is not None


def rows_in_cells(rows: list[Cells]) -> Iterator[Written | Unread]:
    headings: list[str] = []
    last: Written | None = None
    for line, cells in rows:
        words = [keyword(cell) for cell in cells]
        named = [at for at, word in enumerate(headings) if word in _FROM] or [
            at for at, word in enumerate(headings) if word in _TO or _ROLL.fullmatch(word)
        ]
        first = named[0] if named else 0
        if (not any(map(is_range, cells[: first + 2])) and not cells[0][:1].isdigit()) or _ROLL.fullmatch(words[0]):
            if last and not cells[0] and words != headings:
                last.text += cells
            elif not last or words == headings:
                headings = words
            else:
                yield Unread(line, f"{quoted(' '.join(cells))} has no range, and is left out.")
            continue
        try:
            last = _row(line, dict(enumerate(cells)), headings, first, last)
            yield last
        except Refusal as refusal:
            yield Unread(line, str(refusal))


def _row(line: int, cells: dict[int, str], headings: list[str], first: int, last: Written | None) -> Written:
    top = next((at for at, word in enumerate(headings) if word in _TO), None)
    typed = cells.pop(first, "")
    if top == first:
        high = read_range(typed)[1]
        row = Written(line, last.high + 1 if last and last.high < high else high if last else None, high, [])
    else:
        if top is None and not headings and typed.isdigit() and cells.get(1, "").isdigit() and len(cells) > 1:
            top = 1
        if top is not None:
            upper = cells.pop(top, "").strip("+")
            typed = f"up to {upper}" if not typed else typed if is_blank(upper) else f"{typed} to {upper}"
        row = Written(line, *read_range(typed), [])
    for at, cell in cells.items():
        form = _COLUMNS.get(headings[at]) if at < len(headings) else None
        if not form:
            if not is_blank(cell):
                # Each cell is a sentence, unless a comma split one in two.
                if row.text and not row.text[-1].endswith((".", "!", "?")):
                    row.text[-1] += "," if cell[0].islower() else "."
                row.text.append(cell)
        elif not is_blank(cell) and cell.lower() not in ("0", "no", "false", "n"):
            sure = form != "Dead" or cell.lower() in ("yes", "y", "true", "x", "1", "dead", "✓")
            row.effects.append(form.format(cell.rstrip("%")) if sure else f"Dead: {cell}")
    return row


def rows_in_lines(lines: list[str]) -> Iterator[Written | Unread]:
    starts = [row for number, line in enumerate(lines, 1) if (row := _start(number, line))]
    following = {row.line: starts[at + 1] if at + 1 < len(starts) else None for at, row in enumerate(starts)}
    by_line = {row.line: row for row in starts}
    last: Written | None = None
    titles: set[str] = set()
    parted = False
    for number, line in enumerate(lines, 1):
        row, said = by_line.get(number), " ".join(last.text[-2:]).strip() if last else ""
        fits = bool(row and last and _adjoin(last, row))
        if not line or line in titles or (len(line) < 120 and not fits and _FURNITURE.fullmatch(plain_dashes(line))):
            parted = True
        elif row and last and _wrapped(said, row, fits, following[number]):
            last.text.append(line)
        elif row and not fits and _stray(row, last, following[number]):
            parted = True
            if last:
                yield Unread(number, f"{quoted(line)} is taken for a page’s header or footer, and is left out.")
        elif row:
            last, parted = row, False
            yield row
        elif not last:
            titles.add(line)
        elif parted and said.endswith((".", "!")) and not re.match(rf"(?i)(?:{KIND}|dead)\b", line):
            yield Unread(number, f"{quoted(line)} belongs to no row, and is left out.")
        elif re.search(r"[a-z]-$", said) and line[0].islower():
            last.text[-1] = last.text[-1][:-1] + line
        else:
            last.text.append(line)


def _start(number: int, line: str) -> Written | None:
    found = RANGE.match(plain_dashes(line))
    rest = line[found.end() :] if found else ""
    if not found or not re.match(r"$|[ .:)|]|[A-Z][a-z]", rest) or re.match(r"\.[0-9]", rest):
        return None
    totals = unless_refused(lambda: read_range(found[0]))
    return Written(number, *totals, [rest.lstrip(" .:)|-–—")]) if totals else None


def _adjoin(one: Written, other: Written) -> bool:
    return other.low == one.high + 1 or one.low == other.high + 1


def _wrapped(said: str, row: Written, fits: bool, after: Written | None) -> bool:
    """A line may start with a number only because the one before broke off at "Pain" or "for"."""
    if not said or said.endswith((".", "!", "?")) or row.low != row.high:
        return False
    if fits and after and _adjoin(row, after):
        return False
    words = row.text[0]
    return bool(_DANGLES.search(said[-30:]) or _UNIT.match(words)) or (not fits and words[:1].islower())


def _stray(row: Written, last: Written | None, after: Written | None) -> bool:
    """A page number, alone or beside a running title."""
    if row.low != row.high or (after and _adjoin(row, after)):
        return False
    resumes = bool(last and after and _adjoin(last, after))
    return (not row.text[0] and (resumes or not last or not after)) or (resumes and not row.text[0].endswith("."))
