"""An SQLite file of Compline's. Whatever goes wrong with it becomes a refusal that names the cause."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from core.files import created
from core.refusal import Refusal


class Kind(NamedTuple):
    noun: str
    # Four letters, which become the file's application id.
    mark: bytes
    format: int
    schema: str


class Unwritable(Refusal):
    """The file takes no more changes, though all that it holds is safe. A copy elsewhere would."""


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def create(path: Path, kind: Kind, fill: Callable[[sqlite3.Connection], object] | None = None) -> None:
    """The file appears whole or not at all, and never in place of another."""
    with created(path) as draft:
        try:
            with closing(sqlite3.connect(draft)) as db, db:
                marks = f"PRAGMA application_id = {int.from_bytes(kind.mark)}; PRAGMA user_version = {kind.format};"
                db.executescript(f"BEGIN; {marks} {kind.schema} COMMIT;")
                if fill:
                    fill(db)
        except sqlite3.Error as error:
            raise Refusal(f"{path}: cannot be written ({error}).") from None


class Database:
    def __init__(self, path: Path, kind: Kind) -> None:
        self.path, self.kind = path, kind
        if not os.path.isfile(path):  # noqa: PTH113 (never raises)
            folder = os.path.isdir(path)  # noqa: PTH112
            raise Refusal(f"{path}: {f'this is a folder, not a {kind.noun}' if folder else 'there is no such file'}.")
        with self.explained():
            self._db = sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, isolation_level=None, timeout=2)
        try:
            self._check_format()
            self.rows("PRAGMA synchronous = FULL")
        except Refusal:
            self.close()
            raise

    def close(self) -> None:
        self._db.close()

    def _check_format(self) -> None:
        if self.rows("PRAGMA application_id")[0][0] != int.from_bytes(self.kind.mark):
            raise Refusal(f"{self.path}: this is not a Compline {self.kind.noun}.")
        if (found := self.rows("PRAGMA user_version")[0][0]) > (own := self.kind.format):
            raise Refusal(f"{self.path}: a newer Compline wrote this (format {found}; this one reads up to {own}).")

    @contextmanager
    def explained(self) -> Iterator[None]:
        noun = self.kind.noun
        try:
            yield
        except sqlite3.OperationalError as error:
            raise Refusal(f"{self.path}: the {noun} cannot be read or written ({error}).") from None
        except (sqlite3.DatabaseError, msgspec.MsgspecError, TypeError, IndexError) as error:
            if getattr(error, "sqlite_errorname", "") == "SQLITE_NOTADB":
                hint = " A session file must be imported first." if self.path.suffix.lower() == ".toml" else ""
                raise Refusal(f"{self.path}: this is not a Compline {noun}.{hint}") from None
            raise Refusal(f"{self.path}: the {noun} is damaged ({error}).") from None

    def rows(self, query: str, *values: object) -> list[Any]:
        with self.explained():
            return self._db.execute(query, values).fetchall()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction."""
        with self.explained(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield self._db
