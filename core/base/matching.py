"""Finding what is meant by a few letters."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import TypeVar

from core.base.refusal import Refusal, unknown
from core.base.words import fold, listed, searchable

T = TypeVar("T")
_PLAIN_LETTERS = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"})


class Ambiguous(Refusal):
    """Several fit. `choices` holds each one's name, and the text that would mean only that one."""

    def __init__(self, typed: str, choices: list[tuple[str, str]]) -> None:
        names = [name for name, _ in choices]
        super().__init__(f"which “{typed}”? {listed(names if len(names) < 6 else [*names[:4], 'another'], 'or')}.")
        self.typed = typed
        self.choices = choices


def words_of(text: str) -> list[str]:
    """Without case, accents or punctuation."""
    return re.findall(r"[^\W_]+", re.sub("['’]", "", searchable(text)).translate(_PLAIN_LETTERS)) or fold(text).split()


@lru_cache(maxsize=1024)
def squashed(text: str) -> str:
    return "".join(words_of(text))


def fits(typed: str, name: str) -> bool:
    """A prefix of the name from any of its words on. In gob2, the 2 must be its whole number."""
    text, words = squashed(typed), words_of(name)
    letters = text.rstrip("0123456789")
    number = text[len(letters) :]
    if number and words and words[-1].isdigit():
        if words.pop() != number:
            return False
    else:
        letters += number
    return any("".join(words[start:]).startswith(letters) for start in range(max(1, len(words))))


def one_of(typed: str, options: Mapping[str, T], what: str) -> T:
    if typed in options:
        return options[typed]
    alike = [name for name in options if squashed(name) == squashed(typed)]
    found = alike or [name for name in options if fits(typed, name)]
    if not typed.strip():
        raise Refusal(f"name the {what}.")
    if not found:
        raise unknown(what, typed, options)
    if len(found) > 1:
        raise Ambiguous(typed, [(name, name if alike else squashed(name)) for name in found])
    return options[found[0]]
