"""An SQLite file of Compline's. Whatever goes wrong with it becomes a refusal that names the cause."""

import os
import sqlite3
from collections.abc import Callable, Hashable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from typing import Any, NamedTuple, TypeVar

import msgspec

from core.base.files import created
from core.base.refusal import Refusal
from core.storage import seals
from core.storage.seals import Sealed

T = TypeVar("T")


class FileKind(NamedTuple):
    noun: str
    # Four letters, which become the file's application id.
    mark: bytes
    format: int
    schema: str
    sealed: tuple[Sealed, ...]
    # Looks for damage that only this kind of file can have.
    inspect: Callable[["Database"], object] = lambda db: None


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

    MENDABLE = True


# A number further on than this is a flipped bit, and not the future.
_FORMATS_TO_COME = 100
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


def address(path: PurePath) -> str:
    """SQLite refuses a URI that names a host, so a network share's goes into the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else f"file:////{uri.removeprefix('file://')}"


class Statement(NamedTuple):
    sql: str
    values: tuple[object, ...]
    # Names what it sets, if a later statement that sets the same leaves nothing of it.
    sets: Hashable = None


class Transaction:
    """It remembers its changes, so that they can be made again in another file."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.statements: list[Statement] = []

    def run(self, sql: str, *values: object, sets: Hashable = None) -> sqlite3.Cursor:
        if not sql.startswith("SELECT"):
            self.statements.append(Statement(sql, values, sets))
        return self._db.execute(sql, values)


def create(path: Path, kind: FileKind, fill: Callable[[Transaction], object] | None = None) -> None:
    """The file appears whole or not at all, and never in place of another."""
    with created(path) as draft:
        try:
            with closing(sqlite3.connect(draft)) as db, db:
                marks = f"PRAGMA application_id = {int.from_bytes(kind.mark)}; PRAGMA user_version = {kind.format};"
                db.executescript(f"BEGIN; {marks} {kind.schema} COMMIT;")
                if fill:
                    fill(Transaction(db))
                seals.teach(db)
                for sql in seals.first_seals(kind.sealed):
                    db.execute(sql)
        except sqlite3.Error as error:
            raise Refusal(f"{path}: cannot be written ({error}).") from None


class Database:
    def __init__(self, path: Path, kind: FileKind) -> None:
        self.kind = kind
        # Called before each write, which it may refuse.
        self.guard: Callable[[], object] = lambda: None
        self.openings = 0
        self._open(path)

    def _open(self, path: Path) -> None:
        self.path = path
        if not os.path.isfile(path):  # noqa: PTH113 (never raises)
            folder, noun = os.path.isdir(path), self.kind.noun  # noqa: PTH112
            raise Refusal(f"{path}: {f'this is a folder, not a {noun}' if folder else 'there is no such file'}.")
        with self.explained():
            self._db = sqlite3.connect(f"{address(path.resolve())}?mode=rw", uri=True, isolation_level=None, timeout=2)
        self._db.text_factory = lambda text: text.decode(errors="replace")  # one bad byte must not cost the whole log
        seals.teach(self._db)
        try:
            self._check_format()
            # EXTRA also syncs the journal's removal, without which a power cut could take back the last step.
            self.rows("PRAGMA synchronous = EXTRA")
            self.rows("PRAGMA fullfsync = ON")
            self.is_sealed = self.has_table("seal")
        except Refusal:
            self.close()
            raise
        self._identity, self._opened_to_write, self._seals_writes = _identity(path), os.access(path, os.W_OK), False
        self.openings += 1

    def has_table(self, name: str) -> bool:
        return bool(self.rows("SELECT 1 FROM sqlite_master WHERE name = ?", name))

    def damaged(self, what: str) -> Damaged:
        return Damaged(self.path, f": the {self.kind.noun} is damaged: {what} is not as it was written.")

    def soundness(self, part: Sealed) -> str:
        """An SQL test of a row."""
        return part.holds() if self.is_sealed else part.is_readable()

    def read(self, part: Sealed, kind: type[T], key: object) -> T:
        rows = self.rows(f"SELECT {self.soundness(part)}, {part.part} FROM {part.table} WHERE {part.key} = ?", key)
        return self.decoded(part, kind, key, *next(iter(rows), (False, "")))

    def decoded(self, part: Sealed, kind: type[T], key: object, sound: bool, body: str) -> T:
        """The format's number says that no newer Compline wrote it, so whatever cannot be read is damage."""
        with suppress(msgspec.MsgspecError, TypeError, Refusal):
            if sound:
                return msgspec.json.decode(body, type=kind)
        raise self.damaged(part.called.format(key))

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
        """Read every page, and test every checksum."""
        for part in self.kind.sealed:
            test = f"NOT ({self.soundness(part)}) OR NOT {part.is_readable()}"
            if unsound := self.rows(f"SELECT {part.key} FROM {part.table} WHERE {test} LIMIT 1"):
                raise self.damaged(part.called.format(unsound[0][0]))
            lost = f"SELECT key FROM seal WHERE part = ? AND key NOT IN (SELECT {part.key} FROM {part.table}) LIMIT 1"
            if self.is_sealed and (missing := self.rows(lost, part.part)):
                raise self.damaged(part.called.format(missing[0][0]))
        if (found := self.rows("PRAGMA integrity_check(1)")[0][0]) != "ok":
            raise Damaged(self.path, f": the {self.kind.noun} is damaged ({found.splitlines()[-1]}).")
        self.kind.inspect(self)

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
        if not 0 < (found := self.rows("PRAGMA user_version")[0][0]) < self.kind.format + _FORMATS_TO_COME:
            raise self.damaged("its format's number")
        if found > (own := self.kind.format):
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
            if getattr(error, "sqlite_errorname", "") == "SQLITE_NOTADB":
                hint = " A session file must be imported first." if self.path.suffix.lower() == ".toml" else ""
                raise Refusal(f"{self.path}: this is not a Compline {noun}.{hint}") from None
            raise Damaged(self.path, f": the {noun} is damaged ({error}).") from None

    def rows(self, query: str, *values: object) -> list[Any]:
        with self.explained():
            return self._db.execute(query, values).fetchall()

    @contextmanager
    def writing(self, trivial: bool = False) -> Iterator[Transaction]:
        """One transaction. A `trivial` one, such as a setting's, is no part of the file's history."""
        self.check_writable()
        self.rows("PRAGMA shrink_memory")  # pages that it remembers may since have been written over
        # SQLite would go on treating it as read-only, or as migrated when an older copy has been written over it.
        if not self._opened_to_write or self.is_sealed != self.has_table("seal"):
            self.switch_to(self.path)
        with self.explained(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            self.check_unchanged()
            self._migrate()
            yield Transaction(self._db)
        self.is_sealed = self._seals_writes = True

    def check_unchanged(self) -> None:
        """For a kind of file that must have only one writer."""

    def _migrate(self) -> None:
        """Reading leaves an older file as it is. Once it may hold newer keys, an older Compline must refuse it."""
        if self._seals_writes:
            return
        if self._db.execute("PRAGMA user_version").fetchone()[0] < self.kind.format:
            self._db.execute(f"PRAGMA user_version = {self.kind.format}")
        first = () if self.has_table("seal") else seals.first_seals(self.kind.sealed)
        for sql in (*first, *seals.triggers(self.kind.sealed)):
            self._db.execute(sql)
