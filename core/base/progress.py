"""Long work that can be done a little at a time."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")
# It yields how much of it is done, from 0 to 1, and returns its result.
Work = Generator[float, None, T]
# Yielded by work that cannot tell.
UNKNOWN = -1.0


def finished(work: Work[T]) -> T:
    while True:
        try:
            next(work)
        except StopIteration as done:
            result: T = done.value
            return result
