"""The bar that appears when the campaign's file takes no more changes."""

from collections.abc import Callable

from gui.widgets.layout import Box, row
from gui.widgets.text import Button, Label, sentence


class RescueBar(Box):
    def __init__(self, copy: Callable[[], object], retry: Callable[[], object], restore: Callable[[], object]) -> None:
        super().__init__(role="card")
        self.setProperty("tone", "grave")
        self.setAccessibleName("Trouble with the file")
        self._words = Label(wrap=True)
        self._retry = Button("Try again", retry)
        close = Button("×", self.hide, hint="Hide this until the next change is refused")
        close.setAccessibleName("Hide the warning")
        buttons = (Button("Carry on in a copy…", copy, "main"), self._retry, Button("Backups…", restore), close)
        self.setLayout(row((self._words, 1), *buttons, margin=(12, 6)))
        self.hide()

    def explain(self, why: str, held: bool) -> None:
        """`held` is whether a change is waiting to be stored."""
        waiting = " Your last change is held, dice and all, until it can be stored." if held else ""
        self._words.setText(f"{sentence(why)}{waiting}")
        self._retry.setVisible(held)
        self.show()
