"""The bar that appears when the campaign's file takes no more changes."""

from collections.abc import Callable

from gui.session.held import HeldChanges
from gui.widgets.layout import Box, row
from gui.widgets.text import Button, Label, sentence


class RescueBar(Box):
    def __init__(self, copy: Callable[[], object], retry: Callable[[], object], restore: Callable[[], object]) -> None:
        super().__init__(role="card")
        self.setProperty("tone", "grave")
        self.setAccessibleName("Trouble with the file")
        self._held = HeldChanges()
        self._words = Label(wrap=True)
        self._retry, self._close = Button("Try again", retry), Button("", self._dismiss)
        buttons = (Button("Carry on in a copy…", copy, "main"), self._retry, Button("Backups…", restore), self._close)
        self.setLayout(row((self._words, 1), *buttons, margin=(12, 6)))
        self.hide()

    def explain(self, why: str, held: HeldChanges) -> None:
        self._held = held
        self._words.setText(f"{sentence(why)} {held}")
        self._retry.setVisible(bool(held))
        self._close.say("Let it go" if held else "Hide")
        self.show()

    def _dismiss(self) -> None:
        self._held.let_go()
        self.hide()
