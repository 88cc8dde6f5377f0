"""Checksums. They are kept in a table of their own, by triggers, so that no write can forget one."""

import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple


class Sealed(NamedTuple):
    """The rows of one table."""

    # How a GM is told of a row, with {} for its key.
    called: str
    table: str
    key: str
    columns: tuple[str, ...]
    # Of the last of its columns.
    is_json: bool = True

    @property
    def part(self) -> str:
        return f"{self.table}.{self.columns[-1]}"

    def checksum(self, row: str) -> str:
        joined = " || ' ' || ".join(f"{row}.{column}" for column in (self.key, *self.columns))
        return f"crc(CAST({joined} AS BLOB))"

    def is_readable(self) -> str:
        """An SQL test of a row, and all that can be known of one without its checksum."""
        return f"json_valid({self.part})" if self.is_json else "1"

    def holds(self) -> str:
        """An SQL test of a row."""
        kept = f"SELECT crc FROM seal WHERE part = '{self.part}' AND key = +{self.table}.{self.key}"
        return f"({kept}) IS {self.checksum(self.table)}"


def teach(db: sqlite3.Connection) -> None:
    db.create_function("crc", 1, lambda data: zlib.crc32(data or b""), deterministic=True)


def first_seals(parts: Sequence[Sealed]) -> Iterator[str]:
    """The statements that seal all that a file holds."""
    yield "CREATE TABLE seal (part TEXT, key, crc INTEGER NOT NULL, PRIMARY KEY (part, key)) WITHOUT ROWID"
    for one in parts:
        yield f"INSERT INTO seal SELECT '{one.part}', {one.key}, {one.checksum(one.table)} FROM {one.table}"


def triggers(parts: Sequence[Sealed]) -> Iterator[str]:
    """They are temporary, and so belong to a connection: the file stays readable by any SQLite."""
    for number, one in enumerate(parts):
        seal = f"INSERT OR REPLACE INTO seal VALUES ('{one.part}', new.{one.key}, {one.checksum('new')})"
        unseal = f"DELETE FROM seal WHERE part = '{one.part}' AND key = +old.{one.key}"
        for event, then in (("INSERT", seal), (f"UPDATE OF {', '.join(one.columns)}", seal), ("DELETE", unseal)):
            name = f"seal_{event[:6]}_{number}"
            yield f"CREATE TEMP TRIGGER IF NOT EXISTS {name} AFTER {event} ON main.{one.table} BEGIN {then}; END"
