"""A list with columns, whose rows are known by keys."""

from collections.abc import Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from gui.widgets import theme


class Listing(QTreeWidget):
    moved = Signal()

    def __init__(self, name: str, columns: Mapping[str, int]) -> None:
        """Each column's title and width. One of width 0 takes the room that is left."""
        super().__init__()
        self.keys: list[str] = []
        self.setAccessibleName(name)
        self.setHeaderLabels(list(columns))
        self.setHeaderHidden(len(columns) == 1)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.header().setStretchLastSection(False)
        for place, width in enumerate(columns.values()):
            self.header().setSectionResizeMode(
                place, QHeaderView.ResizeMode.Fixed if width else QHeaderView.ResizeMode.Stretch
            )
            self.header().resizeSection(place, theme.px(width))
        self.currentItemChanged.connect(self.moved)

    @property
    def key(self) -> str | None:
        place = self.currentIndex().row()
        return self.keys[place] if 0 <= place < len(self.keys) else None

    def fill(self, rows: Mapping[str, QTreeWidgetItem], select: str | None) -> None:
        """If that key has gone, the row that took its place is selected."""
        was, place, scrolled = self.key, self.currentIndex().row(), self.verticalScrollBar().value()
        self.blockSignals(True)
        self.clear()
        self.keys = list(rows)
        self.addTopLevelItems(list(rows.values()))
        self.verticalScrollBar().setValue(scrolled)
        if rows:
            self.setCurrentItem(
                rows[select if select and select in rows else self.keys[max(0, min(place, len(rows) - 1))]]
            )
        self.blockSignals(False)
        if self.key != was:
            self.moved.emit()
