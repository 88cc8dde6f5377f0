"""The one error that a GM is meant to read."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from typing import TypeVar

from core.base.words import fold, listed

T = TypeVar("T")


class Refusal(ValueError):
    """Something cannot be done. The message names the cause, and nothing has changed."""

    # Whether it is of a file that the window can offer to repair.
    MENDABLE = False

    def __init__(self, reason: str = "", *, places: Sequence[str] = (), key: str = "") -> None:
        """`places` say where it arose, from the outside in: a file, an event, a field.

        `key` is what a file calls the thing at fault. It is said only once there is a place, so never at the table.
        """
        super().__init__(": ".join([*places, str(reason)]))
        self.reason, self.places, self.key = reason, tuple(places), key


@contextmanager
def at(place: str) -> Iterator[None]:
    """Add a place to any refusal that arises within."""
    try:
        yield
    except Refusal as refusal:
        named = not place or str(refusal).startswith(f"{place}: ")
        reason = f"{refusal.reason} The key is {refusal.key}." if refusal.key else refusal.reason
        raise Refusal(reason, places=refusal.places if named else (place, *refusal.places)) from None


def unless_refused(build: Callable[[], T]) -> T | None:
    """For previews, which must not complain about what is only half typed."""
    try:
        return build()
    except Refusal:
        return None


def unknown(what: str, name: object, known: Iterable[str]) -> Refusal:
    """Refuse a name, and point to the nearest right one."""
    choices = {fold(choice): choice for choice in known}
    message = f"there is no {what} “{name}”."
    if close := get_close_matches(fold(str(name)), choices, n=1):
        message += f" Did you mean “{choices[close[0]]}”?"
    elif 0 < len(choices) <= 16:
        message += f" Choose from {listed(list(choices.values()), 'or')}."
    return Refusal(message)
