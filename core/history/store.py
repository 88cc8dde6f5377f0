"""The campaign's SQLite file. Steps are only ever added; undo changes their standing."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, TypeVar

import msgspec

from core.database import Database, Kind, as_json, create
from core.history.step import Step
from core.prep import shelf
from core.record import Record
from core.refusal import Refusal
from core.state import State

SUFFIX = ".compline"
_SCHEMA = """
CREATE TABLE campaign (opening TEXT NOT NULL, state TEXT NOT NULL, revision INTEGER NOT NULL);
CREATE TABLE step (
    id INTEGER PRIMARY KEY,
    parent INTEGER NOT NULL,
    standing TEXT NOT NULL CHECK (standing IN ('done', 'undone', 'aside')),
    session INTEGER NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX step_by_standing ON step (standing, id);
CREATE TABLE mention (creature TEXT NOT NULL, step INTEGER NOT NULL, PRIMARY KEY (creature, step)) WITHOUT ROWID;
CREATE TRIGGER step_mentions AFTER INSERT ON step BEGIN
    INSERT INTO mention SELECT value, new.id FROM json_each(new.body, '$.who');
END;
CREATE TABLE setting (name TEXT PRIMARY KEY, value TEXT NOT NULL);
"""
KIND = Kind("campaign", b"Cmpl", 1, _SCHEMA + shelf.SCHEMA)
_SET_ASIDE = "UPDATE step SET standing = 'aside' WHERE standing = 'undone'"

T = TypeVar("T")
# Undone steps can be redone. Acting after an undo sets them aside, from where the log can bring them back.
Standing = Literal["done", "undone", "aside"]


class Line(Record, frozen=True):
    """A step's place in history. The first step's parent is 0."""

    id: int
    parent: int
    standing: Standing
    step: Step


class Store:
    def __init__(self, path: Path) -> None:
        self.path, self.db = path, Database(path, KIND)
        try:
            with self.db.explained():
                self._revision, state = self.db.rows("SELECT revision, state FROM campaign")[0]
                self.state = msgspec.json.decode(state, type=State)
        except Refusal:
            self.close()
            raise

    @staticmethod
    def create(path: Path, opening: State, steps: Iterable[Step], state: State) -> None:
        def fill(db: sqlite3.Connection) -> None:
            db.execute("INSERT INTO campaign VALUES (?, ?, 0)", (as_json(opening), as_json(state)))
            rows = ((number + 1, number, step.session, as_json(step)) for number, step in enumerate(steps))
            db.executemany("INSERT INTO step VALUES (?, ?, 'done', ?, ?)", rows)

        create(path, KIND, fill)

    def close(self) -> None:
        self.db.close()

    def _lines(self, where: str, *values: object) -> list[Line]:
        rows = self.db.rows(f"SELECT id, parent, standing, body FROM step WHERE {where}", *values)
        with self.db.explained():
            return [Line(row[0], row[1], row[2], msgspec.json.decode(row[3], type=Step)) for row in rows]

    def opening(self) -> State:
        with self.db.explained():
            return msgspec.json.decode(self.db.rows("SELECT opening FROM campaign")[0][0], type=State)

    def line(self, line_id: int) -> Line:
        return self._lines("id = ?", line_id)[0]

    def done(self, after: int = 0) -> list[Line]:
        return self._lines("standing = 'done' AND id > ? ORDER BY id", after)

    def latest(self, count: int) -> list[Line]:
        """The newest steps in force, newest first."""
        return self._lines("standing = 'done' ORDER BY id DESC LIMIT ?", count)

    def history_of(self, creature_id: str, count: int) -> list[Line]:
        """The newest steps in force that concern one creature, newest first."""
        mentioned = "id IN (SELECT step FROM mention WHERE creature = ?)"
        return self._lines(f"{mentioned} AND +standing = 'done' ORDER BY id DESC LIMIT ?", creature_id, count)

    def next_to_redo(self) -> Line | None:
        return next(iter(self._lines("standing = 'undone' ORDER BY id LIMIT 1")), None)

    def line_ids(self, session: int | None) -> list[int]:
        """Every step ever taken, or one game session's, newest first."""
        return [
            row[0]
            for row in self.db.rows("SELECT id FROM step WHERE ?1 IS NULL OR session = ?1 ORDER BY id DESC", session)
        ]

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
            parent = "coalesce((SELECT max(id) FROM step WHERE standing = 'done'), 0)"
            db.execute(f"INSERT INTO step VALUES (NULL, {parent}, 'done', ?, ?)", (step.session, as_json(step)))

    def move(self, undone: list[Line], redone: list[Line], state: State) -> None:
        """Take some steps back and put others in force."""
        with self._writing(state) as db:
            db.executemany("UPDATE step SET standing = 'undone' WHERE id = ?", [(line.id,) for line in undone])
            if any(line.standing == "aside" for line in redone):
                db.execute(_SET_ASIDE)
            db.executemany("UPDATE step SET standing = 'done' WHERE id = ?", [(line.id,) for line in redone])

    @contextmanager
    def _writing(self, state: State) -> Iterator[sqlite3.Connection]:
        with self.db.writing() as db:
            update = "UPDATE campaign SET state = ?, revision = revision + 1 WHERE revision = ?"
            if not db.execute(update, (as_json(state), self._revision)).rowcount:
                raise Refusal(f"{self.path.name} has been changed in another window. Open it again to carry on here.")
            yield db
        self._revision += 1
        self.state = state
