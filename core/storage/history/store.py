"""The campaign's SQLite file. Steps are only ever added; undo changes their standing."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, TypeVar

import msgspec

from core.base.record import Record
from core.base.refusal import Refusal
from core.campaign.state import State
from core.storage import shelf
from core.storage.database import Database, FileKind, Transaction, as_json, create
from core.storage.history import lineage
from core.storage.history.changes import Change, applied
from core.storage.history.lineage import TracedDatabase
from core.storage.history.search import index_step
from core.storage.history.step import Step
from core.storage.seals import Sealed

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
STEPS = Sealed("step {}", "step", "id", ("parent", "body"))
OPENING = Sealed("the table at its opening", "campaign", "rowid", ("opening",))
PRESENT = Sealed("the table as it stands", "campaign", "rowid", ("state",))
_SNAPSHOTS = Sealed("the table after step {}", "snapshot", "step", ("state",))
_OTHERS = (
    Sealed("a setting or a draft", "setting", "name", ("value",)),
    Sealed("the index of step {}", "finder", "step", ("session", "fight", "action", "death", "words"), is_json=False),
    Sealed("the index of step {}", "fight", "step", ("session", "title"), is_json=False),
)
# The whole state is kept after every so many steps, so that any moment of a long campaign is quickly reached.
_SNAPSHOT_EVERY = 200
_BATCH = 200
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


def _insert(change: Transaction, step: Step, parent: int, after: State) -> None:
    line_id = change.run("INSERT INTO step VALUES (NULL, ?, 'done', ?)", parent, as_json(step)).lastrowid or 0
    index_step(change, line_id, parent, step)
    if line_id % _SNAPSHOT_EVERY == 0:
        change.run("INSERT INTO snapshot VALUES (?, ?)", line_id, as_json(after))


def read_steps(db: Database, where: str, *values: object) -> list[StoredStep]:
    sound = f"{db.soundness(STEPS)} AND standing IN ('done', 'undone', 'aside') AND parent BETWEEN 0 AND id - 1"
    rows = db.rows(f"SELECT id, parent, standing, {sound}, body FROM step WHERE {where}", *values)
    return [StoredStep(row[0], row[1], row[2], db.decoded(STEPS, Step, row[0], *row[3:])) for row in rows]


def _inspect(db: Database) -> None:
    after = 0
    # Without checksums, the best test is whether each step can be read.
    while not db.is_sealed and (lines := read_steps(db, "id > ? ORDER BY id LIMIT 100", after)):
        after = lines[-1].id


KIND = FileKind(
    "campaign",
    b"Cmpl",
    2,
    _SCHEMA + shelf.SCHEMA,
    (STEPS, OPENING, PRESENT, _SNAPSHOTS, *shelf.SEALED, *_OTHERS),
    _inspect,
)


class Store:
    def __init__(self, path: Path) -> None:
        self.db = TracedDatabase(path, KIND)
        try:
            self.load()
        except Refusal:
            self.close()
            raise

    @property
    def path(self) -> Path:
        return self.db.path

    def load(self) -> None:
        self.db.start_tracing()
        self.state = self.db.read(PRESENT, State, 1)
        self.latest(1)  # damage there is better met now than by a view

    @staticmethod
    def create(path: Path, opening: State, steps: Iterable[Step], state: State) -> None:
        def fill(change: Transaction) -> None:
            lineage.begin(change)
            change.run("INSERT INTO campaign VALUES (?, ?, 0)", as_json(opening), as_json(state))
            then, since = opening, list[Change]()
            for number, step in enumerate(steps, 1):
                since += step.changes
                if number % _SNAPSHOT_EVERY == 0:
                    then, since = applied(then, since), []
                _insert(change, step, number - 1, then)
                change.statements.clear()  # a long log would be held twice

        create(path, KIND, fill)

    def close(self) -> None:
        self.db.close()

    def _lines(self, where: str, *values: object) -> list[StoredStep]:
        return read_steps(self.db, where, *values)

    def opening(self) -> State:
        return self.db.read(OPENING, State, 1)

    def line(self, line_id: int) -> StoredStep:
        if not (lines := self._lines("id = ?", line_id)):
            raise self.db.damaged(f"step {line_id}")
        return lines[0]

    def state_after(self, line_id: int) -> State:
        """The table as it stood just after any step; for 0, at the opening."""
        onward: list[StoredStep] = []
        while line_id % _SNAPSHOT_EVERY:
            onward.append(self.line(line_id))
            line_id = onward[-1].parent
        state = self.db.read(_SNAPSHOTS, State, line_id) if line_id else self.opening()
        return applied(state, (change for line in onward[::-1] for change in line.step.changes))

    def ids_in_force(self, session: int | None = None) -> list[int]:
        """Oldest first, of the whole campaign or of one game session."""
        where = "standing = 'done' AND (?1 IS NULL OR (SELECT session FROM finder WHERE step = id) = ?1)"
        ids = [row[0] for row in self.db.rows(f"SELECT id FROM step WHERE {where} ORDER BY id", session)]
        # Those come from an index, so the steps themselves are asked whether it has left out the last.
        later = (
            self._lines("id > ? AND +standing NOT IN ('undone', 'aside') LIMIT 1", ids[-1] if ids else 0)
            if session is None
            else []
        )
        if later:
            raise self.db.damaged(f"the index of step {later[0].id}")
        return ids

    def lines(self, ids: Sequence[int], unbroken: bool) -> Iterator[StoredStep]:
        """They are read a few at a time. A step never changes, so play may go on meanwhile."""
        before = 0
        for start in range(0, len(ids), _BATCH):
            wanted = ids[start : start + _BATCH]
            read = {line.id: line for line in self._lines("id IN (SELECT value FROM json_each(?))", as_json(wanted))}
            for line_id in wanted:
                if not (line := read.get(line_id)) or (unbroken and line.parent != before):
                    raise self.db.damaged(f"step {line.parent if line else line_id}")
                before = line_id
                yield line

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
        # What the GM has typed is part of the history, even as a draft. A folded card is not.
        with self.db.writing(trivial="draft" not in name) as change:
            change.run("INSERT OR REPLACE INTO setting VALUES (?, ?)", name, as_json(value), sets=("setting", name))

    def append(self, step: Step, state: State) -> None:
        with self._writing(state) as change:
            change.run(_SET_ASIDE)
            (parent,) = change.run("SELECT coalesce(max(id), 0) FROM step WHERE standing = 'done'").fetchone()
            _insert(change, step, parent, state)

    def move(self, base: int, redone: list[StoredStep], state: State) -> None:
        """Take back every step after `base`, and put others in force."""
        with self._writing(state) as change:
            change.run("UPDATE step SET standing = 'undone' WHERE standing = 'done' AND id > ?", base)
            if any(line.standing == "aside" for line in redone):
                change.run(_SET_ASIDE)
            for line in redone:
                change.run("UPDATE step SET standing = 'done' WHERE id = ?", line.id)

    @contextmanager
    def _writing(self, state: State) -> Iterator[Transaction]:
        with self.db.writing() as change:
            change.run("UPDATE campaign SET revision = revision + 1")
            change.run("UPDATE campaign SET state = ?", as_json(state), sets="state")
            yield change
        self.state = state
