"""The campaigns last opened on this machine."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path

import msgspec
import platformdirs

from core.base.files import write_whole
from core.base.refusal import Refusal

SUFFIX = ".compline"
_KEPT = 8


def home() -> Path:
    return Path(os.environ.get("COMPLINE_HOME") or platformdirs.user_data_dir("Compline", appauthor=False))


def campaigns_folder() -> Path:
    """Where a new campaign goes unless the GM says otherwise."""
    return home() / "Campaigns" if os.environ.get("COMPLINE_HOME") else platformdirs.user_documents_path() / "Compline"


def free_path(folder: Path, name: str) -> Path:
    """For a new campaign."""
    with suppress(OSError):  # if it matters, making the file will say so
        folder.mkdir(parents=True, exist_ok=True)
    paths = (folder / f"{name}{f' {number}' * (number > 1)}{SUFFIX}" for number in count(1))
    return next(path for path in paths if not os.path.exists(path))  # noqa: PTH110 (never raises)


def recent_campaigns() -> list[Path]:
    """Newest first. A file that is away, on a memory stick say, is remembered but not listed."""
    return [path for path in _remembered() if os.path.isfile(path)]  # noqa: PTH113 (never raises)


def last_campaign() -> Path | None:
    """Even if it is away: an older one of the same title must not be opened in its place."""
    return next(iter(_remembered()), None)


def remember(path: Path) -> None:
    paths = list(dict.fromkeys([path.resolve(), *_remembered()]))[:_KEPT]
    # The list is a convenience: failing to keep it must not stop play.
    with suppress(OSError, Refusal, UnicodeError):
        home().mkdir(parents=True, exist_ok=True)
        write_whole(home() / "recent.json", msgspec.json.encode([str(one) for one in paths]))


def _remembered() -> list[Path]:
    try:
        return [Path(one) for one in msgspec.json.decode((home() / "recent.json").read_bytes(), type=list[str])]
    except (OSError, msgspec.MsgspecError):
        return []
