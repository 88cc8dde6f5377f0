"""Dated copies of campaigns and of the bestiary: making them, thinning them out, and bringing one back."""

import hashlib
import os
from contextlib import closing, suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from core.base.files import created
from core.base.refusal import Refusal
from core.storage.database import Database, FileKind
from core.storage.recent import home

_WHENCE = "from.txt"
_STAMP = "%Y-%m-%d %H.%M.%S"
# The newest are kept, and then the last of each day and of each month, as far back as this many of those.
_KEPT = (("%c", 5), ("%Y%m%d", 7), ("%Y%m", 12))


class Backup(NamedTuple):
    path: Path
    made: datetime

    @property
    def of(self) -> str:
        """The name of the file that was copied."""
        return self.path.parent.name.rpartition(" ")[0]

    @property
    def whence(self) -> str:
        """The folder that it was in."""
        try:
            return (self.path.parent / _WHENCE).read_text(encoding="utf-8")
        except (OSError, UnicodeError):
            return ""


def folder_for(path: Path) -> Path:
    """Two campaigns of one name, in different places, must not share."""
    return home() / "Backups" / f"{path.stem[:80]} {hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:8]}"


def backups(of: Path | None = None) -> list[Backup]:
    """Of one file or of all, newest first."""
    found = []
    for path in folder_for(of).glob("*") if of else (home() / "Backups").glob("*/*"):
        with suppress(ValueError):
            found.append(Backup(path, datetime.strptime(path.stem, _STAMP)))
    return sorted(found, key=lambda one: one.made, reverse=True)


def _copy(db: Database, path: Path) -> None:
    """Only a sound file is copied, so that a damaged one never pushes out a good backup."""
    with created(path) as draft:
        db.copy_to(draft)
        with closing(Database(draft, db.kind)) as copy:
            copy.path = db.path  # for the message; reading the copy keeps the file itself free for play
            copy.check_whole()


def is_backed_up(path: Path) -> bool:
    """A backup is given the file's own time of change."""
    try:
        changed = path.stat().st_mtime_ns
        return any(one.path.stat().st_mtime_ns == changed for one in backups(path))
    except OSError:
        return False


def back_up(path: Path, kind: FileKind, now: datetime | None = None, spare: Backup | None = None) -> None:
    """It may be slow, and can run in a thread. A file that is unchanged is only checked."""
    with closing(Database(path, kind)) as db:
        back_up_open(db, now, spare)


def back_up_open(db: Database, now: datetime | None = None, spare: Backup | None = None) -> None:
    """This works on a file that has been deleted, too. `spare` is one that must outlast the pruning."""
    made, folder = (now or datetime.now()).replace(microsecond=0), folder_for(db.path)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for draft in folder.glob(".compline-*"):  # left by a process that was killed
            draft.unlink()
        while (copy := folder / f"{made:{_STAMP}}{db.path.suffix or '.backup'}").exists():
            made += timedelta(seconds=1)
        needless, changed = (False, 0) if db.vanished else (is_backed_up(db.path), db.path.stat().st_mtime_ns)
        _copy(db, copy)
        (folder / _WHENCE).write_text(str(db.path.resolve().parent), encoding="utf-8", errors="replace")
        if needless:
            copy.unlink()
            return
        if changed:
            os.utime(copy, ns=(changed, changed))
        # Those dated in the future were made under a wrong clock, and must not pass for the newest.
        for old in _surplus([one for one in backups(db.path) if one.made <= made]) - {spare}:
            old.path.unlink()
    except OSError as error:
        raise Refusal(f"{error.filename}: {error.strerror}.") from None


def _surplus(newest_first: list[Backup]) -> set[Backup]:
    kept: set[Backup] = set()
    for period, count in _KEPT:
        last_of = {f"{one.made:{period}}": one for one in reversed(newest_first)}
        kept |= set(list(last_of.values())[-count:])
    return set(newest_first) - kept


def restore_as(backup: Backup, kind: FileKind, path: Path) -> None:
    """As a new file."""
    with closing(Database(backup.path, kind)) as db:
        _copy(db, path)


def restore_over(backup: Backup, kind: FileKind, path: Path) -> None:
    """What was there becomes a backup itself, or if it is damaged is put aside under another name."""
    now = datetime.now()
    fresh = path.with_name(f"{path.stem} restored {now:{_STAMP}}{path.suffix}")
    restore_as(backup, kind, fresh)
    try:
        try:
            if path.exists():
                back_up(path, kind, spare=backup)
        except Refusal:
            path.replace(path.with_name(f"{path.stem} put aside {now:{_STAMP}}{path.suffix}"))
        path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
        fresh.replace(path)
    except OSError as error:
        raise Refusal(
            f"{path}: cannot be replaced ({error.strerror}). The backup is beside it, as {fresh.name}."
        ) from None
