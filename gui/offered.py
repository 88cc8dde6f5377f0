"""A menu command as the views know it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from gui.widgets.text import Button

if TYPE_CHECKING:
    from gui.desk import Desk


@dataclass(frozen=True)
class Offered:
    name: str
    help: str
    word: str
    keys: str
    run: Callable[[], object]

    @property
    def hint(self) -> str:
        return f"{self.help} ({self.keys})" if self.keys else self.help


def command_button(desk: "Desk", word: str, text: str, role: str = "") -> Button:
    return Button(text, desk.command(word).run, role, desk.hint(word))
