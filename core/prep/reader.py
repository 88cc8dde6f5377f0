"""Reading monsters from a long text, in a process of its own so that the window goes on answering.

Its input is a JSON list of MonsterTexts. It writes a Reading a line, a few monsters at a time.
"""

import sys
from collections.abc import Iterator
from typing import Literal

import msgspec

from core.base.record import Record
from core.base.refusal import Refusal
from core.prep.monster import Monster

_AT_A_TIME = 200


class MonsterText(Record, frozen=True):
    """A paste has no path."""

    path: str
    name: str
    text: str
    ac: Literal["ascending", "descending"] | None


class Reading(Record, frozen=True):
    path: str
    # Each with what was assumed about it.
    monsters: tuple[tuple[Monster, tuple[str, ...]], ...] = ()
    problems: tuple[str, ...] = ()


def readings(source: MonsterText) -> Iterator[Reading]:
    from core.prep.importers.monsters import read_monsters  # slow to load, and most evenings never need it

    where = f"{source.name}: " * bool(source.name)
    try:
        found = read_monsters(source.text, source.ac, source.name)
    except Refusal as refusal:
        yield Reading(source.path, problems=(f"{where}{refusal}",))
        return
    yield Reading(source.path, problems=tuple(where + problem for problem in found.problems))
    for start in range(0, len(found.entries), _AT_A_TIME):
        yield Reading(
            source.path, tuple((one.monster, one.assumed) for one in found.entries[start : start + _AT_A_TIME])
        )


def main() -> None:
    for source in msgspec.json.decode(sys.stdin.buffer.read(), type=list[MonsterText]):
        for reading in readings(source):
            sys.stdout.buffer.write(msgspec.json.encode(reading) + b"\n")
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
