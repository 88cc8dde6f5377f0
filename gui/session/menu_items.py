"""A menu command as the views know it."""

from collections.abc import Callable
from dataclasses import dataclass

from gui.widgets.text import Button


@dataclass(frozen=True)
class MenuItem:
    name: str
    help: str
    word: str
    keys: str
    run: Callable[[], object]

    @property
    def hint(self) -> str:
        return f"{self.help} ({self.keys})" if self.keys else self.help


class MenuItems:
    def __init__(self) -> None:
        self.items: list[MenuItem] = []

    def item(self, word: str) -> MenuItem:
        return next(one for one in self.items if one.word == word)

    def hint(self, word: str) -> str:
        return self.item(word).hint

    def button(self, word: str, text: str, role: str = "") -> Button:
        return Button(text, self.item(word).run, role, self.hint(word))
