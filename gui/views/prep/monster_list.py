"""The bestiary as a list that can be searched."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from core.prep.bestiary import Bestiary
from core.prep.monster import Monster
from gui.session.context import ViewContext
from gui.widgets.fields import TextField
from gui.widgets.layout import Box, column
from gui.widgets.listing import ListedRow, Listing

_AT_ONCE = 300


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
        self._unindexed: list[Monster] = []
        self._idle = QTimer(self, singleShot=True, interval=0)
        self._idle.timeout.connect(self._index_some)
        self.setLayout(column(self.search, (self.list, 1)))

    def _searched(self) -> None:
        self.refresh()
        self.list.pick(0)

    def _index_some(self) -> None:
        """A few at a time, so that the first key of a search does not have to do them all."""
        for monster in self._unindexed[-_AT_ONCE:]:
            _ = monster.all_words
        del self._unindexed[-_AT_ONCE:]
        if self._unindexed:
            self._idle.start()

    def refresh(self, select: str | None = None) -> None:
        items, said = self._bestiary.items, self._context.state.rules.combat.as_said
        if select and self.search.text() and select not in self._bestiary.search(self.search.text()):
            self.search.clear()
        if (shown := (items, self.search.text(), said(0))) != self._shown or select:
            self._shown, held = shown, select or self.list.key
            if not self.search.text():
                self._unindexed = list(items.values())
                self._idle.start()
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
