"""Reading a rule's lines and expressions into trees. They are other people's text, so Python never runs any of it."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from core.base.refusal import Refusal, unknown

LONGEST_LINE, DEEPEST, LARGEST_NUMBER, MOST_DICE, MOST_SIDES = 500, 20, 1_000_000, 100, 1000
_MOST_WORDS = 150
COMPARISONS = ("==", "!=", "<=", ">=", "<", ">")
# With the least and the most that each takes.
FUNCTIONS = {"min": (1, 20), "max": (1, 20), "mod": (1, 1), "dice": (2, 2)}
WORDS_FIRST = ("die", "say", "injure", "lose")
KEYWORDS = ("if", "not", "and", "or", "stop", "table", "at", *WORDS_FIRST, *FUNCTIONS)
_TOKEN = re.compile(
    r"""\s*(?:(?P<words>"[^"]*"|“[^“”]*”)|(?P<dice>[0-9]*[dD][0-9]+(?!\w))|(?P<number>[0-9]+(?!\w))|(?P<name>[^\W\d]\w*)"""
    r"|(?P<sign>[-+−=!<>]=|[-+*/(),:;=<>−–×≤≥≠])|(?P<remark>\#.*)|(?P<other>\w+|\S))",
    re.DOTALL,
)
_SIGNS = {"−": "-", "–": "-", "−=": "-=", "×": "*", "≤": "<=", "≥": ">=", "≠": "!="}


class Term(NamedTuple):
    """An expression. `value` is the number, the name, the dice as (count, sides), or the sign or function."""

    kind: Literal["number", "name", "dice", "operation"]
    value: int | str | tuple[int, int]
    parts: tuple["Term", ...] = ()

    def within(self) -> list["Term"]:
        """Itself, and every term inside it."""
        return [self, *(inner for part in self.parts for inner in part.within())]

    @property
    def rolls(self) -> bool:
        return any(one.kind == "dice" or (one.kind == "operation" and one.value == "dice") for one in self.within())

    @property
    def names(self) -> list[str]:
        return [str(one.value) for one in self.within() if one.kind == "name"]


class Statement(NamedTuple):
    # "=", "+=", "-=", "stop", "table", or one of WORDS_FIRST.
    does: str
    # What is set, the table, or the words.
    name: str = ""
    term: Term | None = None


class Line(NamedTuple):
    when: Term | None
    then: tuple[Statement, ...]
    # What follows a #. It names the line's rolls.
    remark: str = ""


