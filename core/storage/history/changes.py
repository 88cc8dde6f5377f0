"""What a step changed, in a form that can be applied, reversed and read without the rules."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct, field

from core.base.record import Count, Record
from core.base.refusal import Refusal
from core.base.splices import Splice, spliced, splices
from core.base.validation import canonical, exactly, plain
from core.campaign.state import State

# Lists whose entries are found by id, not by position.
_BY_ID = ("creature", "usage", "session")


class Change(Record, frozen=True):
    """`at` is a path such as creature/c1/hp. A side that is left out did not exist."""

    at: str
    before: Any = field(default=None, name="from")
    after: Any = field(default=None, name="to")
    # Where in its list an entry came or went.
    place: Count | None = None
    # In a long text, how far in the change is. The two sides are then only the words that differ.
    offset: int | None = None

    @property
    def path(self) -> list[str]:
        keys = self.at.split("/")
        return [key.replace("~1", "/").replace("~0", "~") for key in keys] if "~" in self.at else keys

    def reversed(self) -> "Change":
        return self.but(before=self.after, after=self.before)


def between(before: State, after: State, in_parts: bool = True) -> tuple[Change, ...]:
    """With `in_parts`, a small change to a long text is told without the rest of it."""
    changes: list[Change] = []
    for change in _differences("", before, after):
        parts = splices(change.before, change.after) if in_parts else ()
        changes += [Change(change.at, one.old, one.new, offset=one.offset) for one in parts] or [change]
    return tuple(changes)


def undoing(changes: Iterable[Change]) -> list[Change]:
    return [change.reversed() for change in changes][::-1]


def applied(state: State, changes: Iterable[Change]) -> State:
    document = plain(state)
    apply_to(document, changes)
    return exactly(document, State)


def apply_to(document: dict[str, Any], changes: Iterable[Change]) -> None:
    """The same in place, on a state in its plain form. It is far quicker, and checks nothing."""
    for change in changes:
        try:
            _apply(document, change)
        except (LookupError, TypeError, AttributeError, ValueError):
            raise Refusal(f"the change at “{change.at}” does not fit anything at the table.") from None


def _differences(path: str, old: Any, new: Any) -> Iterator[Change]:
    if old is new or old == new:
        return
    if isinstance(old, Struct) and type(old) is type(new):
        for name, key in zip(old.__struct_fields__, old.__struct_encode_fields__, strict=True):
            yield from _differences(_joined(path, key), getattr(old, name), getattr(new, name))
    elif isinstance(old, dict):
        for key in sorted(old | new):
            if old.get(key) != new.get(key):
                yield Change(_joined(path, key), canonical(old.get(key)), canonical(new.get(key)))
    elif path in _BY_ID and _same_order(old, new):
        old_by_id, new_ids = {one.id: one for one in old}, {one.id for one in new}
        for place, one in reversed(list(enumerate(old))):
            if one.id not in new_ids:
                yield Change(_joined(path, one.id), before=canonical(one), place=place)
        for place, one in enumerate(new):
            if one.id in old_by_id:
                yield from _differences(_joined(path, one.id), old_by_id[one.id], one)
            else:
                yield Change(_joined(path, one.id), after=canonical(one), place=place)
    else:
        yield Change(path, canonical(old), canonical(new))


def _same_order(old: Any, new: Any) -> bool:
    both = {one.id for one in old} & {one.id for one in new}
    return [one.id for one in old if one.id in both] == [one.id for one in new if one.id in both]


def _joined(path: str, key: str) -> str:
    key = key.replace("~", "~0").replace("/", "~1")  # as in a JSON Pointer
    return f"{path}/{key}" if path else key


def _apply(document: dict[str, Any], change: Change) -> None:
    *route, last = change.path
    value = (
        plain(change.after) if isinstance(change.after, dict | list) else change.after
    )  # a copy, since later changes may reach into it
    holder: Any = document
    for key in route:
        if isinstance(holder, list):
            holder = holder[_position(holder, key)]
        else:
            holder = holder.setdefault(key, [] if holder is document and key in _BY_ID else {})
    if change.offset is not None:
        holder[last] = spliced(holder[last], [Splice(change.offset, change.before, value)])
    elif not isinstance(holder, list):
        holder.pop(last, None)
        if value is not None:
            holder[last] = value
    elif value is None:
        del holder[_position(holder, last)]
    elif change.before is None:
        holder.insert(len(holder) if change.place is None else change.place, value)
    else:
        holder[_position(holder, last)] = value


def _position(entries: list[dict[str, Any]], entry_id: str) -> int:
    return [entry["id"] for entry in entries].index(entry_id)
