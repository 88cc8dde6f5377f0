"""Rolls made by the app, given in advance, or asked of the table."""

import random
from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from core.base.refusal import Refusal, at
from core.base.words import counted
from core.dice.roll import Entry, Roll, Source

# Who rolls real dice.
RealDice = Literal["nobody", "party", "everyone"]


class RandomDice:
    def __init__(self, seed: int | None = None) -> None:
        self.random = random.Random(seed).random

    def throw(self, roll: Roll) -> Entry:
        draw = self.random
        return tuple([int(draw() * abs(sides)) + 1 for sides in roll.dice])


class GivenDice:
    """A list of rolls that must fit exactly. With `by_term`, 1d6+1d4 takes an entry for each kind of die."""

    def __init__(self, entries: Sequence[Entry], by_term: bool = False) -> None:
        self._entries = entries
        self._by_term = by_term
        self._used = 0

    def throw(self, roll: Roll) -> Entry:
        if self._by_term and len(set(roll.dice)) > 1:
            terms = [roll.but(dice=tuple(like)) for _, like in groupby(roll.dice)]
            return sum(term.total(self.throw(term)) for term in terms)
        if self._used == len(self._entries):
            raise Refusal(f"too few dice: the rules also call for “{roll.label}”.")
        self._used += 1
        with at(f"dice entry {self._used} ({roll.label})"):
            return roll.accept(self._entries[self._used - 1])

    def finish(self) -> None:
        if self._used < len(self._entries):
            raise Refusal(
                f"too many dice: {len(self._entries)} given, but the rules call for {counted(self._used, 'roll')}."
            )


class RollNeeded(Exception):
    """The rule has stopped for a real die. Answer, and run it again from the start."""

    def __init__(self, roll: Roll) -> None:
        super().__init__(roll.label)
        self.roll = roll


class TableDice:
    """The rolls of one action, some of them typed in. The app's own are kept too, so a rerun sees the same ones."""

    def __init__(self, real: RealDice, app: RandomDice) -> None:
        self._real = real
        self._app = app
        self._entries: list[Entry] = []
        self._answered: list[int] = []
        self._used = 0

    def throw(self, roll: Roll) -> Entry:
        if self._used == len(self._entries):
            if self._real in ("everyone", roll.side):
                self.rewind()
                raise RollNeeded(roll)
            self._entries.append(self._app.throw(roll))
        self._used += 1
        return self._entries[self._used - 1]

    @property
    def rolled(self) -> tuple[Entry, ...]:
        return tuple(self._entries)

    def rewind(self) -> None:
        self._used = 0

    def answer(self, roll: Roll, typed: str) -> None:
        """Take what was typed; nothing typed means that the app rolls."""
        self._entries.append(roll.read(typed) if typed.strip() else self._app.throw(roll))
        self._answered.append(len(self._entries) - 1)

    def take_back(self) -> bool:
        """Forget the last answer and all rolled after it, if there is one."""
        if not self._answered:
            return False
        del self._entries[self._answered.pop() :]
        return True

    def roll_the_rest(self) -> None:
        self._real = "nobody"


class ResumedDice:
    """The dice that have already fallen, and then another source."""

    def __init__(self, rolled: Sequence[Entry], rest: Source) -> None:
        self._rolled, self._rest = iter(rolled), rest

    def throw(self, roll: Roll) -> Entry:
        entry = next(self._rolled, None)
        return self._rest.throw(roll) if entry is None else entry