class _Reader:
    def __init__(self, text: str) -> None:
        if len(text) > LONGEST_LINE:
            raise Refusal(f"a line can be at most {LONGEST_LINE} characters long.")
        found = [(one.lastgroup or "", one[one.lastgroup or 0]) for one in _TOKEN.finditer(text)]
        if len(found) > _MOST_WORDS:
            raise Refusal(f"a line can have at most {_MOST_WORDS} words and signs.")
        self.remark = found.pop()[1][1:].strip() if found and found[-1][0] == "remark" else ""
        self._tokens = [(kind, one if kind == "words" else _SIGNS.get(one, one.lower())) for kind, one in found][::-1]
        self._depth = 0

    def _next(self) -> tuple[str, str]:
        return self._tokens[-1] if self._tokens else ("end", "")

    def takes(self, *wanted: str) -> str:
        return self._tokens.pop()[1] if self._next()[1] in wanted else ""

    def wants(self, what: str) -> Refusal:
        kind, text = self._next()
        if text in ('"', "“"):
            return Refusal("these words have no closing quotation mark.")
        if text == "=":
            return Refusal("to compare two things, write == and not =.")
        if text == "is":
            return Refusal("write a sign for “is”: == for is, != for is not, < for under, or > for over.")
        return Refusal(
            f"{what} is missing at the end." if kind == "end" else f"{what} should come before “{text[:30]}”."
        )

    def expect(self, sign: str, what: str) -> None:
        if not self.takes(sign):
            raise self.wants(what)

    def finish(self, what: str) -> None:
        if self._tokens:
            raise self.wants(what)

    def line(self) -> Line:
        when = None
        if self.takes("if"):
            when = self.expression()
            self.expect(
                ":",
                "a colon, and then what happens,"
                if not self._tokens or self._next()[1] in WORDS_FIRST
                else "a sign such as + or “and”",
            )
        then = [self._statement()]
        while self.takes(";") and self._tokens:
            then.append(self._statement())
        self.finish("a sign, or a semicolon to part two things,")
        return Line(when, tuple(then), self.remark)

    def _statement(self) -> Statement:
        if self.takes("stop"):
            return Statement("stop")
        if does := self.takes(*WORDS_FIRST):
            if self._next()[0] != "words" or not (words := self._tokens.pop()[1][1:-1].strip()):
                raise Refusal(f'{does} needs some words in quotation marks, as in: {does} "{_EXAMPLES[does]}".')
            if does == "lose" and len(words) > 120:
                raise Refusal("a part's name can be at most 120 characters long.")
            return Statement(does, words)
        if self.takes("table"):
            kind, name = self._next()
            if kind not in ("name", "words") or name == "at":
                raise self.wants("the table's name")
            self._tokens.pop()
            self.expect("at", "“at”, and then the roll,")
            return Statement("table", name[1:-1] if kind == "words" else name, self.expression())
        kind, name = self._next()
        if name == "if":
            raise Refusal("a line has only one “if”, at its start. Join two with “and”, or use a second line.")
        if kind != "name" or name in KEYWORDS:
            raise self.wants("what happens")
        self._tokens.pop()
        if not (sign := self.takes("=", "+=", "-=")):
            if name in ("dead", "death", "kill", "killed"):
                raise Refusal(f'to kill them, write: die "{_EXAMPLES["die"]}".')
            near = unknown("statement", name, ("stop", "table", *WORDS_FIRST))
            raise near if "Did you mean" in str(near) else Refusal(f"say what becomes of {name}: = 1, += 1 or -= 1.")
        return Statement(sign, name, self.expression())

    def expression(self, level: int = 0) -> Term:
        if level == len(_LEVELS):
            return self._value()
        signs = _LEVELS[level]
        if signs in (("not",), ("minus",)):
            if not self.takes("not" if signs == ("not",) else "-"):
                return self.expression(level + 1)
            return Term("operation", signs[0], (self._nested(level),))
        left = self.expression(level + 1)
        while sign := self.takes(*signs):
            left = Term("operation", sign, (left, self.expression(level + 1)))
            if signs is COMPARISONS and self._next()[1] in signs:
                raise Refusal("comparisons do not chain. Write two, joined by “and”.")
        return left

    def _nested(self, level: int = 0) -> Term:
        self._depth += 1
        if self._depth > DEEPEST:
            raise Refusal(f"this is nested more than {DEEPEST} deep.")
        term = self.expression(level)
        self._depth -= 1
        return term

    def _value(self) -> Term:
        kind, text = self._next()
        if self.takes("("):
            term = self._nested()
            self.expect(")", "a closing bracket")
            return term
        if self.takes(*FUNCTIONS):
            return self._call(text)
        if kind not in ("number", "dice", "name") or text in KEYWORDS:
            raise self.wants("a number, dice or a name")
        self._tokens.pop()
        if kind == "name":
            if self._next()[1] == "(":
                raise unknown("function", text, FUNCTIONS)
            return Term("name", text)
        if kind == "number":
            if int(text) > LARGEST_NUMBER:
                raise Refusal(f"a number can be at most {LARGEST_NUMBER:,}.")
            return Term("number", int(text))
        count, sides = text.split("d")
        check_dice(int(count or 1), int(sides))
        if not int(sides):
            raise Refusal("a die needs at least one side.")
        return Term("dice", (int(count or 1), int(sides)))

    def _call(self, name: str) -> Term:
        self.expect("(", f"a bracket, after {name},")
        parts = [self._nested()]
        while self.takes(","):
            parts.append(self._nested())
        self.expect(")", "a closing bracket")
        least, most = FUNCTIONS[name]
        if not least <= len(parts) <= most:
            raise Refusal(
                f"{name} takes {least if least == most else f'up to {most}'} in its brackets, not {len(parts)}."
            )
        return Term("operation", name, tuple(parts))


# Loosest first, as in Python.
_LEVELS = (("or",), ("and",), ("not",), COMPARISONS, ("+", "-"), ("*", "/"), ("minus",))
_EXAMPLES = {"die": "Bled out", "say": "They groan", "injure": "A bad limp", "lose": "left ear"}


def check_dice(count: int, sides: int) -> None:
    if count > MOST_DICE or sides > MOST_SIDES:
        raise Refusal(f"a roll can have at most {MOST_DICE} dice, of at most {MOST_SIDES} sides.")


@lru_cache(maxsize=4096)
def read_line(text: str) -> Line:
    return _Reader(text).line()


@lru_cache(maxsize=4096)
def read_term(text: int | str) -> Term:
    reader = _Reader(str(int(text) if isinstance(text, bool) else text))
    term = reader.expression()
    reader.finish("a sign such as + or “and”")
    return term


def is_a_name(text: str) -> bool:
    found = _TOKEN.fullmatch(text)
    return bool(found and found.lastgroup == "name" and text not in KEYWORDS)
