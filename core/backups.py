"""Dated copies of campaigns and of the bestiary: making them, thinning them out, and bringing one back."""

import hashlib
import os
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from core.database import Database, Kind
from core.files import created
from core.recent import home
from core.refusal import Refusal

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


def _copy(source: Path, kind: Kind, path: Path) -> None:
    """Only a sound file is copied, so that a damaged one never pushes out a good backup."""
    with created(path) as draft, closing(Database(source, kind)) as db:
        db.copy_to(draft)
        with closing(Database(draft, kind)) as copy:
            copy.path = source  # for the message; reading the copy keeps the file itself free for play
            copy.check_whole()


def back_up(path: Path, kind: Kind, now: datetime | None = None) -> None:
    """Unless it is unchanged since the last. It may be slow, and can run in a thread."""
    made, earlier = (now or datetime.now()).replace(microsecond=0), backups(path)
    try:
        changed = path.stat().st_mtime_ns
        if earlier and (earlier[0].path.stat().st_mtime_ns == changed or earlier[0].made == made):
            return
        folder_for(path).mkdir(parents=True, exist_ok=True)
        for draft in folder_for(path).glob(".compline-*"):  # left by a process that was killed
            draft.unlink()
        _copy(path, kind, copy := folder_for(path) / f"{made:{_STAMP}}{path.suffix or '.backup'}")
        os.utime(copy, ns=(changed, changed))
        for old in _surplus(backups(path)):
            if old.path != copy:  # a clock that has gone back makes the new one look old
                old.path.unlink()
    except OSError as error:
        raise Refusal(f"{error.filename}: {error.strerror}.") from None


def _surplus(newest_first: list[Backup]) -> set[Backup]:
    kept: set[Backup] = set()
    for period, count in _KEPT:
        last_of = {f"{one.made:{period}}": one for one in reversed(newest_first)}
        kept |= set(list(last_of.values())[-count:])
    return set(newest_first) - kept


def restore_as(backup: Backup, kind: Kind, path: Path) -> None:
    """As a new file."""
    _copy(backup.path, kind, path)


def restore_over(backup: Backup, kind: Kind, path: Path) -> None:
    """What was there becomes a backup itself, or if it is damaged is put aside under another name."""
    now = datetime.now()
    fresh = path.with_name(f"{path.stem} restored {now:{_STAMP}}{path.suffix}")
    restore_as(backup, kind, fresh)
    try:
        try:
            if path.exists():
                back_up(path, kind)
        except Refusal:
            path.replace(path.with_name(f"{path.stem} put aside {now:{_STAMP}}{path.suffix}"))
        path.with_name(f"{path.name}-journal").unlink(missing_ok=True)
        fresh.replace(path)
    except OSError as error:
        raise Refusal(
            f"{path}: cannot be replaced ({error.strerror}). The backup is beside it, as {fresh.name}."
        ) from None
