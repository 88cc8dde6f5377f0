"""Undo and redo for drafts, which are not steps of the game until they are put to use."""

from typing import Generic, TypeVar

T = TypeVar("T")


class DraftHistory(Generic[T]):
    def __init__(self) -> None:
        # What can be undone (True) and redone: each edit's label, whose draft it changed, and the draft to go back to.
        self._edits: dict[bool, list[tuple[str, str, T | None]]] = {True: [], False: []}

    def record(self, label: str, name: str, before: T | None, joins_the_last: bool) -> None:
        if not joins_the_last:
            self._edits[True].append((label, name, before))
        self._edits[False] = []

    def next_label(self, undoing: bool) -> str | None:
        return self._edits[undoing][-1][0] if self._edits[undoing] else None

    def step(self, undoing: bool, drafts: dict[str, T]) -> tuple[str, T | None]:
        """Whose draft is to change, and to what."""
        label, name, draft = self._edits[undoing].pop()
        self._edits[not undoing].append((label, name, drafts.get(name)))
        return name, draft
