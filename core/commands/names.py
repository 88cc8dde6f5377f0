"""Finding who or what is meant by a few letters."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import TypeVar

from core.combat.order import turn_order
from core.creature import Creature
from core.refusal import Refusal, unknown
from core.state import State
from core.words import fold, kind_of, listed, searchable

T = TypeVar("T")
_SIDES = ("party", "foes")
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


def handle(creature: Creature, state: State) -> str:
    """Text that means this creature and no other."""
    text = squashed(creature.name)
    twins = sum(squashed(one.name) == text for one in turn_order(state))
    return text if twins == 1 and text.isalnum() and text not in _SIDES else f"#{creature.id}"


def creature(typed: str, state: State, dead: bool = False) -> Creature:
    present = turn_order(state)
    typed = typed.strip()
    if not typed:
        raise Refusal("name who it is.")
    exact = [one for one in present if typed == f"#{one.id}" or squashed(one.name) == squashed(typed)]
    found = exact or [one for one in present if fits(typed, one.name)]
    # The dead are seldom meant while one of their kind still lives, unless they are what is wanted.
    found = [one for one in found if one.dead == dead] or found
    if not found:
        raise unknown("creature called", typed, [one.name for one in present])
    if len(found) > 1:
        raise Ambiguous(typed, [(one.name, handle(one, state)) for one in found])
    return found[0]


def creatures(typed: str, state: State) -> list[Creature]:
    """Names with commas between. gob* is every living one that fits, and party and foes are the sides."""
    found: list[Creature] = []
    for part in dict.fromkeys(map(str.strip, typed.split(","))):
        side = fold(part)
        if side in _SIDES:
            group = [one for one in turn_order(state) if one.side == side]
        elif part.endswith("*"):
            group = [one for one in turn_order(state) if fits(part[:-1], kind_of(one.name))]
        else:
            found.append(creature(part, state))
            continue
        if all(one.dead for one in group):
            raise Refusal(f"nobody living is meant by “{part}”.")
        found += [one for one in group if not one.dead]
    return list({one.id: one for one in found}.values())
