"""Every command, searchable; and with only those that have keys, the shortcut sheet."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from core.base.words import fold
from core.campaign.commands.reading import FORMS
from core.campaign.commands.verbs import VERBS
from gui.components.form import Form
from gui.session.context import ViewContext
from gui.widgets.fields import TextField
from gui.widgets.text import Label, tip


class CommandList(Form):
    def __init__(self, context: ViewContext, type_in: Callable[[str], object], keys_only: bool) -> None:
        super().__init__(context, "Keyboard shortcuts" if keys_only else "Commands", "Do it", tall=True)
        lines = [
            (one.name.rstrip("…"), one.word, one.keys, one.help, one.run)
            for one in context.menu.items
            if one.keys or not keys_only
        ]
        if not keys_only:
            typed: list[tuple[str, str, str, str, Callable[[], object]]] = [
                (does.split(":")[0], form, "", does, partial(type_in, "")) for form, does in FORMS.items()
            ]
            typed += [
                (verb.help, f"{verb.word} {verb.takes}", "", verb.help, partial(type_in, f"{verb.word} "))
                for verb in VERBS.values()
            ]
            lines = typed + lines
        self._runs = [line[-1] for line in lines]
        self._search = TextField("Search", example="any word of a command")
        self._list = QTreeWidget()
        self._list.setAccessibleName("Commands found")
        self._list.setHeaderLabels(["What it does", "In the command bar", "Key"])
        self._list.setRootIsDecorated(False)
        self._list.setWordWrap(True)
        self._list.setMinimumHeight(200)
        self._list.header().setStretchLastSection(False)
        self._list.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self._list.header().setSectionResizeMode(2, QHeaderView.ResizeMode.ResizeToContents)
        self._items = [QTreeWidgetItem(self._list, list(line[:3])) for line in lines]
        self._haystacks = [fold(" ".join(line[:4])) for line in lines]
        for item, line in zip(self._items, lines, strict=True):
            item.setToolTip(0, tip(line[3]))
            item.setToolTip(1, tip(line[1]))
        self.line((self._search, 6))
        self.fill_with(self._list)
        self._about = Label(wrap=True)
        self._about.setMinimumHeight(2 * self.fontMetrics().height())
        self.body.addWidget(self._about)
        self._abouts = [" — ".join(filter(None, (line[1], line[3]))) for line in lines]
        self._list.currentItemChanged.connect(
            lambda item: self._about.setText(self._abouts[self._items.index(item)] if item else "")
        )
        self._search.textChanged.connect(self._filter)
        self._list.itemDoubleClicked.connect(self.submit)
        self._filter()

    @property
    def holds_work(self) -> bool:
        return False

    def _found(self) -> list[QTreeWidgetItem]:
        return [item for item in self._items if not item.isHidden()]

    def _filter(self) -> None:
        for item, haystack in zip(self._items, self._haystacks, strict=True):
            item.setHidden(not all(word in haystack for word in fold(self._search.text()).split()))
        typed = fold(self._search.text())
        if found := self._found():
            self._list.setCurrentItem(next((item for item in found if fold(item.text(0)).startswith(typed)), found[0]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        found, current = self._found(), self._list.currentItem()
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and current and current in found:
            by = 1 if event.key() == Qt.Key.Key_Down else -1
            self._list.setCurrentItem(found[(found.index(current) + by) % len(found)])
        else:
            super().keyPressEvent(event)

    def submit(self) -> None:
        if (current := self._list.currentItem()) and current in self._found():
            self.closed.emit()
            self._runs[self._items.index(current)]()
