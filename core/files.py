"""Reading text however it was saved, and writing files whole or not at all."""

import codecs
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from core.refusal import Refusal

LARGEST_FILE = 256 * 2**20
_SQLITE = b"SQLite format 3\0"


def read_text(path: Path) -> str:
    """UTF-8, UTF-16 or Windows' own code page, with any line endings."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Refusal(f"cannot be read ({error.strerror}).") from None
    if len(data) > LARGEST_FILE:
        raise Refusal(f"this is larger than the {LARGEST_FILE >> 20} MB that Compline reads.")
    if data.startswith(_SQLITE):
        raise Refusal("this is a campaign or another database, not a session file. Export it first.")
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    raise Refusal("this is not a text file.")


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return ("utf-32",)
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ("utf-16",)
    if 0 in data[:2]:
        return ("utf-16-le" if data[0] else "utf-16-be",)
    return ("utf-8", "cp1252")


@contextmanager
def _draft(path: Path) -> Iterator[Path]:
    """A scratch file beside `path`, so that moving it into place is one step."""
    draft = path.parent / f".compline-{secrets.token_hex(6)}.tmp"
    try:
        draft.touch(exist_ok=False)
        try:
            yield draft
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"{path}: cannot be written ({error.strerror}).") from None


def _move(draft: Path, path: Path) -> None:
    draft.replace(path)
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
    with _draft(path) as draft:
        yield draft
        try:
            path.touch(exist_ok=False)  # claims the name; hard links would not work on a memory stick
        except FileExistsError:
            raise Refusal(
                f"{path}: that file already exists, and Compline never overwrites one with a campaign."
            ) from None
        _move(draft, path)


def write_whole(path: Path, data: bytes) -> None:
    with _draft(path) as draft:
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
        _move(draft, path)
