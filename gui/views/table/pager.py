"""A horde is listed a page at a time, since a row is slow to make."""

from collections.abc import Callable, Sequence

from core.rules.creature import Creature
from gui.widgets.layout import Box, row
from gui.widgets.text import Button, Label

_MOST_UNPAGED, _PAGE = 24, 10


class Pager(Box):
    def __init__(self, turned: Callable[[], object]) -> None:
        super().__init__()
        self._page, self._turned = 0, turned
        self._said = Label(role="small")
        self._back = Button("‹", lambda: self._turn(-1), "small")
        self._on = Button("›", lambda: self._turn(1), "small")
        for button, name in ((self._back, "The page before"), (self._on, "The next page")):
            button.setAccessibleName(name)
            button.setAutoRepeat(True)
        self.setLayout(row(None, self._said, self._back, self._on, margin=(4, 0)))
        self.hide()

    def _turn(self, by: int) -> None:
        self._page += by
        self._turned()

    def page_of(self, everyone: Sequence[Creature], followed: Sequence[str]) -> Sequence[Creature]:
        """It turns to the last of the `followed` ids that is among them."""
        self.setVisible(len(everyone) > _MOST_UNPAGED)
        if len(everyone) <= _MOST_UNPAGED:
            return everyone
        pages = {one.id: place // _PAGE for place, one in enumerate(everyone)}
        last = pages[everyone[-1].id]
        self._page = next((pages[key] for key in followed[::-1] if key in pages), max(0, min(self._page, last)))
        start = self._page * _PAGE
        self._said.setText(f"{start + 1} to {min(start + _PAGE, len(everyone))} of {len(everyone)}")
        self._back.setEnabled(self._page > 0)
        self._on.setEnabled(self._page < last)
        return everyone[start : start + _PAGE]
