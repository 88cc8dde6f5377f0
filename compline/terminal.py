"""Printing for people and for scripts."""

import json
import re
import sys
from collections.abc import Iterable, Sequence


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def say(text: str) -> None:
    print(_inert(text))


def complain(text: str) -> None:
    print(_inert(text), file=sys.stderr)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    table = Table(*(Column(heading, overflow="fold") for heading in headings), box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*(_inert(str(cell)) for cell in row))
    # Left to write for itself, rich would take a closed pipe for a failure.
    console = Console(markup=False, emoji=False, highlight=False)
    if sys.stdout.isatty():
        console.print(table)
    else:
        with console.capture() as drawn:
            console.print(table)
        print(drawn.get(), end="")


def _inert(text: str) -> str:
    """A name from a file must not steer the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", text)
