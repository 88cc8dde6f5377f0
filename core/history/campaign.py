"""A campaign: the one door through which anything changes."""

from collections.abc import Iterable
from pathlib import Path
from typing import Self

from core.actions.action import Action
from core.history.changes import applied, undoing
from core.history.step import Step, take_step
from core.history.store import Line, Store
from core.play import Play
from core.prep.encounter import Encounter
from core.prep.shelf import Shelf
from core.refusal import Refusal
from core.state import State


class Campaign:
    def __init__(self, path: Path) -> None:
        self.store = Store(path)
        self.encounters = Shelf(self.store.db, Encounter)

    @classmethod
    def create(cls, path: Path, opening: State, steps: Iterable[Step] = (), state: State | None = None) -> Self:
        Store.create(path, opening, steps, state or opening)
        return cls(path)

    def close(self) -> None:
        self.store.close()

    @property
    def state(self) -> State:
        return self.store.state

    def perform(self, action: Action, play: Play) -> Step:
        """Play an action and commit it. If anything is raised, nothing has changed."""
        state, step = take_step(self.state, action, play)
        self.store.append(step, state)
        return step

    def last(self) -> Line | None:
        return next(iter(self.store.latest(1)), None)

    def undo(self) -> Step:
        if not (line := self.last()):
            raise Refusal("there is nothing to undo.")
        self._move([line], [])
        return line.step

    def redo(self) -> Step:
        if not (line := self.store.next_to_redo()):
            raise Refusal("there is nothing to redo.")
        self._move([], [line])
        return line.step

    def go_to(self, line_id: int) -> None:
        """Make the table as it stood just after any step, even one that was set aside."""
        onward: list[Line] = []
        while line_id and (line := self.store.line(line_id)).standing != "done":
            onward.append(line)
            line_id = line.parent
        self._move(self.store.done(after=line_id)[::-1], onward[::-1])

    def _move(self, undone: list[Line], redone: list[Line]) -> None:
        changes = [change for line in undone for change in undoing(line.step.changes)]
        changes += [change for line in redone for change in line.step.changes]
        self.store.move(undone, redone, applied(self.state, changes))
