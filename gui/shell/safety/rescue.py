"""The bar that tells of trouble with a campaign's file, and offers the ways on."""

from collections.abc import Callable, Mapping

from gui.widgets.layout import Box, clear, row
from gui.widgets.text import Button, Label, sentence


class RescueBar(Box):
    def __init__(self) -> None:
        super().__init__(role="card")
        self.setProperty("tone", "grave")
        self.setAccessibleName("Trouble with the file")
        self._words, self._ways = Label(wrap=True), row()
        self.setLayout(row((self._words, 1), self._ways, margin=(12, 6)))
        self.hide()

    def explain(self, why: str, ways: Mapping[str, Callable[[], object]]) -> None:
        """The first of the `ways` is the one that is advised."""
        self._words.setText(sentence(why))
        clear(self._ways)
        for place, (name, act) in enumerate(ways.items()):
            self._ways.addWidget(Button(name, act, "" if place else "main"))
        self.show()
