"""A list with columns, whose rows are known by keys. A row is worked out only when it comes into view."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableView

from gui.widgets import theme

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole


class ListedRow(NamedTuple):
    texts: Sequence[str]
    # None for a row with no tick box.
    ticked: bool | None = None
    # Of the last column.
    tone: str = ""


class _Rows(QAbstractTableModel):
    ticked = Signal(str, bool)

    def __init__(self, titles: list[str], parent: QTableView) -> None:
        super().__init__(parent)
        self._titles = titles
        self.keys: list[str] = []
        self._make: Callable[[str], ListedRow] = lambda key: ListedRow(())
        self._made: dict[int, ListedRow] = {}

    def hold(self, keys: list[str], make: Callable[[str], ListedRow]) -> None:
        self.beginResetModel()
        self.keys, self._make, self._made = keys, make, {}
        self.endResetModel()

    def row(self, place: int) -> ListedRow:
        if place not in self._made:
            self._made[place] = self._make(self.keys[place])
        return self._made[place]

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.keys)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self._titles)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        return self._titles[section] if role == _Role.DisplayRole and orientation == Qt.Orientation.Horizontal else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsUserCheckable

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if role == _Role.DisplayRole:
            return self.row(index.row()).texts[index.column()]
        if role == _Role.CheckStateRole and not index.column() and (on := self.row(index.row()).ticked) is not None:
            return Qt.CheckState.Checked if on else Qt.CheckState.Unchecked
        if role == _Role.ForegroundRole and index.column() == len(self._titles) - 1:
            return QColor(theme.colour_of(tone)) if (tone := self.row(index.row()).tone) else None
        return None

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        on = Qt.CheckState(value) == Qt.CheckState.Checked
        self._made[index.row()] = self.row(index.row())._replace(ticked=on)
        self.dataChanged.emit(index, index)
        self.ticked.emit(self.keys[index.row()], on)
        return True


class Listing(QTableView):
    moved = Signal()

    def __init__(self, name: str, columns: Mapping[str, int]) -> None:
        """Each column's title and width. One of width 0 takes the room that is left."""
        super().__init__()
        self.rows = _Rows(list(columns), self)
        self.setModel(self.rows)
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(theme.px(25))
        header = self.horizontalHeader()
        header.setVisible(len(columns) > 1)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        header.setSectionsClickable(False)
        for place, width in enumerate(columns.values()):
            header.setSectionResizeMode(
                place, QHeaderView.ResizeMode.Fixed if width else QHeaderView.ResizeMode.Stretch
            )
            header.resizeSection(place, theme.px(width))
        self.selectionModel().currentRowChanged.connect(self.moved)

    @property
    def keys(self) -> list[str]:
        return self.rows.keys

    @property
    def key(self) -> str | None:
        place = self.currentIndex().row()
        return self.keys[place] if 0 <= place < len(self.keys) else None

    def pick(self, place: int) -> None:
        self.setCurrentIndex(self.rows.index(place, 0))

    def fill(self, rows: Mapping[str, Sequence[str]], select: str | None) -> None:
        self.fill_on_demand(rows, lambda key: ListedRow(rows[key]), select)

    def fill_on_demand(self, keys: Iterable[str], make: Callable[[str], ListedRow], select: str | None) -> None:
        """If the key to select has gone, the row that took its place is selected."""
        was, place, scrolled = self.key, self.currentIndex().row(), self.verticalScrollBar().value()
        self.blockSignals(True)
        self.rows.hold(list(keys), make)
        self.verticalScrollBar().setValue(scrolled)
        if self.keys:
            self.pick(self.keys.index(select) if select in self.keys else max(0, min(place, len(self.keys) - 1)))
        self.blockSignals(False)
        if self.key != was:
            self.moved.emit()
