"""Things that are made ready before play. Their edits have an undo of their own, and stay out of the game's log."""

from collections.abc import Mapping
from secrets import token_hex
from typing import Generic, TypeVar

import msgspec

from core.base.record import Record
from core.base.refusal import Refusal
from core.base.validation import exactly, plain
from core.storage.database import Database, as_json

T = TypeVar("T", bound=Record)
# What is stored under each key: None for nothing, and "null" to hide something that is shipped.
Stored = dict[str, str | None]

SCHEMA = """
CREATE TABLE shelf (key TEXT PRIMARY KEY, body TEXT NOT NULL);
CREATE TABLE shelf_edit (
    id INTEGER PRIMARY KEY, label TEXT NOT NULL, before TEXT NOT NULL, after TEXT NOT NULL, undone INTEGER NOT NULL
);
"""
_EDITS_KEPT = 1000


def new_key() -> str:
    return token_hex(6)


class Shelf(Generic[T]):
    def __init__(self, db: Database, kind: type[T], shipped: Mapping[str, T] | None = None) -> None:
        self.db, self._kind, self.shipped = db, kind, shipped or {}
        self._items: dict[str, T] = {}
        self._stored: Stored = {}
        self._version: object = None
        # The last edit made here, while more typing may still be added to it.
        self._open_edit: tuple[int, str, list[str]] | None = None

    @property
    def items(self) -> dict[str, T]:
        """As they are now, even if another window has changed them."""
        if (version := self.db.rows("PRAGMA data_version")) != self._version:
            stored = dict(self.db.rows("SELECT key, body FROM shelf"))
            self._items, self._stored = dict(self.shipped), {}
            self._take(stored)
            self._version, self._open_edit = version, None
        return self._items

    @property
    def last_read(self) -> dict[str, T]:
        return self._items

    def forget(self) -> None:
        self._version = None

    def _take(self, stored: Stored) -> None:
        self._stored |= stored
        self._items = dict(self._items)
        for key, body in stored.items():
            with self.db.explained():
                item = self.shipped.get(key) if body is None else None
                item = msgspec.json.decode(body, type=self._kind) if body and body != "null" else item
            if item:
                self._items[key] = item
            else:
                self._items.pop(key, None)

    def change(self, label: str, changes: Mapping[str, T | None], typing: bool = False) -> None:
        """None takes a thing away. With `typing`, a run of like changes is one edit."""
        items, after = self.items, Stored()
        for key, item in changes.items():
            if item != items.get(key):
                if item:
                    exactly(plain(item), self._kind)  # nothing unreadable is ever stored
                after[key] = None if item == self.shipped.get(key) else as_json(item)
        if not after:
            return
        before = {key: self._stored.get(key) for key in after}
        with self.db.writing() as db:
            if typing and self._open_edit and self._open_edit[1:] == (label, list(after)):
                edit = self._open_edit[0]
                db.execute("UPDATE shelf_edit SET after = ? WHERE id = ?", (as_json(after), edit))
                typing = not db.execute("DELETE FROM shelf_edit WHERE id = ? AND before = after", (edit,)).rowcount
            else:
                db.execute(
                    "DELETE FROM shelf_edit WHERE undone OR id <= (SELECT max(id) FROM shelf_edit) - ?", (_EDITS_KEPT,)
                )
                added = db.execute(
                    "INSERT INTO shelf_edit VALUES (NULL, ?, ?, ?, 0)", (label, as_json(before), as_json(after))
                )
                edit = added.lastrowid or 0
            self._write(after)
        self._take(after)
        self._open_edit = (edit, label, list(after)) if typing else None

    def _write(self, stored: Stored) -> None:
        for key, body in stored.items():
            if body is None:
                self.db.rows("DELETE FROM shelf WHERE key = ?", key)
            else:
                self.db.rows("INSERT OR REPLACE INTO shelf VALUES (?, ?)", key, body)

    def _next(self, undoing: bool) -> tuple[int, str, str] | None:
        query = (
            "before FROM shelf_edit WHERE NOT undone ORDER BY id DESC"
            if undoing
            else "after FROM shelf_edit WHERE undone ORDER BY id"
        )
        return next(iter(self.db.rows(f"SELECT id, label, {query} LIMIT 1")), None)

    def next_label(self, undoing: bool) -> str | None:
        return edit[1] if (edit := self._next(undoing)) else None

    def step(self, undoing: bool) -> list[str]:
        """Undo or redo one edit. Gives the keys that it touched."""
        if not (edit := self._next(undoing)):
            raise Refusal(f"there is nothing to {'undo' if undoing else 'redo'} here.")
        with self.db.writing() as db:
            stored = msgspec.json.decode(edit[2], type=Stored)
            db.execute("UPDATE shelf_edit SET undone = ? WHERE id = ?", (undoing, edit[0]))
            self._write(stored)
        self.forget()
        return list(stored)
