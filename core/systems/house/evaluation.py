"""Turning an expression's tree into a function of a creature's numbers and the dice."""

import operator
from collections.abc import Callable
from functools import lru_cache

from core.base.refusal import Refusal
from core.combat.saves import save_number
from core.rules.abilities import ABILITIES, score_modifier
from core.rules.classes import SAVES
from core.rules.creature import Creature
from core.systems.house.language import COMPARISONS, Term, read_term
from core.systems.house.rule import Expression

# No value goes past this either way, so that no rule can build a number that is slow to work with.
LARGEST_VALUE = 10**9
# The most totals of a roll that are worth trying one by one, to see which of them a comparison tells apart.
_MOST_TRIED = 120
_FACE = "the roll"


class Numbers(dict[str, int]):
    """The names that an expression may read. Those of the sheet are looked up as they are needed."""

    def __init__(self, body: Creature, tracks: dict[str, int]) -> None:
        super().__init__(tracks, hp=body.hp)
        self.body = body

    def __missing__(self, name: str) -> int:
        body, value = self.body, 0
        if name in ABILITIES:
            value = body.abilities.score(name)
        elif name in ("max_hp", "level", "hit_die", "armour"):
            value = getattr(body, name) or 0
        elif name in _SAVES:
            value = save_number(body, _SAVES[name])
        self[name] = value
        return value

    def roll(self, count: int, sides: int, bands: tuple[int, ...] | None) -> int:
        raise Refusal("dice cannot be used here.")


_SAVES = {f"save_{save}": save for save in SAVES}
Compiled = Callable[[Numbers], int]


def bounded(value: int) -> int:
    return max(-LARGEST_VALUE, min(LARGEST_VALUE, value))


_OF_TWO: dict[object, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": lambda left, right: bounded(left * right),
    "/": lambda left, right: left // right if right else 0,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_OF_ONE: dict[object, Callable[[int], int]] = {"not": operator.not_, "minus": operator.neg, "mod": score_modifier}


@lru_cache(maxsize=8192)
def compiled(term: Term) -> Compiled:
    """What it gives may be a bool, which is 1 or 0."""
    kind, value, _ = term
    if isinstance(value, tuple):
        return lambda numbers: numbers.roll(*value, None)
    if isinstance(value, int):
        return lambda _: value
    if kind == "name":
        return operator.itemgetter(value)
    if value in COMPARISONS and (die := _only_die(term)):
        return _compared(term, die)
    parts = list(map(compiled, term.parts))
    first, last = parts[0], parts[-1]
    if value == "and":
        return lambda numbers: bool(first(numbers) and last(numbers))
    if value == "or":
        return lambda numbers: bool(first(numbers) or last(numbers))
    if value == "dice":
        return lambda numbers: numbers.roll(int(first(numbers)), int(last(numbers)), None)
    if of_one := _OF_ONE.get(value):
        return lambda numbers: of_one(first(numbers))
    if of_two := _OF_TWO.get(value):
        return lambda numbers: of_two(first(numbers), last(numbers))
    pick = min if value == "min" else max
    return lambda numbers: pick([part(numbers) for part in parts])


def _only_die(term: Term) -> tuple[int, int] | None:
    """Its one roll, if that is sure to be made and is not too wide."""
    inside = term.within()
    dice = [one.value for one in inside if isinstance(one.value, tuple)]
    unsure = any(one.kind == "operation" and one.value in ("and", "or", "dice") for one in inside)
    return dice[0] if len(dice) == 1 and not unsure and 0 < dice[0][0] * dice[0][1] <= _MOST_TRIED else None


def _with_the_roll_named(term: Term) -> Term:
    return (
        Term("name", _FACE)
        if term.kind == "dice"
        else term._replace(parts=tuple(map(_with_the_roll_named, term.parts)))
    )


def _compared(term: Term, die: tuple[int, int]) -> Compiled:
    """All that matters of the roll is whether it passes, so the odds need follow only that."""
    outcome, (count, sides) = compiled(_with_the_roll_named(term)), die
    names = list(dict.fromkeys(term.names))
    known: dict[tuple[int, ...], tuple[int, ...]] = {}

    def given(numbers: Numbers, total: int) -> int:
        numbers[_FACE] = total
        return outcome(numbers)

    def compare(numbers: Numbers) -> int:
        if (bands := known.get(key := tuple([numbers[name] for name in names]))) is None:
            if len(known) > 2000:
                known.clear()
            ends = [given(numbers, total) for total in range(count, count * sides + 1)]
            bands = known[key] = tuple(count + at for at in range(len(ends) - 1) if ends[at] != ends[at + 1])
        return given(numbers, numbers.roll(count, sides, bands))

    return compare


@lru_cache(maxsize=4096)
def _written(expression: str) -> Compiled:
    return compiled(read_term(expression))


def value_of(expression: Expression, numbers: Numbers) -> int:
    return int(expression if isinstance(expression, int) else _written(expression)(numbers))
