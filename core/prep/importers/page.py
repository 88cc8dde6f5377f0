"""A page of text or Markdown: its stat blocks, each with the name above it and the abilities below."""

import re
from collections.abc import Iterator
from itertools import groupby

from core.prep.importers.block import Block, Unread
from core.prep.importers.cells import markdown_cells
from core.prep.importers.grid import read_grid
from core.prep.importers.limits import limited
from core.prep.importers.names import is_filler, is_rank, is_title, name_as, name_from_lead
from core.prep.importers.obsidian import take_statblocks
from core.prep.importers.runs import read_runs
from core.prep.importers.text import quoted, unmarked

_BULLET = re.compile(r"^[\s>]*(?:[-*+•▶►▪·.] +|[•▶►▪])?")
_HEADING = re.compile(r"#{1,6} ")
_TRAIT = re.compile(r"([^\W\d][^:.]{0,40}): (.+)")
# How many lines above a stat block its name is looked for.
_REACH = 60


def read_page(text: str) -> list[Block | Unread]:
    raw = text.split("\n")
    found = limited(take_statblocks(raw))
    found += limited(_take_tables(raw))
    lines = [_plain(line) for line in raw]
    found += limited(read_runs("\n".join(lines)))
    blocks = sorted((one for one in found if isinstance(one, Block)), key=lambda block: block.line)
    # Monsters in the columns of one table share its place on the page.
    places = [list(group) for _, group in groupby(blocks, lambda block: (block.line, block.last_line))]
    starts, floor = [], 0
    for place in places:
        starts.append(min(_name(block, lines, floor) for block in place))
        floor = place[0].last_line
    for one in found:
        if isinstance(one, Unread):
            lines[one.line - 1] = "# Unread"  # what follows it describes no monster above
    shared = {trait[1]: trait[2] for line in lines[: min([_REACH, *starts])] if (trait := _TRAIT.fullmatch(line))}
    for place, start, stop in zip(places, starts, [*starts[1:], len(lines)], strict=False):
        below = lines[place[0].last_line : stop][:_REACH]
        ends = next((at for at, line in enumerate(below) if _is_heading(line)), None)
        described = Block(start)
        _describe(described, lines[start + 1 : place[0].line - 1], below[:ends])
        for block in place:
            block.notes[:0] = described.notes
            block.traits += [
                (name, shared.get(name, text) if text.startswith("See main") else text)
                for name, text in described.traits
            ]
    return found


def _plain(line: str) -> str:
    line = unmarked(_BULLET.sub("", line)) if line else ""
    return line if any(map(str.isalnum, line)) and not line.startswith(("```", "[!")) else ""


def _take_tables(lines: list[str]) -> Iterator[Block | Unread]:
    """Their lines are blanked, so that nothing is read twice."""
    kinds = ["|" if "|" in line else "\t" if "\t" in line.strip() or line.count("\t") > 1 else "" for line in lines]
    for kind, group in groupby(range(len(lines)), kinds.__getitem__):
        if not kind:
            continue
        places = list(group)
        texts = (lines[at].lstrip("> ") if kind == "|" else f"|{lines[at]}|".replace("\t", "|") for at in places)
        rows = [(at + 1, cells) for at, text in zip(places, texts, strict=True) if (cells := markdown_cells(text))]
        if found := limited(read_grid(rows)):
            lines[places[0] : places[-1] + 1] = [""] * len(places)
            yield from found


def _name(block: Block, lines: list[str], floor: int) -> int:
    """Names the block, and says at which index of `lines` its entry starts."""
    own = block.line - 1
    if not block.name:
        name_from_lead(block)
    above = [at for at in range(own - 1, max(floor, own - _REACH) - 1, -1) if lines[at]]
    if block.name:
        heading = next((line for line in reversed(lines[max(0, own - _REACH) : own]) if _is_heading(line)), "")
        if heading and is_rank(block.name):
            block.name = f"{heading.strip('# ')} ({block.name})"
        return own
    for at in above:
        if _is_heading(lines[at]) or is_title(lines[at], lax=at == above[0] and not _is_subtitle(lines, above)):
            name_as(block, lines[at])
            return at
    if above and len(lines[above[0]]) <= 60:
        name_as(block, lines[above[0]].rstrip("."))
        block.assume(f"Its name is taken from {quoted(lines[above[0]])}.")
        return above[0]
    return own


def _is_heading(line: str) -> bool:
    return bool(_HEADING.match(line)) and not is_filler(line)


def _is_subtitle(lines: list[str], above: list[int]) -> bool:
    """As "Small humanoid" is, under "Goblin"."""
    return len(above) > 1 and lines[above[0]][0].isupper() and is_title(lines[above[1]].lstrip("# "))


def _describe(block: Block, above: list[str], below: list[str]) -> None:
    block.notes += [line for line in above if line and not is_filler(line)]
    for line in filter(None, below):
        trait = _TRAIT.fullmatch(line)
        if trait and len(trait[1].split()) <= 5:
            block.traits.append((trait[1], trait[2]))
        elif block.traits and (line[0].islower() or not block.traits[-1][1].endswith((".", ")", "!"))):
            name, text = block.traits.pop()
            block.traits.append((name, f"{text} {line}"))
        elif not is_filler(line):
            block.notes.append(line)
