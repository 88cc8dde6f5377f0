"""Dated copies of campaigns and of the bestiary: making them, thinning them out, and bringing one back."""

import hashlib
import os
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from typing import NamedTuple

from core.base.files import created, move, scratch_beside
from core.base.refusal import Refusal
from core.storage.database import Database, FileKind
from core.storage.recent import home

_WHENCE = "from.txt"
_STAMP = "%Y-%m-%d %H.%M.%S"
# Two backups in one second are dated a second apart.
_SLACK = timedelta(minutes=1)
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
        _checked_copy(db, draft)


def _checked_copy(db: Database, draft: Path) -> None:
    db.copy_to(draft)
    with closing(Database(draft, db.kind)) as copy:
        copy.path = db.path  # for the message; reading the copy keeps the file itself free for play
        copy.check_whole()


def latest_backup(path: Path, now: datetime | None = None) -> Backup | None:
    """Those dated well in the future were made under a wrong clock, and must not pass for the newest."""
    return next((one for one in backups(path) if one.made <= (now or datetime.now()) + _SLACK), None)


def is_backed_up(path: Path, now: datetime | None = None) -> bool:
    """A backup is given the file's own time of change."""
    try:
        latest = latest_backup(path, now)
        return latest is not None and latest.path.stat().st_mtime_ns == path.stat().st_mtime_ns
    except OSError:
        return False


def orphans() -> Iterator[Backup]:
    """The newest backup of each file that is no longer where it was."""
    for folder, newest in {one.path.parent: one for one in backups()[::-1]}.items():
        with suppress(OSError):
            if not any(folder_for(path) == folder for path in Path(newest.whence).glob(f"*{newest.path.suffix}")):
                yield newest


def hand_over(folder: Path, to: Path | None) -> None:
    """Make a folder of backups those of another file, or with None, of no file."""
    goal = folder_for(to) if to else folder.with_name(f"{folder.name[:-8]}{secrets.token_hex(4)}")
    with suppress(OSError):
        if goal.exists() and not backups(to):
            shutil.rmtree(goal)
        folder.rename(goal)


def back_up(path: Path, kind: FileKind, now: datetime | None = None, spare: Backup | None = None) -> None:
    """It may be slow, and can run in a thread. A file that is unchanged is only checked."""
    with closing(Database(path, kind)) as db:
        if is_backed_up(path, now):
            _check_apart(db)
            return
        changed = path.stat().st_mtime_ns
        copy = add_backup(path, partial(_copy, db), now, spare)
        with suppress(OSError):
            os.utime(copy, ns=(changed, changed))


def _check_apart(db: Database) -> None:
    with scratch_beside(folder_for(db.path) / "copy") as draft:
        _checked_copy(db, draft)


def add_backup(
    of: Path, make: Callable[[Path], object], now: datetime | None = None, spare: Backup | None = None
) -> Path:
    """`make` writes a sound copy at the path that it is given. `spare` is one that must outlast the thinning."""
    made, folder = (now or datetime.now()).replace(microsecond=0), folder_for(of)
    if latest := latest_backup(of, now):
        made = max(made, latest.made + timedelta(seconds=1))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for draft in folder.glob(".compline-*"):  # left by a process that was killed
            draft.unlink()
        while (copy := folder / f"{made:{_STAMP}}{of.suffix or '.backup'}").exists():
            made += timedelta(seconds=1)
        make(copy)
        (folder / _WHENCE).write_text(str(of.resolve().parent), encoding="utf-8", errors="replace")
        for old in _surplus([one for one in backups(of) if one.made <= made]) - {spare}:
            old.path.unlink()
    except OSError as error:
        raise Refusal(f"{error.filename}: {error.strerror}.") from None
    return copy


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
        move(fresh, path)
    except OSError as error:
        raise Refusal(
            f"{path}: cannot be replaced ({error.strerror}). The backup is beside it, as {fresh.name}."
        ) from None
