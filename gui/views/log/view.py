"""The Log view: every step ever taken, by game session."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from core.campaign.actions.campaign import Note
from core.storage.history.store import StoredStep
from gui.session.context import ViewContext
from gui.views.log.filters import Filters
from gui.views.log.lines import LogModel
from gui.views.log.past_table import PastTable
from gui.views.log.sessions import SessionPanel
from gui.widgets import theme
from gui.widgets.fields import TextField
from gui.widgets.layout import Box, Scroll, column, row
from gui.widgets.text import Button, Elided, Label
from gui.widgets.working import Working, results_of


class LogView(Box):
    def __init__(self, context: ViewContext, export: Callable[[int | None, bool], None]) -> None:
        super().__init__()
        self._context = context
        self.sessions = SessionPanel(context, export)
        self._lines = LogModel(context.campaign.store, self)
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
        self._note = TextField("Note", example="Write a note in the log, and press Enter")
        self._note.returnPressed.connect(lambda: context.runner.perform(Note(self._note.get() or ""), self._note.clear))
        self._working, self._about = Working(), Label(role="small", wrap=True)
        self._title = Elided(role="heading")
        self._go = Button("", self._go_there)
        self._filters, self._count, self._then = Filters(context), Label(role="small"), PastTable()
        self._filters.changed.connect(self._load)
        head = row(Label("Steps, newest first", "heading"), None, self._count)
        steps = Box(column(head, self._filters, (self._table, 1), self._note, margin=(12, 8)), "panel")
        detail = Scroll(column(self._working, row(self._go, None), self._about, self._then, None))
        self.setLayout(
            row(self.sessions, (steps, 3), (Box(column(self._title, (detail, 1), margin=(12, 8)), "panel"), 2), gap=8)
        )
        self.sessions.list.currentRowChanged.connect(self._load)
        context.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
        self._filters.words.setFocus()

    def _refresh(self) -> None:
        if self.isVisible():
            self.sessions.refresh()
            self._load()

    def _load(self) -> None:
        self._lines.load(self._filters.search(self.sessions.number))
        self._count.setText(f"{len(self._lines.ids):,} of {self._context.campaign.store.count():,}")
        last = self._context.campaign.last()
        self._table.selectRow(self._lines.ids.index(last.id) if last and last.id in self._lines.ids else 0)
        self._show_line()

    def _current(self) -> StoredStep | None:
        place = self._table.currentIndex().row()
        return self._lines.line(place) if place >= 0 else None

    def _show_line(self) -> None:
        line, last = self._current(), self._context.campaign.last()
        self._title.setText(line.step.label if line else "Nothing matches" if last else "Nothing has happened yet")
        self._then.setVisible(line is not None)
        self._working.setVisible(line is not None)
        elsewhere = line is not None and (last is None or line.id != last.id)
        self._go.setVisible(elsewhere)
        self._about.setText("The table goes to how it stood just after this step. No step is ever lost." * elsewhere)
        if line:
            self._working.show_results(results_of(line.step))
            self._then.show_state(self._context.campaign.store.state_after(line.id))
            self._go.say("Undo back to here" if line.standing == "done" else "Bring this back")

    def _go_there(self) -> None:
        if line := self._current():
            self._context.runner.go_to(line.id)
