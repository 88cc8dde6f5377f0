"""Changes that the campaign's file has refused, kept until it or a copy will take them."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from core.campaign.state import State


class HeldStep(NamedTuple):
    label: str
    # The table that it was played on. On any other its dice would mean something else.
    state: State
    again: Callable[[], object]


class HeldChanges:
    def __init__(self) -> None:
        # Only one, since the next would have to be played on its result.
        self.step: HeldStep | None = None
        # Of prep and settings, by what they change. A newer one replaces an older.
        self.edits: dict[Hashable, Callable[[], object]] = {}

    def __bool__(self) -> bool:
        return bool(self.step or self.edits)

    def __str__(self) -> str:
        if self.step:
            return f"“{self.step.label}” is held, dice and all, and no other step can be taken until it is stored."
        return "Your last changes are held until they can be stored." if self.edits else ""

    def let_go(self) -> None:
        self.step, self.edits = None, {}

    def try_again(self, state: State) -> str:
        """Gives a sentence if the step had to be dropped."""
        step, edits = self.step, self.edits
        self.let_go()
        for edit in edits.values():
            edit()
        if step and step.state != state:
            return f"“{step.label}” was not stored, because the table has changed since. Take it again."
        if step:
            step.again()
        return ""
