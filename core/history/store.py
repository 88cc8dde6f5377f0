"""The campaign's SQLite file. Steps are only ever added; undo changes their standing."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Literal, TypeVar

import msgspec

from core.files import created
from core.history.step import Step
from core.record import Record
from core.refusal import Refusal
from core.state import State

FORMAT = 1
SUFFIX = ".compline"
_APPLICATION_ID = int.from_bytes(b"Cmpl")
_SCHEMA = f"""
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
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

T = TypeVar("T")
# Undone steps can be redone. Acting after an undo sets them aside, from where the log can bring them back.
Standing = Literal["done", "undone", "aside"]


class Line(Record, frozen=True):
    """A step's place in history. The first step's parent is 0."""

    id: int
    parent: int
    standing: Standing
    step: Step


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        if not os.path.isfile(path):  # noqa: PTH113 (never raises)
            folder = os.path.isdir(path)  # noqa: PTH112
            raise Refusal(f"{path}: {'this is a folder, not a campaign' if folder else 'there is no such file'}.")
        with self._explained():
            self._db = sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, isolation_level=None, timeout=2)
        try:
            with self._explained():
                self._check_format()
                self._db.execute("PRAGMA synchronous = FULL")
                self._revision, state = self._db.execute("SELECT revision, state FROM campaign").fetchone()
                self.state = msgspec.json.decode(state, type=State)
        except Refusal:
            self.close()
            raise

    @staticmethod
    def create(path: Path, opening: State, steps: Iterable[Step], state: State) -> None:
        """The file appears whole or not at all, and never in place of another."""
        with created(path) as draft:
            try:
                with closing(sqlite3.connect(draft)) as db, db:
                    db.executescript(_SCHEMA)
                    db.execute("INSERT INTO campaign VALUES (?, ?, 0)", (_json(opening), _json(state)))
                    rows = ((number + 1, number, step.session, _json(step)) for number, step in enumerate(steps))
                    db.executemany("INSERT INTO step VALUES (?, ?, 'done', ?, ?)", rows)
            except sqlite3.Error as error:
                raise Refusal(f"{path}: cannot be written ({error}).") from None

    def close(self) -> None:
        self._db.close()

    def _check_format(self) -> None:
        if self._db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
            raise Refusal(f"{self.path}: this is not a Compline campaign.")
        if (found := self._db.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
            raise Refusal(f"{self.path}: a newer Compline wrote this (format {found}; this one reads up to {FORMAT}).")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            raise Refusal(f"{self.path}: the campaign cannot be read or written ({error}).") from None
        except (sqlite3.DatabaseError, msgspec.MsgspecError, TypeError) as error:
            if getattr(error, "sqlite_errorname", "") == "SQLITE_NOTADB":
                hint = " A session file must be imported first." if self.path.suffix.lower() == ".toml" else ""
                raise Refusal(f"{self.path}: this is not a Compline campaign.{hint}") from None
            raise Refusal(f"{self.path}: the campaign is damaged ({error}).") from None

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._explained():
            return self._db.execute(query, values).fetchall()

    def _lines(self, where: str, *values: object) -> list[Line]:
        rows = self._rows(f"SELECT id, parent, standing, body FROM step WHERE {where}", *values)
        with self._explained():
            return [Line(row[0], row[1], row[2], msgspec.json.decode(row[3], type=Step)) for row in rows]

    def opening(self) -> State:
        with self._explained():
            return msgspec.json.decode(self._rows("SELECT opening FROM campaign")[0][0], type=State)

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
            for row in self._rows("SELECT id FROM step WHERE ?1 IS NULL OR session = ?1 ORDER BY id DESC", session)
        ]

    def setting(self, name: str, kind: type[T], default: T) -> T:
        rows = self._rows("SELECT value FROM setting WHERE name = ?", name)
        try:
            return msgspec.json.decode(rows[0][0], type=kind) if rows else default
        except msgspec.MsgspecError:
            return default

    def set_setting(self, name: str, value: object) -> None:
        self._rows("INSERT OR REPLACE INTO setting VALUES (?, ?)", name, _json(value))

    def append(self, step: Step, state: State) -> None:
        with self._writing(state):
            self._set_undone_aside()
            parent = "coalesce((SELECT max(id) FROM step WHERE standing = 'done'), 0)"
            self._db.execute(f"INSERT INTO step VALUES (NULL, {parent}, 'done', ?, ?)", (step.session, _json(step)))

    def move(self, undone: list[Line], redone: list[Line], state: State) -> None:
        """Take some steps back and put others in force."""
        with self._writing(state):
            self._db.executemany("UPDATE step SET standing = 'undone' WHERE id = ?", [(line.id,) for line in undone])
            if any(line.standing == "aside" for line in redone):
                self._set_undone_aside()
            self._db.executemany("UPDATE step SET standing = 'done' WHERE id = ?", [(line.id,) for line in redone])

    def _set_undone_aside(self) -> None:
        self._db.execute("UPDATE step SET standing = 'aside' WHERE standing = 'undone'")

    @contextmanager
    def _writing(self, state: State) -> Iterator[None]:
        with self._explained(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            update = "UPDATE campaign SET state = ?, revision = revision + 1 WHERE revision = ?"
            if not self._db.execute(update, (_json(state), self._revision)).rowcount:
                raise Refusal(f"{self.path.name} has been changed in another window. Open it again to carry on here.")
            yield
        self._revision += 1
        self.state = state
