"""The Prep view. Its pages have their own undo, apart from the game's."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.prep.basket import Basket
from core.prep.bestiary import Bestiary
from core.refusal import Refusal
from gui.desk import Desk
from gui.prep.bestiary import BestiaryPage
from gui.prep.encounters import EncountersPage
from gui.prep.importing import ImportPage
from gui.widgets.painted import CENTRE
from gui.widgets.tabs import Tabs
from gui.widgets.text import Label, sentence

_PAGES = (EncountersPage, BestiaryPage, ImportPage)


class PrepView(Tabs):
    def __init__(self, desk: Desk) -> None:
        self._desk, self._descending, self.basket = desk, desk.state.rules.combat.descending_ac, Basket()
        pages: dict[str, Callable[[Bestiary], QWidget]] = {
            "Encounters": partial(EncountersPage, desk),
            "Bestiary": partial(BestiaryPage, desk),
            "Import": lambda bestiary: ImportPage(desk, bestiary, self.basket, self._imported),
        }
        super().__init__({name: partial(self._made_with_bestiary, page) for name, page in pages.items()})
        desk.changed.connect(self._follow_rules)

    def _made_with_bestiary(self, page: Callable[[Bestiary], QWidget]) -> QWidget:
        try:
            return page(self._desk.bestiary())
        except Refusal as refusal:
            why = Label(
                f"{sentence(str(refusal))} File > Restore a backup can bring an earlier one back.",
                tone="grave",
                wrap=True,
            )
            why.setAlignment(CENTRE)
            return why

    def _imported(self, key: str) -> None:
        self.turn_to("Bestiary")
        self._desk.prepared.emit(key)

    def next_label(self, undoing: bool) -> str | None:
        return page.shelf.next_label(undoing) if isinstance(page := self.page, _PAGES) else None

    def step(self, undoing: bool) -> None:
        if isinstance(page := self.page, _PAGES):
            self._desk.prepare(lambda: page.refresh(page.shelf.step(undoing)[0]))

    def _follow_rules(self) -> None:
        """Fields for AC are made for one way of saying it."""
        if self._descending != self._desk.state.rules.combat.descending_ac:
            self._descending = not self._descending
            self.remake()

    def take_files(self, paths: Sequence[Path]) -> None:
        """Session files are encounters, and anything else may hold monsters."""
        sessions = [path for path in paths if path.suffix.lower() == ".toml"]
        for name, files in (("Encounters", sessions), ("Import", [path for path in paths if path not in sessions])):
            if files and isinstance(page := self.turn_to(name), EncountersPage | ImportPage):
                page.take_files(files)

    def take_text(self, text: str) -> None:
        if isinstance(page := self.turn_to("Import"), ImportPage):
            page.paste.appendPlainText(text)
