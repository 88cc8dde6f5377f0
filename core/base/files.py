"""Reading text however it was saved, and writing files whole or not at all."""

import os
import re
import secrets
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from core.base.refusal import Refusal

LARGEST_FILE = 256 * 2**20
# Seconds.
_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 1.5)
_SQLITE = b"SQLite format 3\0"
# With other Latin code pages on offer, a short Western file is often taken for one of them.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# They read alike in every code page, and a page of English would outvote one Russian name.
_ASCII_LINES = re.compile(rb"(?m)^[\x01-\t\v-\x7f]*+(?:\n(?!\0)|\Z)")
# A stray one would get the file called binary.
_CONTROLS = bytes.maketrans(bytes([*range(1, 9), *range(14, 32)]), b" " * 26)
# A letter or two of a Western word can pass for Russian, so Cyrillic is on offer only where there are three together.
_CYRILLIC_WORD = re.compile(rb"[\xc0-\xff]{3}")


def read_text(path: Path) -> str:
    """Unicode, or Windows' Western or Cyrillic code page, with any line endings."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Refusal(f"cannot be read ({error.strerror}).") from None
    if len(data) > LARGEST_FILE:
        raise Refusal(f"this is larger than the {LARGEST_FILE >> 20} MB that Compline reads.")
    if data.startswith(_SQLITE):
        raise Refusal("this is a campaign or another database, not a session file. Export it first.")
    try:
        text = data.decode(_encoding_of(data))
    except (UnicodeDecodeError, LookupError):
        raise Refusal("this is not a text file.") from None
    if "\0" in text:
        raise Refusal("this is not a text file.")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def _encoding_of(data: bytes) -> str:
    import chardet  # slow to load, and an evening's play reads no text file

    telling = _ASCII_LINES.sub(b"", data).translate(_CONTROLS)
    offered = (*_ENCODINGS, "cp1251") if _CYRILLIC_WORD.search(telling) else _ENCODINGS
    return str(chardet.detect(telling, max_bytes=LARGEST_FILE, include_encodings=offered)["encoding"])


@contextmanager
def scratch_beside(path: Path) -> Iterator[Path]:
    """A scratch file beside `path`, so that moving it into place is one step."""
    draft = path.parent / f".compline-{secrets.token_hex(6)}.tmp"
    try:
        draft.touch(exist_ok=False)
        try:
            yield draft
        finally:
            with suppress(PermissionError):  # whatever went wrong before matters more
                _patiently(partial(draft.unlink, missing_ok=True))
    except OSError as error:
        raise Refusal(f"{path}: cannot be written ({error.strerror}).") from None


def _patiently(change: Callable[[], object]) -> None:
    """On Windows a virus scanner holds each new file for a moment."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            change()
            return
        time.sleep(pause)
    change()


def move(draft: Path, path: Path) -> None:
    _patiently(partial(draft.replace, path))
    with suppress(OSError):  # Windows cannot sync a folder, and has no need to
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


@contextmanager
def created(path: Path) -> Iterator[Path]:
    """Fill the draft, and it becomes `path`, unless something is there already."""
    if os.path.exists(f"{path}-journal"):  # noqa: PTH110 (never raises)
        raise Refusal(f"{path}: the -journal of an older file of that name would ruin a new one. Choose another name.")
    with scratch_beside(path) as draft:
        yield draft
        try:
            if sys.platform == "win32":
                _patiently(partial(draft.rename, path))  # which there never replaces a file
                return
            path.touch(exist_ok=False)  # claims the name; hard links would not work on a memory stick
        except FileExistsError:
            raise Refusal(
                f"{path}: that file already exists, and Compline never overwrites one with a campaign."
            ) from None
        try:
            move(draft, path)
        except OSError:
            path.unlink()
            raise


def write_whole(path: Path, data: bytes) -> None:
    with scratch_beside(path) as draft:
        if path.exists():
            if not path.is_file():
                raise Refusal(f"{path}: this is not an ordinary file. Choose another name.")
            with path.open("rb") as old:
                if old.read(len(_SQLITE)) == _SQLITE:
                    raise Refusal(f"{path}: that is a campaign, and would be lost. Choose another name.")
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        move(draft, path)
