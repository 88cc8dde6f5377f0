"""A campaign: the one door through which anything changes."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import Self

from core.base.files import created
from core.base.refusal import Refusal, unless_refused
from core.base.words import counted
from core.campaign.actions.campaign import Note
from core.campaign.encounter import Encounter
from core.campaign.state import State
from core.combat.action import Action
from core.rules.play import Play, Rehearsal
from core.storage.database import Busy
from core.storage.history.changes import applied, between, undoing
from core.storage.history.step import Step, take_step
from core.storage.history.store import Store, StoredStep
from core.storage.shelf import Shelf

_OVERWRITTEN = "The file was overwritten by an older copy. The table is as it last stood, but some steps are missing."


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

    def last(self) -> StoredStep | None:
        return next(iter(self.store.latest(1)), None)

    def played(self, session: int | None) -> tuple[State, Iterator[Step]]:
        """The table at the start of the campaign or of one game session, and the steps in force from there."""
        if session is not None and not 1 <= session <= (held := len(self.state.sessions)):
            raise Refusal(f"there is no session {session}: the campaign has {counted(held, 'game session')}.")
        lines = self.store.in_force(session)
        if not (first := next(lines, None)):
            if session is not None:
                raise Refusal(f"session {session} was played before this campaign's log begins.")
            return self.store.opening(), iter(())
        return self.store.state_after(first.parent), (line.step for line in chain([first], lines))

    def undo(self) -> Step:
        if not (line := self.last()):
            raise Refusal("there is nothing to undo.")
        self.store.move(line.parent, [], applied(self.state, undoing(line.step.changes)))
        return line.step

    def redo(self) -> Step:
        if not (line := self.store.next_to_redo()):
            raise Refusal("there is nothing to redo.")
        self.store.move(line.parent, [line], applied(self.state, line.step.changes))
        return line.step

    def go_to(self, line_id: int) -> None:
        """Make the table as it stood just after any step, even one that was set aside."""
        state, onward = self.store.state_after(line_id), list[StoredStep]()
        while line_id and (line := self.store.line(line_id)).standing != "done":
            onward.append(line)
            line_id = line.parent
        self.store.move(line_id, onward[::-1], state)

    def carry_on_in(self, path: Path) -> bool:
        """Move to a copy. False if the old file cannot all be read, so that the copy begins at this moment."""
        db, table, revision, whole = self.store.db, self.state, self.store.revision, True
        with created(path) as draft:
            try:
                db.check_whole()
            except Busy:
                raise
            except Refusal:
                whole = False
                draft.unlink()
                self._salvage(draft)
            else:
                db.copy_to(draft)
        db.switch_to(path)
        self.store.load()
        self.encounters.forget()
        if whole and self.store.revision < revision and self.state != table:
            # An older copy has been written over the file, and only this window knows what came after.
            _, step = take_step(self.state, Note(_OVERWRITTEN), Rehearsal.without_dice(table.book))
            self.store.append(step.but(text=_OVERWRITTEN, changes=between(self.state, table)), table)
        return whole

    def _salvage(self, path: Path) -> None:
        encounters = unless_refused(lambda: self.encounters.items) or self.encounters.last_read
        settings = unless_refused(lambda: self.store.db.rows("SELECT name, value FROM setting")) or []
        with closing(Campaign.create(path, self.state)) as bare:
            bare.encounters.change("Save the encounters", encounters)
            with bare.store.db.writing() as db:
                db.executemany("INSERT INTO setting VALUES (?, ?)", settings)
