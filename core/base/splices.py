"""A small change to a long text, told without repeating the text."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import accumulate
from typing import ClassVar

from core.base.record import Record
from core.base.refusal import Refusal

# A text shorter than this is simply told again.
LONG = 2000
# Up to the end of a sentence or a line, or failing that 200 letters.
_PIECE = re.compile(r"[^.\n]{1,200}[.\n]?|[.\n]")


class Splice(Record, frozen=True):
    """At `offset` characters from the start, `old` gives way to `new`."""

    VERBATIM: ClassVar[bool] = True

    offset: int
    old: str = ""
    new: str = ""

    def reversed(self) -> "Splice":
        return Splice(self.offset, self.new, self.old)


def splices(old: object, new: object) -> tuple[Splice, ...]:
    """Last first, so that each offset holds when its turn comes. None if the texts are short, or little alike."""
    if not isinstance(old, str) or not isinstance(new, str) or min(len(old), len(new)) < LONG:
        return ()
    start = _shared(old, new)
    end = _shared(old[start:][::-1], new[start:][::-1])
    # To whole words, so that a search finds what was added.
    start -= len(re.match(r"\w{0,40}", old[:start][::-1])[0])  # type: ignore[index]
    end -= len(re.match(r"\w{0,40}", old[len(old) - end :])[0])  # type: ignore[index]
    was, now = (_PIECE.findall(text[start : len(text) - end]) for text in (old, new))
    offsets = list(accumulate(map(len, was), initial=start))
    found = [
        Splice(offsets[a], "".join(was[a:b]), "".join(now[c:d]))
        for kind, a, b, c, d in SequenceMatcher(None, was, now).get_opcodes()
        if kind != "equal"
    ]
    return tuple(found[::-1]) if sum(len(one.old) + len(one.new) + 40 for one in found) < len(new) else ()


def _shared(one: str, other: str) -> int:
    return next(
        (at for at, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), min(len(one), len(other))
    )


def spliced(text: str, edits: Iterable[Splice]) -> str:
    for one in edits:
        if not 0 <= one.offset <= len(text) or not text.startswith(one.old, one.offset):
            raise Refusal(f"the text does not have “{one.old[:40]}” at {one.offset}, where it is to be changed.")
        text = text[: one.offset] + one.new + text[one.offset + len(one.old) :]
    return text
