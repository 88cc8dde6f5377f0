"""The bestiary as a list that can be searched."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from core.prep.bestiary import Bestiary
from gui.session.context import ViewContext
from gui.widgets.fields import TextField
from gui.widgets.layout import Box, column
from gui.widgets.listing import ListedRow, Listing


class MonsterList(Box):
    # Enter, or a double click.
    chosen = Signal()

    def __init__(self, context: ViewContext, bestiary: Bestiary) -> None:
        super().__init__()
        self._context, self._bestiary = context, bestiary
        self._shown: object = None
        self.search = TextField("Search the bestiary", example="Search: wolf, undead, hd2-4")
        self.list = Listing("Monsters", {"Name": 0, "HD": 54, "AC": 42})
        self.search.textChanged.connect(self._searched)
        self.search.returnPressed.connect(self.chosen)
        self.search.installEventFilter(self)
        self.list.activated.connect(self.chosen)
        self.setLayout(column(self.search, (self.list, 1)))

    def _searched(self) -> None:
        self.refresh()
        self.list.pick(0)

    def refresh(self, select: str | None = None) -> None:
        items, said = self._bestiary.items, self._context.state.rules.combat.as_said
        if select and self.search.text() and select not in self._bestiary.search(self.search.text()):
            self.search.clear()
        if (shown := (items, self.search.text(), said(0))) != self._shown or select:
            self._shown, held = shown, select or self.list.key
            keys = self._bestiary.search(self.search.text())
            # One that is being renamed stays in sight.
            keys += [held] if held in items and held not in keys and not self.search.hasFocus() else []
            self.list.fill_on_demand(
                keys, lambda key: ListedRow((items[key].name, items[key].hd, str(said(items[key].ac)))), held
            )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        pressed = event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent)
        if pressed and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):  # type: ignore[attr-defined]
            QApplication.sendEvent(self.list, event)
            return True
        return False
