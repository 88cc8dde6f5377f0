"""The search box and the filters above the log."""

from PySide6.QtCore import Signal

from core.history.finding import DEATHS, KINDS, OTHER, Search, fights
from gui.desk import Desk
from gui.widgets.fields import Choice, Entry, on_change
from gui.widgets.layout import Box, column, row


class Filters(Box):
    changed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.words = Entry("Search the log", example="Search: any words, in any order")
        self._fight, self._creature = Choice("Encounter"), Choice("Character")
        self._kind = Choice("Kind of step", {None: "Every kind"} | {kind: kind for kind in (DEATHS, *KINDS, OTHER)})
        self.setLayout(column(self.words, row((self._fight, 4), (self._creature, 3), (self._kind, 3))))
        for field in (self.words, self._fight, self._creature, self._kind):
            on_change(field, self.changed.emit)

    def search(self, session: int | None) -> Search:
        party = {one.id: one.name for one in self._desk.state.creatures if one.side == "party"}
        self._creature.offer({None: "Everyone"} | party)
        self._fight.offer({None: "Every encounter"} | fights(self._desk.campaign.store.db, session))
        return Search(self.words.text(), session, self._fight.get(), self._creature.get(), self._kind.get())
