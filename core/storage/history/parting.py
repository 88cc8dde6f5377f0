"""When another copy has taken a campaign's place, as in a synced folder: finding that out, and keeping both."""

import os
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from core.base.files import created
from core.base.refusal import Refusal, unless_refused
from core.storage.backups import (
    add_backup,
    back_up,
    backups,
    hand_over,
    is_backed_up,
    latest_backup,
    orphans,
    restore_as,
)
from core.storage.database import Database, Unwritable
from core.storage.history.campaign import Campaign
from core.storage.history.lineage import Head, head_of, holds, related
from core.storage.history.store import KIND
from core.storage.recent import campaigns_folder, free_path

_OURS = "from this computer"


class News(NamedTuple):
    """For the GM. `other` is the file of the history that the window does not show."""

    words: str
    other: Path | None = None
    # Whether that one is what this computer had.
    other_is_ours: bool = False


def reconcile(campaign: Campaign) -> News | None:
    """Look at what is now at the open campaign's path. None if that is still this history, or cannot be got at."""
    db, path, what = campaign.store.db, campaign.store.path, "a copy that cannot be read"
    try:
        with closing(Database(path, KIND)) as there:
            if (theirs := head_of(there)) == db.head:
                if db.vanished or there.is_sealed != db.is_sealed:
                    db.switch_to(path)
                return None
            if holds(there, db.head):
                there.check_whole()
                campaign.take_up(path)
                return News(
                    f"“{path.name}” has been played on elsewhere, from where you were. The window now shows that."
                )
            older = db.grew_from(theirs) or any(_has(one.path, theirs) for one in backups(path)[:1])
            what = "an older copy" if older else "a copy with a different history"
    except Refusal as refusal:
        if isinstance(refusal, Unwritable) or not os.path.isfile(path):  # noqa: PTH113 (never raises)
            return None
    lost: list[str] = []
    ours = _beside(path, lambda new: lost.append(campaign.carry_on_in(new)))
    # So that whoever opens the other file here is told as well.
    unless_refused(lambda: add_backup(path, campaign.store.db.copy_to))
    said = f"“{path.name}” has been replaced by {what}, perhaps by a synced folder. Both are kept."
    return News(" ".join([said, f"You are playing on in {_named(ours, path)}.", *filter(None, lost)]), path)


def look_over(path: Path) -> News | None:
    """On opening: find its backups, see that it has all that the last one has, and make another. It may be slow."""
    news = None
    with closing(Database(path, KIND)) as db:
        if (latest := latest_backup(path)) and not unless_refused(partial(_related, db, latest.path)):
            with suppress(Refusal), closing(Database(latest.path, KIND)) as old:
                old.check_whole()
                head_of(db)
                hand_over(latest.path.parent, None)  # they are of another campaign that once had this name
        if not backups(path):
            _adopt(db)
        latest = latest_backup(path)
        if latest and (known := _head(latest.path)) and not holds(db, known):
            made_before = (one for one in _put_beside(path) if _has(one, known))
            ours = next(made_before, None) or unless_refused(lambda: _beside(path, partial(restore_as, latest, KIND)))
            news = News(
                f"“{path.name}” lacks some of what was last done on this computer. A synced folder may have put "
                f"another copy in its place. What this computer had is kept as {_named(ours or latest.path, path)}.",
                ours,
                other_is_ours=True,
            )
    try:
        back_up(path, KIND)
    except Refusal:
        if not news:
            raise
    return news


def back_up_on_closing(campaign: Campaign) -> None:
    """The evening's play is kept, whatever has become of its file."""
    db = campaign.store.db
    with suppress(Refusal):
        db.check_unchanged()
        if not is_backed_up(db.path):
            back_up(db.path, KIND)
        return

    def make(path: Path) -> None:
        with created(path) as draft:
            if not campaign.copy_whole(draft):
                raise Refusal("no whole copy can be made.")

    if db.has_changed or not backups(db.path):
        add_backup(db.path, make)


def _head(path: Path) -> Head | None:
    with suppress(Refusal), closing(Database(path, KIND)) as db:
        return head_of(db)
    return None


def _has(path: Path, head: Head) -> bool:
    with suppress(Refusal), closing(Database(path, KIND)) as db:
        return holds(db, head)
    return False


def _related(db: Database, path: Path) -> bool:
    with closing(Database(path, KIND)) as other:
        return related(db, other)


def _adopt(db: Database) -> None:
    """A campaign that was renamed or moved takes its backups with it."""
    for backup in orphans():
        if (head := _head(backup.path)) and holds(db, head):
            hand_over(backup.path.parent, db.path)
            return


def _plain_name(path: Path) -> str:
    return path.stem.partition(f" ({_OURS}")[0][:80]


def _put_beside(path: Path) -> list[Path]:
    start = f"{_plain_name(path)} ({_OURS}"
    return [
        one for folder in (path.parent, campaigns_folder()) for one in folder.glob("*") if one.name.startswith(start)
    ]


def _beside(path: Path, make: Callable[[Path], object]) -> Path:
    """In the campaign's own folder, if that will take it."""
    name = f"{_plain_name(path)} ({_OURS}, {datetime.now():%Y-%m-%d %H.%M})"
    with suppress(Refusal):
        make(new := free_path(path.parent, name))
        return new
    make(new := free_path(campaigns_folder(), name))
    return new


def _named(path: Path, near: Path) -> str:
    return f"“{path.name}”, beside it" if path.parent == near.parent else str(path)
