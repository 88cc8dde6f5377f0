"""The campaign's SQLite file. Steps are only ever added; undo changes their standing."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, TypeVar

import msgspec

from core.base.record import Record
from core.base.refusal import Refusal
from core.campaign.state import State
from core.storage import shelf
from core.storage.database import Database, FileKind, Unwritable, as_json, create
from core.storage.history.changes import Change, applied
from core.storage.history.search import index_step
from core.storage.history.step import Step

SUFFIX = ".compline"
_SCHEMA = """
CREATE TABLE campaign (opening TEXT NOT NULL, state TEXT NOT NULL, revision INTEGER NOT NULL);
CREATE TABLE step (
    id INTEGER PRIMARY KEY,
    parent INTEGER NOT NULL,
    standing TEXT NOT NULL CHECK (standing IN ('done', 'undone', 'aside')),
    body TEXT NOT NULL
);
CREATE INDEX step_by_standing ON step (standing, id);
CREATE TABLE mention (creature TEXT NOT NULL, step INTEGER NOT NULL, PRIMARY KEY (creature, step)) WITHOUT ROWID;
CREATE TRIGGER step_mentions AFTER INSERT ON step BEGIN
    INSERT INTO mention SELECT value, new.id FROM json_each(new.body, '$.who');
END;
CREATE TABLE finder (
    step INTEGER PRIMARY KEY, session INTEGER NOT NULL, fight INTEGER NOT NULL, action TEXT NOT NULL,
    death INTEGER NOT NULL, words TEXT NOT NULL
);
CREATE TABLE fight (step INTEGER PRIMARY KEY, session INTEGER NOT NULL, title TEXT NOT NULL);
CREATE TABLE snapshot (step INTEGER PRIMARY KEY, state TEXT NOT NULL);
CREATE TABLE setting (name TEXT PRIMARY KEY, value TEXT NOT NULL);
"""
KIND = FileKind("campaign", b"Cmpl", 2, _SCHEMA + shelf.SCHEMA, ("step.body", "snapshot.state", "shelf.body"))
# The whole state is kept after every so many steps, so that any moment of a long campaign is quickly reached.
_SNAPSHOT_EVERY = 200
_SET_ASIDE = "UPDATE step SET standing = 'aside' WHERE standing = 'undone'"

T = TypeVar("T")
# Undone steps can be redone. Acting after an undo sets them aside, from where the log can bring them back.
StepStanding = Literal["done", "undone", "aside"]


class StoredStep(Record, frozen=True):
    """A step's place in history. The first step's parent is 0."""

    id: int
    parent: int
    standing: StepStanding
    step: Step


def _insert(db: sqlite3.Connection, step: Step, parent: int, after: State) -> None:
    line_id = db.execute("INSERT INTO step VALUES (NULL, ?, 'done', ?)", (parent, as_json(step))).lastrowid or 0
    index_step(db, line_id, parent, step)
    if line_id % _SNAPSHOT_EVERY == 0:
        db.execute("INSERT INTO snapshot VALUES (?, ?)", (line_id, as_json(after)))


class Store:
    def __init__(self, path: Path) -> None:
        self.db = Database(path, KIND)
        try:
            self.load()
        except Refusal:
            self.close()
            raise

    @property
    def path(self) -> Path:
        return self.db.path

    def load(self) -> None:
        with self.db.explained():
            self.revision, state = self.db.rows("SELECT revision, state FROM campaign")[0]
            self.state = msgspec.json.decode(state, type=State)

    @staticmethod
    def create(path: Path, opening: State, steps: Iterable[Step], state: State) -> None:
        def fill(db: sqlite3.Connection) -> None:
            db.execute("INSERT INTO campaign VALUES (?, ?, 0)", (as_json(opening), as_json(state)))
            then, since = opening, list[Change]()
            for number, step in enumerate(steps, 1):
                since += step.changes
                if number % _SNAPSHOT_EVERY == 0:
                    then, since = applied(then, since), []
                _insert(db, step, number - 1, then)

        create(path, KIND, fill)

    def close(self) -> None:
        self.db.close()

    def _lines(self, where: str, *values: object) -> list[StoredStep]:
        rows = self.db.rows(f"SELECT id, parent, standing, body FROM step WHERE {where}", *values)
        with self.db.explained():
            return [StoredStep(row[0], row[1], row[2], msgspec.json.decode(row[3], type=Step)) for row in rows]

    def opening(self) -> State:
        with self.db.explained():
            return msgspec.json.decode(self.db.rows("SELECT opening FROM campaign")[0][0], type=State)

    def line(self, line_id: int) -> StoredStep:
        with self.db.explained():
            return self._lines("id = ?", line_id)[0]

    def state_after(self, line_id: int) -> State:
        """The table as it stood just after any step; for 0, at the opening."""
        onward: list[StoredStep] = []
        while line_id % _SNAPSHOT_EVERY:
            onward.append(self.line(line_id))
            line_id = onward[-1].parent
        with self.db.explained():
            rows = self.db.rows("SELECT state FROM snapshot WHERE step = ?", line_id)
            state = msgspec.json.decode(rows[0][0], type=State) if line_id else self.opening()
        return applied(state, (change for line in onward[::-1] for change in line.step.changes))

    def in_force(self, session: int | None = None) -> Iterator[StoredStep]:
        """Oldest first, of the whole campaign or of one game session. They are read a few at a time."""
        where = "standing = 'done' AND id > ?1 AND (?2 IS NULL OR (SELECT session FROM finder WHERE step = id) = ?2)"
        after = 0
        while lines := self._lines(f"{where} ORDER BY id LIMIT 2000", after, session):
            yield from lines
            after = lines[-1].id

    def latest(self, count: int) -> list[StoredStep]:
        """The newest steps in force, newest first."""
        return self._lines("standing = 'done' ORDER BY id DESC LIMIT ?", count)

    def history_of(self, creature_id: str, count: int) -> list[StoredStep]:
        """The newest steps in force that concern one creature, newest first."""
        mentioned = "id IN (SELECT step FROM mention WHERE creature = ?)"
        return self._lines(f"{mentioned} AND +standing = 'done' ORDER BY id DESC LIMIT ?", creature_id, count)

    def next_to_redo(self) -> StoredStep | None:
        return next(iter(self._lines("standing = 'undone' ORDER BY id LIMIT 1")), None)

    def count(self) -> int:
        """Of every step ever taken. Their ids run from 1 to this."""
        return int(self.db.rows("SELECT coalesce(max(id), 0) FROM step")[0][0])

    def setting(self, name: str, kind: type[T], default: T) -> T:
        rows = self.db.rows("SELECT value FROM setting WHERE name = ?", name)
        try:
            return msgspec.json.decode(rows[0][0], type=kind) if rows else default
        except msgspec.MsgspecError:
            return default

    def set_setting(self, name: str, value: object) -> None:
        with self.db.writing() as db:
            db.execute("INSERT OR REPLACE INTO setting VALUES (?, ?)", (name, as_json(value)))

    def append(self, step: Step, state: State) -> None:
        with self._writing(state) as db:
            db.execute(_SET_ASIDE)
            (parent,) = db.execute("SELECT coalesce(max(id), 0) FROM step WHERE standing = 'done'").fetchone()
            _insert(db, step, parent, state)

    def move(self, base: int, redone: list[StoredStep], state: State) -> None:
        """Take back every step after `base`, and put others in force."""
        with self._writing(state) as db:
            db.execute("UPDATE step SET standing = 'undone' WHERE standing = 'done' AND id > ?", (base,))
            if any(line.standing == "aside" for line in redone):
                db.execute(_SET_ASIDE)
            db.executemany("UPDATE step SET standing = 'done' WHERE id = ?", [(line.id,) for line in redone])

    @contextmanager
    def _writing(self, state: State) -> Iterator[sqlite3.Connection]:
        with self.db.writing() as db:
            update = "UPDATE campaign SET state = ?, revision = revision + 1 WHERE revision = ?"
            if not db.execute(update, (as_json(state), self.revision)).rowcount:
                raise Unwritable(self.path, " has been changed in another window. Open it again to see that.")
            yield db
        self.revision += 1
        self.state = state
