"""The steps that the log lists."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor

from core.storage.history.search import Search, found
from core.storage.history.store import Store, StoredStep
from gui.widgets import theme

Index = QModelIndex | QPersistentModelIndex
_COLUMNS = ("When", "Round", "What happened")
_STANDING = {"done": "", "undone": "Undone: ", "aside": "Set aside: "}
_ROOT = QModelIndex()


class LogModel(QAbstractTableModel):
    """Reads a step from the file only when it is scrolled to."""

    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self._store = store
        self.ids: Sequence[int] = ()
        self._read: dict[int, StoredStep] = {}

    def load(self, search: Search) -> None:
        self.beginResetModel()
        self.ids, self._read = found(self._store.db, search, self._store.count()), {}
        self.endResetModel()

    def line(self, place: int) -> StoredStep:
        if place not in self._read:
            if len(self._read) > 1000:
                self._read.clear()
            self._read[place] = self._store.line(self.ids[place])
        return self._read[place]

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.ids)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(_COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return (
            _COLUMNS[section]
            if role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
            else None
        )

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.DisplayRole:
            line = self.line(index.row())
            text = _STANDING[line.standing] + " ".join((line.step.text or line.step.label).split())
            return (f"{line.step.time:%d %b %Y %H:%M}", str(line.step.round or ""), text)[index.column()]
        if role == Qt.ItemDataRole.ForegroundRole:
            line = self.line(index.row())
            grave = any(result.tone == "grave" for result in line.step.results)
            in_force = theme.MUTED if index.column() < 2 else theme.RED if grave else theme.TEXT
            return QColor(in_force if line.standing == "done" else theme.FAINT)
        return None
