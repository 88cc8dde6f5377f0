"""Knowing a history by its content, so that another copy in the file's place is never taken for this one.

Each change adds a mark: a hash of the change and of the mark before it. A file holds a history if it has that history's
last mark.
"""

import hashlib
import secrets
from collections.abc import Hashable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from core.base.refusal import Refusal
from core.storage.database import Database, FileKind, Statement, Transaction, Unwritable

_TABLE = "CREATE TABLE IF NOT EXISTS mark (number INTEGER PRIMARY KEY, hash TEXT NOT NULL)"
_ADD = "INSERT INTO mark VALUES (?, ?)"


class Head(NamedTuple):
    """Where a history has got to. Number 0 is a file of format 1, which has no marks, and is known by the rest."""

    number: int
    hash: str
    revision: int = 0
    last_step: tuple[int, str] | None = None
    last_edit: tuple[int, str] | None = None


def _digest(*content: object) -> str:
    return hashlib.blake2b(ascii(content).encode(), digest_size=8).hexdigest()


def begin(change: Transaction) -> None:
    """A new campaign is no copy of any other, however alike they start."""
    change.run(_TABLE)
    change.run(_ADD, 1, secrets.token_hex(8))


def head_of(db: Database) -> Head:
    with db.explained():
        if db.has_table("mark"):
            return Head(*db.rows("SELECT number, hash FROM mark ORDER BY number DESC LIMIT 1")[0])
        revision, state = db.rows("SELECT revision, state FROM campaign")[0]
        last = next(iter(db.rows("SELECT id, body FROM step ORDER BY id DESC LIMIT 1")), None)
        edit = next(iter(db.rows("SELECT id, after FROM shelf_edit WHERE NOT undone ORDER BY id DESC LIMIT 1")), None)
        return Head(
            0, _digest(revision, state, last, db.rows("SELECT * FROM shelf ORDER BY key")), revision, last, edit
        )


def holds(db: Database, head: Head) -> bool:
    """Whether the file has all of that history, and perhaps more."""
    if head_of(db) == head:
        return True
    if db.has_table("mark") and db.rows("SELECT 1 FROM mark WHERE number = ? AND hash = ?", head.number, head.hash):
        return True
    return bool(
        head.last_step
        and db.rows("SELECT 1 FROM campaign WHERE revision >= ?", head.revision)
        and db.rows("SELECT 1 FROM step WHERE id = ? AND body = ?", *head.last_step)
        and (not head.last_edit or db.rows("SELECT 1 FROM shelf_edit WHERE id = ? AND after = ?", *head.last_edit))
    )


def _origin(db: Database) -> object:
    if db.has_table("mark") and (first := db.rows("SELECT * FROM mark ORDER BY number LIMIT 1")) and first[0][0]:
        return first
    return db.rows("SELECT opening, (SELECT body FROM step WHERE id = 1) FROM campaign")


def related(one: Database, other: Database) -> bool:
    """Whether they began as one campaign."""
    return _origin(one) == _origin(other) or holds(one, head_of(other)) or holds(other, head_of(one))


class TracedDatabase(Database):
    """It remembers its own changes, so that from any earlier copy its history can be made whole again."""

    def __init__(self, path: Path, kind: FileKind) -> None:
        super().__init__(path, kind)
        self.head = Head(0, "")
        self._passed: set[Head] = set()
        # Each statement, and the number of the mark that it came with. A trivial one has none.
        self._changes: dict[Hashable, tuple[int | None, Statement]] = {}

    def start_tracing(self) -> None:
        self.head = head_of(self)
        self._passed, self._changes = {self.head}, {}

    @property
    def has_changed(self) -> bool:
        return len(self._passed) > 1

    def check_unchanged(self) -> None:
        # Through a new connection, which remembers nothing of the file.
        with closing(Database(self.path, self.kind)) as now:
            if head_of(now) != self.head:
                raise Unwritable(self.path, " has been changed by another window or another program.")

    def is_in_place(self) -> bool:
        with suppress(Refusal):
            self.check_unchanged()
            return True
        return False

    @contextmanager
    def writing(self, trivial: bool = False) -> Iterator[Transaction]:
        head = self.head
        with super().writing() as change:
            yield change
            if not trivial:
                if not head.number:
                    change.run(_TABLE)
                    change.run(_ADD, 0, head.hash)
                head = Head(head.number + 1, _digest(head.hash, change.statements))
                change.run(_ADD, head.number, head.hash)
        self.head = head
        self._passed.add(head)
        for statement in change.statements:
            self._changes.pop(key := statement.sets or object(), None)
            self._changes[key] = (None if trivial else head.number, statement)

    def grew_from(self, head: Head) -> bool:
        return head in self._passed

    def bring_up_to_date(self, earlier: Database) -> None:
        """`earlier` must be at a head that this one grew from."""
        reached = head_of(earlier).number
        if missing := [one for number, one in self._changes.values() if number is None or number > reached]:
            with earlier.writing() as change:
                for statement in missing:
                    change.run(statement.sql, *statement.values)
