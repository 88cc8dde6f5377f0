"""Amounts as people type them: 5, d6, 2D6 + 1, 1d4 + -1, 1d6+1d4, 1d6x10, d%."""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby

from core.base.record import Record
from core.base.refusal import Refusal

MOST_DICE = 100
MOST_SIDES = 1000
LARGEST = 1_000_000

# An amount as it is stored: a number, or dice notation.
Notation = int | str
# The sides of each die. A die that is subtracted has its sides negated.
Dice = tuple[int, ...]

_SIGNS = str.maketrans({"−": "-", "–": "-", "—": "-", "‐": "-", "×": "x", "*": "x"})
_TERM = re.compile(r"([+-]+)(?:([0-9]*)d([0-9]+|%)|([0-9]+))(?:x([0-9]+))?")
_BRACKETED = re.compile(r"\(([^()]*)\)(?:x([0-9]+))?([+-][^()d]*)?")


class Amount(Record, frozen=True):
    """The total of `dice`, multiplied by `times`, plus `bonus`."""

    dice: Dice = ()
    times: int = 1
    bonus: int = 0

    def value(self, total: int) -> int:
        return total * self.times + self.bonus

    @property
    def most(self) -> int:
        return self.value(sum(max(sides, -1) for sides in self.dice))

    def mean_rounded_down(self) -> int:
        return sum(die + (1 if die > 0 else -1) for die in self.dice) * self.times // 2 + self.bonus

    def __str__(self) -> str:
        if not self.dice:
            return str(self.bonus)
        text = dice_text(self.dice, always_count=True)
        if self.times != 1:
            text = f"({text})x{self.times}" if len(set(self.dice)) > 1 else f"{text}x{self.times}"
        return f"{text}{self.bonus:+d}" if self.bonus else text


def dice_text(dice: Dice, always_count: bool = False) -> str:
    text = ""
    for sides, like in groupby(dice):
        count = len(list(like))
        text += f"{'+' if sides > 0 else '-'}{count if always_count or len(dice) > 1 else ''}d{abs(sides)}"
    return text.removeprefix("+")


@lru_cache(maxsize=1024)
def parse(notation: Notation) -> Amount:
    amount = Amount(bonus=notation) if isinstance(notation, int) else _parse_text(notation)
    if amount.times * sum(map(abs, amount.dice)) + abs(amount.bonus) > LARGEST:
        raise Refusal(f"“{notation}” is too large: an amount can be at most {LARGEST:,}.")
    return amount


def stored(notation: Notation) -> Notation:
    """The tidy form of what was typed."""
    amount = parse(notation)
    return str(amount) if amount.dice else amount.bonus


def check_amount(notation: Notation | None, what: str) -> None:
    """Dice may come to less than nothing, which counts as 0. A bare negative number is a slip."""
    if notation is not None and not (amount := parse(notation)).dice and amount.bonus < 0:
        raise Refusal(f"{what} cannot be negative ({amount.bonus}).")


def _parse_text(typed: str) -> Amount:
    spaced = unicodedata.normalize("NFKC", typed).lower().translate(_SIGNS)
    text = "".join(spaced.split())
    if not text:
        raise Refusal("type a number, or dice such as 2d6+1.")
    # "1d6 1" has lost its sign, and must not become 1d61.
    if len(text) > 100 or re.search(r"[0-9]\s+[0-9]", spaced):
        raise _unreadable(typed)
    if bracketed := _BRACKETED.fullmatch(text):
        inner, times = _parse_sum(bracketed[1], typed), int(bracketed[2] or 1)
        return Amount(
            inner.dice, inner.times * times, inner.bonus * times + _parse_sum(bracketed[3] or "0", typed).bonus
        )
    return _parse_sum(text, typed)


def _parse_sum(text: str, typed: str) -> Amount:
    text = text if text.startswith(("+", "-")) else f"+{text}"
    if _TERM.sub("", text):
        raise _unreadable(typed)
    dice: Dice = ()
    bonus, multipliers = 0, set()
    for signs, count_text, sides_text, number, times in _TERM.findall(text):
        sign = (-1) ** signs.count("-")
        if number:
            bonus += sign * int(number) * int(times or 1)
            continue
        count, sides = int(count_text or 1), 100 if sides_text == "%" else int(sides_text)
        if not 1 <= sides <= MOST_SIDES:
            raise Refusal(f"“{typed}”: a die has from 1 to {MOST_SIDES} sides.")
        if len(dice) + count > MOST_DICE:
            raise Refusal(f"“{typed}”: a roll can have at most {MOST_DICE} dice.")
        dice += (sign * sides,) * count
        multipliers.add(int(times or 1))
    if len(multipliers) > 1:
        raise Refusal(f"“{typed}”: multiply all the dice or none, as in (1d6+1d4)x10.")
    return Amount(dice, multipliers.pop() if multipliers else 1, bonus)


def _unreadable(typed: str) -> Refusal:
    return Refusal(f"“{typed[:40]}” is not a number or dice. Try 5, d6 or 2d6+1.")
