"""The Log view: every step ever taken, by game session."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QShowEvent
from PySide6.QtWidgets import QHeaderView, QListWidget, QTableView

from core.actions.house import EditSession, Note
from core.history.store import Line, Store
from core.refusal import Refusal
from core.state import GameSession, Title
from gui import theme
from gui.desk import Desk
from gui.widgets.fields import Entry, Notes, labelled
from gui.widgets.layout import Box, Scroll, column, row
from gui.widgets.text import Button, Elided, Label
from gui.widgets.working import Working, results_of

Index = QModelIndex | QPersistentModelIndex
_COLUMNS = ("When", "Round", "What happened")
_STANDING = {"done": "", "undone": "Undone: ", "aside": "Set aside: "}
_ROOT = QModelIndex()


class Lines(QAbstractTableModel):
    """Reads a step from the file only when it is scrolled to."""

    def __init__(self, store: Store, parent: QObject) -> None:
        super().__init__(parent)
        self._store = store
        self.ids: list[int] = []
        self._read: dict[int, Line] = {}

    def load(self, session: int | None) -> None:
        self.beginResetModel()
        self.ids, self._read = self._store.line_ids(session), {}
        self.endResetModel()

    def line(self, place: int) -> Line:
        if place not in self._read:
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
            return (f"{line.step.time:%d %b %H:%M}", str(line.step.round or ""), text)[index.column()]
        if role == Qt.ItemDataRole.ForegroundRole:
            line = self.line(index.row())
            grave = any(result.tone == "grave" for result in line.step.results)
            in_force = theme.MUTED if index.column() < 2 else theme.RED if grave else theme.TEXT
            return QColor(in_force if line.standing == "done" else theme.FAINT)
        return None


class SessionPanel(Box):
    """Its title and notes are stored as soon as the cursor leaves them."""

    def __init__(self, desk: Desk, export: Callable[[int | None], None]) -> None:
        super().__init__(role="panel")
        self._desk = desk
        self._editing: GameSession | None = None
        self.list = QListWidget()
        self.list.setAccessibleName("Game sessions")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(self._show_session)
        self._title, self._notes = Entry("Session title", Title), Notes("Session notes", 190)
        self._title.editingFinished.connect(self.store_notes)
        self._notes.installEventFilter(self)
        self._write_up = Box(column(labelled(self._title), labelled(self._notes)))
        self._export = Button("", lambda: export(self.number))
        self.setFixedWidth(theme.px(270))
        self.setLayout(
            column(Label("Game sessions", "heading"), (self.list, 1), self._write_up, self._export, margin=(12, 8))
        )

    @property
    def number(self) -> int | None:
        return max(0, self.list.currentRow()) or None

    def refresh(self) -> None:
        sessions = self._desk.state.sessions
        names = ["Whole campaign", *(f"{one}{'' if one.ended else ' (under way)'}" for one in sessions)]
        while self.list.count() > len(names):
            self.list.takeItem(self.list.count() - 1)
        self.list.addItems(names[self.list.count() :])
        for place, name in enumerate(names):
            self.list.item(place).setText(name)
        self.list.setCurrentRow(self.number or 0)
        self._show_session()

    def _show_session(self) -> None:
        sessions = self._desk.state.sessions
        session = sessions[self.number - 1] if self.number and self.number <= len(sessions) else None
        self._write_up.setVisible(session is not None)
        self._export.say(f"Export session {session.id}…" if session else "Export the whole log…")
        if session != self._editing:
            self._editing = session
            self._title.put(session.title if session else "")
            self._notes.put(session.notes if session else "")

    def store_notes(self) -> None:
        if not self._editing:
            return
        try:
            typed = (self._title.get() or "", self._notes.get() or "")
        except Refusal as refusal:
            self._desk.refused.emit(str(refusal))
            return
        touched = self._title.isModified() or self._notes.document().isModified()
        if touched and typed != (self._editing.title, self._editing.notes):
            self._desk.perform(EditSession(int(self._editing.id), *typed))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.store_notes()
        return False


class LogView(Box):
    def __init__(self, desk: Desk, export: Callable[[int | None], None]) -> None:
        super().__init__()
        self._desk = desk
        self.sessions = SessionPanel(desk, export)
        self._lines = Lines(desk.campaign.store, self)
        self._table = QTableView()
        self._table.setAccessibleName("Steps")
        self._table.setModel(self._lines)
        self._table.setShowGrid(False)
        self._table.setWordWrap(True)
        self._table.setTabKeyNavigation(False)
        self._table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self._table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self._table.verticalHeader().hide()
        self._table.verticalHeader().setDefaultSectionSize(theme.px(42))
        header = self._table.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setSectionResizeMode(2, QHeaderView.ResizeMode.Stretch)
        header.resizeSection(0, theme.px(112))
        header.resizeSection(1, theme.px(56))
        self._table.selectionModel().currentRowChanged.connect(self._show_line)
        self._note = Entry("Note", example="Write a note in the log, and press Enter")
        self._note.returnPressed.connect(lambda: desk.perform(Note(self._note.get() or ""), self._note.clear))
        self._working, self._about = Working(), Label(role="small", wrap=True)
        self._title = Elided(role="heading")
        self._go = Button("", self._go_there)
        steps = Box(
            column(Label("Steps, newest first", "heading"), (self._table, 1), self._note, margin=(12, 8)), "panel"
        )
        detail = Scroll(column(self._working, row(self._go, None), self._about, None))
        self.setLayout(
            row(self.sessions, (steps, 3), (Box(column(self._title, (detail, 1), margin=(12, 8)), "panel"), 2), gap=8)
        )
        self.sessions.list.currentRowChanged.connect(self._load)
        desk.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if self.isVisible():
            self.sessions.refresh()
            self._load()

    def _load(self) -> None:
        self._lines.load(self.sessions.number)
        last = self._desk.campaign.last()
        self._table.selectRow(self._lines.ids.index(last.id) if last and last.id in self._lines.ids else 0)
        self._show_line()

    def _current(self) -> Line | None:
        place = self._table.currentIndex().row()
        return self._lines.line(place) if place >= 0 else None

    def _show_line(self) -> None:
        line, last = self._current(), self._desk.campaign.last()
        self._title.setText(line.step.label if line else "Nothing has happened yet")
        self._working.setVisible(line is not None)
        elsewhere = line is not None and (last is None or line.id != last.id)
        self._go.setVisible(elsewhere)
        self._about.setText("The table goes to how it stood just after this step. No step is ever lost." * elsewhere)
        if line:
            self._working.show_results(results_of(line.step))
            self._go.say("Undo back to here" if line.standing == "done" else "Bring this back")

    def _go_there(self) -> None:
        if line := self._current():
            self._desk.go_to(line.id)
