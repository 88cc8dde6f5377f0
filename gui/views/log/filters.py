"""The search box and the filters above the log."""

from PySide6.QtCore import Signal

from core.storage.history.search import DEATHS, KINDS, OTHER, Search, fights
from gui.session.context import ViewContext
from gui.widgets.fields import Dropdown, TextField, on_change
from gui.widgets.layout import Box, column, row


class Filters(Box):
    changed = Signal()

    def __init__(self, context: ViewContext) -> None:
        super().__init__()
        self._context = context
        self.words = TextField("Search the log", example="Search: any words, in any order")
        self._fight, self._creature = Dropdown("Encounter"), Dropdown("Character")
        self._kind = Dropdown("Kind of step", {None: "Every kind"} | {kind: kind for kind in (DEATHS, *KINDS, OTHER)})
        self.setLayout(column(self.words, row((self._fight, 4), (self._creature, 3), (self._kind, 3))))
        for field in (self.words, self._fight, self._creature, self._kind):
            on_change(field, self.changed.emit)

    def search(self, session: int | None) -> Search:
        party = {one.id: one.name for one in self._context.state.creatures if one.side == "party"}
        self._creature.offer({None: "Everyone"} | party)
        self._fight.offer({None: "Every encounter"} | fights(self._context.campaign.store.db, session))
        return Search(self.words.text(), session, self._fight.get(), self._creature.get(), self._kind.get())
