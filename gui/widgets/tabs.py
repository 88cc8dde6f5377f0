"""Pages under a row of tabs. A page is made when it is first shown, so that the window opens quickly."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QButtonGroup, QStackedWidget, QWidget

from gui.widgets.layout import Box, column, discard, row
from gui.widgets.text import Button


class Tabs(Box):
    turned = Signal()

    def __init__(self, pages: Mapping[str, Callable[[], QWidget]]) -> None:
        super().__init__()
        self._makers = dict(pages)
        self._made: dict[str, QWidget] = {}
        self._stack, self._tabs = QStackedWidget(), QButtonGroup(self)
        self.current = next(iter(pages))
        for place, name in enumerate(pages):
            tab = Button(name, role="tab")
            tab.setCheckable(True)
            self._tabs.addButton(tab, place)
        self._tabs.idClicked.connect(lambda place: self.turn_to(list(self._makers)[place]))
        self.head = row(*self._tabs.buttons(), None, gap=10)
        self.setLayout(column(self.head, (self._stack, 1)))

    def turn_to(self, name: str) -> QWidget:
        if name not in self._made:
            self._made[name] = self._makers[name]()
            self._stack.addWidget(self._made[name])
        self.current = name
        self._tabs.button(list(self._makers).index(name)).setChecked(True)
        self._stack.setCurrentWidget(self._made[name])
        self.turned.emit()
        return self._made[name]

    def remake(self) -> None:
        for page in self._made.values():
            self._stack.removeWidget(page)
            discard(page)
        self._made = {}
        if self.isVisible():
            self.turn_to(self.current)

    @property
    def page(self) -> QWidget | None:
        return self._made.get(self.current)

    def showEvent(self, event: QShowEvent) -> None:
        self.turn_to(self.current)
