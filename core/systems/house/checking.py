"""Finding every mistake in a rule, and where it is."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

import msgspec

from core.base.refusal import Refusal, unknown
from core.base.words import fold
from core.rules.abilities import ABILITIES
from core.rules.classes import SAVES
from core.rules.rulebook import Rulebook
from core.rules.tables import BUILT_IN
from core.systems.house.language import Statement, Term, is_a_name, read_line, read_term
from core.systems.house.rule import MOMENTS, Expression, HouseRule, Lines, SharedRule, table_called

MOST_LINES, MOST_ROW_LINES, MOST_TRACKS, MOST_ACTIONS, MOST_RULES = 60, 10, 12, 12, 40
SETTABLE = ("hp", *ABILITIES)
FIXED = ("max_hp", "level", "hit_die", "armour", *(f"save_{save}" for save in SAVES))
_OF_MOMENTS = {name for _, names in MOMENTS.values() for name in names} | {"skill"}
# Such as ("hit", 2), ("tracks", "wounds"), ("actions", 0, "when") or ("tables", "scars", 3). Places count from 0.
Place = tuple[str | int, ...]


class Mistake(NamedTuple):
    place: Place
    words: str
    # False for what is allowed, but is unlikely to be meant.
    refuses: bool = True


class _Checker:
    def __init__(self, rule: HouseRule, book: Rulebook) -> None:
        self._rule, self._book = rule, book
        self._lasting = {*SETTABLE, *FIXED, *rule.caps}
        self.found: list[Mistake] = []
        self._unread: dict[str, Place] = {}

    @contextmanager
    def _at(self, *place: str | int) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.found.append(Mistake(place, str(refusal)))

    def check(self) -> None:
        rule = self._rule
        self._tracks()
        with self._at("floor"):
            self._fixed(rule.floor, "the floor")
        for key in ("soak", "down", "failing", "penalty"):
            with self._at(key):
                self._doubt(self._plain(getattr(rule, key)), (key,))
        for moment, (_, names) in MOMENTS.items():
            self._moment((moment,), getattr(rule, moment), names)
        for number, action in enumerate(rule.actions[: MOST_ACTIONS + 1]):
            with self._at("actions", number, "name"):
                if number == MOST_ACTIONS:
                    raise Refusal(f"a rule can have at most {MOST_ACTIONS} actions.")
                if not 0 < len(action.name.strip()) <= 40:
                    raise Refusal("an action needs a name, of at most 40 characters.")
                if fold(action.name) in [fold(one.name) for one in rule.actions[:number]]:
                    raise Refusal(f"two actions are called {action.name}.")
            with self._at("actions", number, "when"):
                self._doubt(self._plain(action.when, ("skill",)), ("actions", number, "when"))
            self._moment(("actions", number, "do"), action.do, ("skill",))

    def _tracks(self) -> None:
        names = [name.lower() for name in self._rule.tracks]
        for number, (name, cap) in enumerate(list(self._rule.tracks.items())[: MOST_TRACKS + 1]):
            with self._at("tracks", name):
                if number == MOST_TRACKS:
                    raise Refusal(f"a rule can have at most {MOST_TRACKS} tracks.")
                if name.lower() in (*SETTABLE, *FIXED, *_OF_MOMENTS, *names[:number]):
                    raise Refusal(f"“{name}” means something else already. Give the track another name.")
                if not is_a_name(name.lower()) or len(name) > 30:
                    raise Refusal("a track's name is one word of up to 30 letters, such as wounds or failed_saves.")
                self._fixed(cap, "a cap")

    def _plain(self, expression: Expression, more: Iterable[str] = ()) -> Term:
        if (term := read_term(expression)).rolls:
            raise Refusal("dice cannot be used here. Roll in a line, and keep the result on a track.")
        self._reads(term, self._lasting | set(more))
        return term

    def _fixed(self, expression: Expression, what: str) -> None:
        if changing := [name for name in self._plain(expression).names if name == "hp" or name in self._rule.caps]:
            raise Refusal(f"{what} cannot depend on {changing[0]}, which changes.")

    def _reads(self, term: Term | None, known: set[str]) -> None:
        for name in term.names if term else ():
            self._unread.pop(name, None)
            if name in _OF_MOMENTS and name not in known:
                raise Refusal(f"“{name}” is not known at this moment.")
            if name not in known:
                raise unknown("name", name, sorted(known))

    def _doubt(self, test: Term | None, place: Place) -> None:
        """Point out a test that can be read, but cannot mean what it seems to."""
        for term in test.within() if test else ():
            doubt = ""
            match term:
                case Term("operation", "and" | "or" as sign, (_, Term("number", number))):
                    doubt = f"“{sign} {number}” compares nothing. For a roll of 1 or 2, write d6 <= 2."
                case Term(
                    "operation", "==" | ">=" | ">" as sign, (Term("name", str(name)), Term("number", int(number)))
                ):
                    if isinstance(cap := self._rule.caps.get(name), int) and number + (sign == ">") > cap:
                        doubt = f"this is never so, since {name} counts only up to {cap}."
            if doubt:
                self.found.append(Mistake(place, doubt, refuses=False))

    def _moment(self, place: Place, lines: Lines, names: Iterable[str]) -> None:
        known, self._unread = self._lasting | set(names), {}
        for number, text in enumerate(lines[: MOST_LINES + 1]):
            with self._at(*place, number):
                if number == MOST_LINES:
                    raise Refusal(f"a moment can have at most {MOST_LINES} lines.")
                self._line(text, known, (*place, number), in_a_row=False)
        for name, where in self._unread.items():
            near = str(unknown("track", name, self._rule.caps))
            self.found.append(Mistake(where, f"{near} It will be forgotten when this moment ends.", refuses=False))

    def _line(self, text: str, known: set[str], place: Place, in_a_row: bool) -> None:
        line = read_line(text)
        try:
            self._reads(line.when, known)
            self._doubt(line.when, place)
            for statement in line.then:
                self._reads(statement.term, known)
                if statement.does == "table":
                    self._table(statement, known, in_a_row)
                elif statement.does.endswith("="):
                    if statement.name in FIXED:
                        raise Refusal(f"{statement.name} cannot be set. A rule sets hp, abilities and its own tracks.")
                    if statement.name not in known:
                        self._unread[statement.name] = place
                    known.add(statement.name)
        finally:
            known |= {one.name for one in line.then if one.does.endswith("=")}  # so that one mistake is marked once

    def _table(self, statement: Statement, known: set[str], in_a_row: bool) -> None:
        if in_a_row:
            raise Refusal("a table's row cannot read another table.")
        if not (table := table_called(statement.name, self._book)):
            raise unknown("table", statement.name, self._book.tables or BUILT_IN)
        before = set(known)
        for number, row in enumerate(table):
            own = set(before)
            with self._at("tables", statement.name, number):
                if len(row.do) > MOST_ROW_LINES:
                    raise Refusal(f"a row can have at most {MOST_ROW_LINES} lines.")
                for text in row.do:
                    self._line(text, own, ("tables", statement.name, number), in_a_row=True)
            known |= own


def mistakes(rule: HouseRule, book: Rulebook) -> list[Mistake]:
    checker = _Checker(rule, book)
    checker.check()
    return list(dict.fromkeys(checker.found))


def _where(place: Place, rule: HouseRule) -> list[str]:
    match place:
        case ("tracks", name):
            return [f"track {str(name)[:40]}"]
        case ("tables", name, int(row)):
            return [f"table {name}", f"row {row + 1}"]
        case ("actions", int(number), part, *line):
            named = f"action {rule.actions[number].name[:40] or number + 1}"
            return (
                [named, *(_quoted(rule.actions[number].do, int(one)) for one in line)] if line else [named, str(part)]
            )
        case (str(moment), int(number)):
            return [moment, _quoted(getattr(rule, moment), number)]
    return [str(place[0])]


def _quoted(lines: Lines, number: int) -> str:
    return f"line {number + 1} ({lines[number][:60]}{'…' * (len(lines[number]) > 60)})"


def check_rules(book: Rulebook) -> None:
    """Refuse the first mistake, with the rule, the moment and the line."""
    if len(book.house_rules) > MOST_RULES:
        raise Refusal(f"a campaign can have at most {MOST_RULES} house rules.")
    for name in book.house_rules:
        if not 0 < len(name) <= 120:
            raise Refusal("a house rule needs a name, of at most 120 characters.")
        if not _is_sound(msgspec.msgpack.encode(SharedRule.from_book(name, book))):
            first = next(one for one in mistakes(book.house_rules[name], book) if one.refuses)
            raise Refusal(first.words, places=[f"house rule {name}", *_where(first.place, book.house_rules[name])])


@lru_cache(maxsize=2 * MOST_RULES)
def _is_sound(encoded: bytes) -> bool:
    """Every step checks the whole state, so the answer is kept."""
    shared = msgspec.msgpack.decode(encoded, type=SharedRule)
    return not any(one.refuses for one in mistakes(shared.rule, Rulebook(tables=shared.tables)))
