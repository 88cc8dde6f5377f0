"""The game sessions, their titles and notes, and their exports."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QListWidget

from core.actions.house import EditSession
from core.refusal import Refusal
from core.state import GameSession, Title
from gui import theme
from gui.desk import Desk
from gui.widgets.fields import Entry, Notes, labelled
from gui.widgets.layout import Box, column
from gui.widgets.text import Button, Label

_DRAFT = "session_notes_draft"


class SessionPanel(Box):
    """Its title and notes are stored as soon as the cursor leaves them."""

    def __init__(self, desk: Desk, export: Callable[[int | None, bool], None]) -> None:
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
        self._pause = QTimer(self, singleShot=True, interval=700)
        self._pause.timeout.connect(self._keep_draft)
        self._notes.textChanged.connect(self._pause.start)
        desk.warmed.connect(self._take_up_draft)
        self._write_up = Box(column(labelled(self._title), labelled(self._notes)))
        self._export = Button("", lambda: export(self.number, False))
        hint = "Markdown for the group: fights, wounds, deaths, supplies and XP, with none of your secrets"
        recap = Button("Recap for the players…", lambda: export(self.number, True), hint=hint)
        self.setFixedWidth(theme.px(270))
        self.setLayout(
            column(
                Label("Game sessions", "heading"), (self.list, 1), self._write_up, self._export, recap, margin=(12, 8)
            )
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

    def _keep_draft(self) -> None:
        """A step for each pause in typing would flood the log, but a crash must not cost the notes."""
        if self._editing and self._notes.document().isModified():
            self._desk.keep(_DRAFT, (int(self._editing.id), self._notes.get() or ""))

    def _take_up_draft(self) -> None:
        number, notes = self._desk.campaign.store.setting(_DRAFT, tuple[int, str], (0, ""))
        if 0 < number <= len(self._desk.state.sessions):
            self._desk.perform(EditSession(number, notes=notes), self._drop_draft)

    def _drop_draft(self) -> None:
        self._pause.stop()
        if self._desk.campaign.store.setting(_DRAFT, tuple[int, str], (0, ""))[0]:
            self._desk.keep(_DRAFT, (0, ""))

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
            self._desk.perform(EditSession(int(self._editing.id), *typed), self._drop_draft)
        elif touched:
            self._drop_draft()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.store_notes()
        return False
