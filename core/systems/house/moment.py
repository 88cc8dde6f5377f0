"""Running the lines of one moment."""

from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from core.base.refusal import Refusal
from core.base.words import capital, stopped
from core.dice.roll import Source
from core.rules.abilities import ABILITIES
from core.rules.creature import Creature
from core.rules.injury_rules import new_injury, scarred
from core.rules.play import Play, Rehearsal, Roller, Tone
from core.rules.rulebook import Rulebook
from core.rules.tables import Row, row_for
from core.systems.house.evaluation import Compiled, Numbers, bounded, compiled, value_of
from core.systems.house.language import LARGEST_NUMBER, Line, Statement, Term, check_dice, read_line
from core.systems.house.rule import Expression, HouseRule, Lines, table_called
from core.systems.house.wording import said_name, said_table, said_term

C = TypeVar("C", bound=Creature)
MOST_ROLLS = 200
_BEST_SCORE = 99


class Fired(NamedTuple):
    # The moment, the action or the table's row, in words.
    of: str
    line: str
    # How many results had been told before it.
    told: int


class TracedPlay(Play):
    """For trying a rule out. It notes each line whose condition held."""

    def __init__(self, book: Rulebook, dice: Source) -> None:
        super().__init__(book, dice)
        self.fired: list[Fired] = []


class _Ready(NamedTuple):
    text: str
    line: Line
    when: Compiled | None
    then: tuple[tuple[Statement, Compiled | None], ...]


@lru_cache(maxsize=1024)
def _ready(lines: Lines) -> list[_Ready]:
    return [
        _Ready(
            text,
            line,
            line.when and compiled(line.when),
            tuple((one, one.term and compiled(one.term)) for one in line.then),
        )
        for text, line in zip(lines, map(read_line, lines), strict=True)
    ]


def floor_of(rule: HouseRule, numbers: Numbers) -> int:
    return max(-LARGEST_NUMBER, min(value_of(rule.floor, numbers), numbers.body.max_hp))


def cap_of(cap: Expression, numbers: Numbers) -> int:
    return max(0, min(value_of(cap, numbers), LARGEST_NUMBER))


class Moment(Numbers, Generic[C]):
    """Afterwards `body` has any marks and death, and the numbers are still to be put on it."""

    body: C

    def __init__(
        self, body: C, tracks: dict[str, int], rule: HouseRule, play: Play, roller: Roller | None = None
    ) -> None:
        super().__init__(body, tracks)
        self._rule, self._play, self._roller = rule, play, roller or body
        self._tracks, self._aloud = tracks, not isinstance(play, Rehearsal)
        self._purpose = ""
        self._rolls = self._untold = 0
        self.cause = ""
        self.scores_set = False

    def roll(self, count: int, sides: int, bands: tuple[int, ...] | None) -> int:
        if count <= 0 or sides <= 0:
            return 0
        check_dice(count, sides)
        self._rolls, self._untold = self._rolls + 1, self._untold + 1
        if self._rolls > MOST_ROLLS:
            raise Refusal(f"a house rule can make at most {MOST_ROLLS} rolls at one moment.")
        label = f"{self._purpose}: {count if count > 1 else ''}d{sides}" if self._aloud else ""
        return self._play.roll(self._roller, label, (sides,) * count, bands)

    def run(self, called: str, lines: Lines) -> bool:
        """False if a line ended the moment."""
        for text, line, when, then in _ready(lines):
            if when:
                test = said_term(self._as_it_stands(line.when)) if self._aloud and line.when and line.when.rolls else ""
                if test:
                    self._purpose = line.remark or f"{called}, whether {test}"
                holds = when(self)
                if test and self._untold:
                    asked = f"{line.remark}. " * bool(line.remark) + f"{capital(test)}?"
                    self._tell(f"{asked} {'Yes' if holds else 'No'}.")
                if not holds:
                    continue
            if isinstance(self._play, TracedPlay):
                self._play.fired.append(Fired(called, text, len(self._play.results)))
            for statement, value in then:
                if self._aloud:
                    named = (said_table if statement.does == "table" else said_name)(statement.name)
                    self._purpose = line.remark or f"{called}, for {named}"
                if not self._do(statement, int(value(self)) if value else 0):
                    return False
        return True

    def _as_it_stands(self, term: Term) -> Term:
        """For the working: what a roll is added to or compared with, as numbers."""
        if not term.rolls:
            value = int(compiled(term)(self))
            return (
                Term("name", f"{said_name(str(term.value))} ({value})")
                if term.kind == "name"
                else Term("number", value)
            )
        if term.value == "and" and not term.parts[0].rolls:  # it held, or there would be no roll to tell of
            return self._as_it_stands(term.parts[1])
        tests = term.value in ("and", "or", "not")
        return term._replace(
            parts=tuple(one if tests and not one.rolls else self._as_it_stands(one) for one in term.parts)
        )

    def _tell(self, text: str, tone: Tone = "plain", row: str = "") -> None:
        self._untold = 0
        self._play.tell(text, tone, row)

    def _do(self, statement: Statement, value: int) -> bool:
        does, name, _ = statement
        if does[-1] == "=":
            self._set(name, value if does == "=" else self[name] + (value if does == "+=" else -value))
        elif does == "table":
            return self._read(name, value)
        elif does == "die":
            self.cause = name
        elif does == "say":
            self._tell(stopped(name))
        elif does == "injure":
            self._tell(f"{self.body.name} is marked for good.", "hurt", name)
            self.body = self.body.but(injuries=(*self.body.injuries, new_injury(name, self._play)))
        elif does == "lose":
            self.body = scarred(self.body, Row(0, lost=name), self._play)
        return does not in ("die", "stop")

    def _set(self, name: str, value: int) -> None:
        was, most = self[name], None
        if value == was and not self._aloud:
            return
        if name == "hp":
            most = self.body.max_hp
            value = max(floor_of(self._rule, self), min(value, most))
        elif name in self._tracks:
            most = cap_of(self._rule.tracks.get(name) or self._rule.caps[name], self)
            value = max(0, min(value, most))
        elif name in ABILITIES:
            value, self.scores_set = max(0, min(value, _BEST_SCORE)), True
        self[name] = bounded(value)
        if name in ABILITIES:  # a cap may be made of it
            self.update({track: min(self[track], cap_of(cap, self)) for track, cap in self._rule.caps.items()})
        if self._aloud and (self._untold or (value != was and (most is not None or name in ABILITIES))):
            self._tell(*self._said(name, was, value, most))

    def _said(self, name: str, was: int, now: int, most: int | None) -> tuple[str, Tone]:
        called = capital(said_name(name))
        if name == "hp":
            return f"{self.body.name} has {now} of {most} HP.", "good" if now > was else "hurt"
        if most == 1:
            return f"{self.body.name} is {'now' if now else 'no longer' if was else 'not'} {said_name(name)}.", "plain"
        if most is not None:
            return f"{called}: {now} of {most}.", "plain"
        if name in ABILITIES:
            return f"{called} goes from {was} to {now}.", "good" if now > was else "hurt"
        return f"{self._purpose if ', for ' not in self._purpose else called}: {now}.", "plain"

    def _read(self, name: str, total: int) -> bool:
        row, called = row_for(table_called(name, self._play.book) or (), total), capital(said_table(name))
        if self._aloud:
            self._tell(f"{called}, at {total}.", "hurt", row.text)
        if row.conditions or row.lost:
            self.body = scarred(self.body, row, self._play)
        if row.dead:
            self.cause = row.text or called
        return not row.dead and self.run(called, row.do)
