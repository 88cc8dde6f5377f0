"""How much is read at once. All of it is far above any real bestiary or table."""

from collections.abc import Iterable
from itertools import islice
from typing import TypeVar

from core.base.refusal import Refusal

T = TypeVar("T")

LONGEST_TEXT = 5_000_000
MOST_LINES = 200_000
MOST_ENTRIES = 5000
MOST_STATS = 100_000


def check_length(text: str) -> None:
    for count, most, what in ((len(text), LONGEST_TEXT, "characters"), (text.count("\n"), MOST_LINES, "lines")):
        if count > most:
            raise _too_many(most, what)


def limited(found: Iterable[T], what: str = "monsters", most: int = MOST_ENTRIES) -> list[T]:
    """Stops reading as soon as there are too many."""
    first = list(islice(found, most + 1))
    if len(first) > most:
        raise _too_many(most, what)
    return first


def _too_many(most: int, what: str) -> Refusal:
    return Refusal(f"this holds more than the {most:,} {what} that can be read at once. Split it up.")
