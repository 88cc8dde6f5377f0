"""An SQLite file of Compline's. Whatever goes wrong with it becomes a refusal that names the cause."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from core.base.files import created
from core.base.refusal import Refusal


class FileKind(NamedTuple):
    noun: str
    # Four letters, which become the file's application id.
    mark: bytes
    format: int
    schema: str
    # The tables whose `body` or `state` is JSON.
    json_in: tuple[str, ...] = ("shelf.body",)


class FileTrouble(Refusal):
    def __init__(self, path: Path, said: str) -> None:
        super().__init__(f"{path}{said}")
        self.path = path


class Unwritable(FileTrouble):
    """The file takes no more changes, though all that it holds is safe. A copy elsewhere would."""


class Busy(Unwritable):
    """It may be free again in a moment."""


class Damaged(FileTrouble):
    """The file is left as it is, and a backup may do instead."""


_CAUSES = {
    "SQLITE_FULL": "the disk is full",
    "SQLITE_READONLY": "it is read-only, or has been moved",
    "SQLITE_CANTOPEN": "it, or its folder, cannot be opened",
    "SQLITE_IOERR": "the disk is full, failing or gone",
    "SQLITE_BUSY": "another program is holding it",
}


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_dev, found.st_ino


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def create(path: Path, kind: FileKind, fill: Callable[[sqlite3.Connection], object] | None = None) -> None:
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
    def __init__(self, path: Path, kind: FileKind) -> None:
        self.kind = kind
        # Called before each write, which it may refuse.
        self.guard: Callable[[], object] = lambda: None
        self._open(path)

    def _open(self, path: Path) -> None:
        self.path = path
        if not os.path.isfile(path):  # noqa: PTH113 (never raises)
            folder, noun = os.path.isdir(path), self.kind.noun  # noqa: PTH112
            raise Refusal(f"{path}: {f'this is a folder, not a {noun}' if folder else 'there is no such file'}.")
        with self.explained():
            self._db = sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, isolation_level=None, timeout=2)
        try:
            self._check_format()
            # EXTRA also syncs the journal's removal, without which a power cut could take back the last step.
            self.rows("PRAGMA synchronous = EXTRA")
            self.rows("PRAGMA fullfsync = ON")
        except Refusal:
            self.close()
            raise
        self._identity = _identity(path)
        self._db.text_factory = lambda text: text.decode(errors="replace")  # one bad byte must not cost the whole log

    def close(self) -> None:
        self._db.close()

    def copy_to(self, draft: Path) -> None:
        """It works even if the file has been deleted, since it is still open. Others may write meanwhile."""
        with self.explained(), closing(sqlite3.connect(draft)) as copy:
            self._db.backup(copy, pages=512, sleep=0.02)

    def switch_to(self, path: Path) -> None:
        Database(path, self.kind).close()  # if it cannot be opened, this one stays as it is
        self.close()
        self._open(path)

    def check_whole(self) -> None:
        """Read every page, without holding up Python's other threads."""
        if (found := self.rows("PRAGMA quick_check(1)")[0][0]) != "ok":
            raise Damaged(self.path, f": the {self.kind.noun} is damaged ({found.splitlines()[-1]}).")
        for table, column in (one.split(".") for one in self.kind.json_in):
            if garbled := self.rows(f"SELECT rowid FROM {table} WHERE NOT json_valid({column}) LIMIT 1"):
                raise Damaged(self.path, f": the {self.kind.noun} is damaged ({table} {garbled[0][0]} is garbled).")

    @property
    def vanished(self) -> bool:
        return _identity(self.path) != self._identity

    def check_writable(self) -> None:
        if self.vanished:
            raise Unwritable(self.path, " has been moved, deleted or replaced since it was opened.")
        if not all(os.access(one, os.W_OK) for one in (self.path, self.path.resolve().parent)):
            raise Unwritable(self.path, " is read-only, or its folder is.")
        self.guard()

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
            code = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
            if code not in _CAUSES:
                raise Damaged(self.path, f": the {noun} is damaged ({error}).") from None
            trouble = Busy if code == "SQLITE_BUSY" else Unwritable
            raise trouble(self.path, f": the {noun} cannot be read or written, as {_CAUSES[code]}.") from None
        except (sqlite3.DatabaseError, msgspec.MsgspecError, TypeError, IndexError, UnicodeDecodeError) as error:
            if "unknown field" in str(error):
                raise Refusal(f"{self.path}: a newer Compline may have written this {noun} ({error}).") from None
            if getattr(error, "sqlite_errorname", "") == "SQLITE_NOTADB":
                hint = " A session file must be imported first." if self.path.suffix.lower() == ".toml" else ""
                raise Refusal(f"{self.path}: this is not a Compline {noun}.{hint}") from None
            raise Damaged(self.path, f": the {noun} is damaged ({error}).") from None

    def rows(self, query: str, *values: object) -> list[Any]:
        with self.explained():
            return self._db.execute(query, values).fetchall()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction."""
        self.check_writable()
        with self.explained(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            # Reading leaves an older file as it is. Once it may hold newer keys, an older Compline must refuse it.
            if self._db.execute("PRAGMA user_version").fetchone()[0] < self.kind.format:
                self._db.execute(f"PRAGMA user_version = {self.kind.format}")
            yield self._db
