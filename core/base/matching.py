"""Finding what is meant by a few letters."""

import re
import string
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import TypeVar

from core.base.refusal import Refusal, unknown
from core.base.words import fold, listed, searchable

T = TypeVar("T")
_PLAIN_LETTERS = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"})

_NO_SIGNS = str.maketrans("", "", string.punctuation)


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


def each_squashed(text: str) -> str:
    """Every word squashed, with the spaces left between them."""
    if text.isascii():
        return text.lower().translate(_NO_SIGNS)
    plain = unicodedata.normalize("NFKD", unicodedata.normalize("NFKC", text).casefold()).translate(_PLAIN_LETTERS)
    return re.sub(r"[^\w\s]|_", "", plain)


def _numbers(text: str) -> list[str]:
    return re.findall("[0-9]+", searchable(text))


def _marks(text: str) -> set[str]:
    """The signs in it that are no part of a word. An apostrophe or a hyphen within a word is."""
    return set(re.findall(r"[^\w\s]", re.sub(r"(?<=[^\W\d])[-'’.](?![0-9])", "", searchable(text))))


def _accounted_for(typed: str, name: str) -> bool:
    """Squashing must not turn “gob1 +2” into Goblin 12, or drop a comma."""
    numbers = _numbers(typed)
    return _marks(typed) <= _marks(name) and (len(numbers) < 2 or numbers == _numbers(name)[-len(numbers) :])


def is_exactly(typed: str, name: str) -> bool:
    return squashed(typed) == squashed(name) and _accounted_for(typed, name)


def fits(typed: str, name: str) -> bool:
    """A prefix of the name from any of its words on, or of several words in turn. The 2 of gob2 is a whole number."""
    if not _accounted_for(typed, name):
        return False
    parts, words = words_of(typed), words_of(name)
    letters = parts[-1].rstrip("0123456789") if parts else ""
    if parts and letters != parts[-1] and words and words[-1].isdigit():
        if words.pop() != parts[-1][len(letters) :]:
            return False
        parts = parts[:-1] + [letters] * bool(letters)
    return any(_begin(parts, words[start:]) for start in range(max(1, len(words))))


def _begin(parts: list[str], words: list[str]) -> bool:
    """Whether each part begins the next word, or runs on through several."""
    if not parts:
        return True
    for count in range(1, len(words) + 1):
        if "".join(words[:count]).startswith(parts[0]):
            return _begin(parts[1:], words[count:])
    return False


def one_of(typed: str, options: Mapping[str, T], what: str) -> T:
    if typed in options:
        return options[typed]
    alike = [name for name in options if is_exactly(typed, name)]
    found = alike or [name for name in options if fits(typed, name)]
    if not typed.strip():
        raise Refusal(f"name the {what}.")
    if not found:
        raise unknown(what, typed, options)
    if len(found) > 1:
        raise Ambiguous(typed, [(name, name if alike else squashed(name)) for name in found])
    return options[found[0]]
