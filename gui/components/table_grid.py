"""The rows of a table that is being edited."""

from collections.abc import Collection, Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from core.analysis.lab.tables import DraftRow
from gui.widgets import theme


class TableGrid(QTableWidget):
    # The rows as they should now be, and what the edit is called.
    edited = Signal(object, str)

    def __init__(self, cells: Mapping[str, tuple[str, int]]) -> None:
        """By a DraftRow's field: each column's title and width. One of width 0 takes the room that is left."""
        super().__init__(0, len(cells))
        self._keys = list(cells)
        self.lines: list[DraftRow] = []
        self.setAccessibleName("Rows")
        self.setHorizontalHeaderLabels([title for title, _ in cells.values()])
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self.verticalHeader().setMinimumSectionSize(theme.px(28))
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        for place, (_, width) in enumerate(cells.values()):
            if width:
                self.setColumnWidth(place, theme.px(width))
            else:
                self.horizontalHeader().setSectionResizeMode(place, QHeaderView.ResizeMode.Stretch)
        self.itemChanged.connect(self._typed)

    def _typed(self, item: QTableWidgetItem) -> None:
        self.lines = lines = list(self.lines)
        lines[item.row()] = lines[item.row()].but(**{self._keys[item.column()]: item.text().strip()})
        self.edited.emit(lines, f"Change row {item.row() + 1}")

    def add_row(self) -> None:
        place = self.currentRow() + 1 or len(self.lines)
        self.edited.emit([*self.lines[:place], DraftRow(), *self.lines[place:]], "Add a row")
        self.setCurrentCell(place, 0)
        self.setFocus()

    def delete_row(self) -> None:
        self.edited.emit([line for place, line in enumerate(self.lines) if place != self.currentRow()], "Delete a row")

    def fill(self, lines: list[DraftRow], faulty: Collection[int] = ()) -> None:
        self.blockSignals(True)
        if lines != self.lines:
            self.lines = lines
            self.setRowCount(len(lines))
            for place, line in enumerate(lines):
                for cell, key in enumerate(self._keys):
                    self.setItem(place, cell, QTableWidgetItem(getattr(line, key)))
        for place in range(len(lines)):
            for cell, key in enumerate(self._keys):
                if key != "text" and (item := self.item(place, cell)):
                    item.setForeground(QColor(theme.RED if place in faulty else theme.AMBER if cell else theme.GOLD))
                    item.setBackground(theme.faded(theme.RED, 0.2 * (place in faulty)))
        self.blockSignals(False)
