"""The game sessions, their titles and notes, and their exports."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QListWidget

from core.base.refusal import Refusal
from core.campaign.actions.campaign import EditSession
from core.campaign.state import GameSession
from core.combat.tabletop import Title
from gui.session.context import ViewContext
from gui.widgets import theme
from gui.widgets.fields import Notes, TextField, labelled
from gui.widgets.layout import Box, column
from gui.widgets.text import Button, Label

_DRAFT = "session_notes_draft"


class SessionPanel(Box):
    """Its title and notes are stored as soon as the cursor leaves them."""

    def __init__(self, context: ViewContext, export: Callable[[int | None, bool], None]) -> None:
        super().__init__(role="panel")
        self._context = context
        self._editing: GameSession | None = None
        self.list = QListWidget()
        self.list.setAccessibleName("Game sessions")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(self._show_session)
        self._title, self._notes = TextField("Session title", Title), Notes("Session notes", 190)
        self._title.editingFinished.connect(self.store_notes)
        self._notes.installEventFilter(self)
        self._pause = QTimer(self, singleShot=True, interval=700)
        self._pause.timeout.connect(self._keep_draft)
        self._notes.textChanged.connect(self._pause.start)
        context.warm_up.finished.connect(self._take_up_draft)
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
        sessions = self._context.state.sessions
        names = ["Whole campaign", *(f"{one}{'' if one.ended else ' (under way)'}" for one in sessions)]
        while self.list.count() > len(names):
            self.list.takeItem(self.list.count() - 1)
        self.list.addItems(names[self.list.count() :])
        for place, name in enumerate(names):
            self.list.item(place).setText(name)
        self.list.setCurrentRow(self.number or 0)
        self._show_session()

    def _show_session(self) -> None:
        sessions = self._context.state.sessions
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
            self._context.writer.keep(_DRAFT, (int(self._editing.id), self._notes.get() or ""))

    def _take_up_draft(self) -> None:
        number, notes = self._context.campaign.store.setting(_DRAFT, tuple[int, str], (0, ""))
        if 0 < number <= len(self._context.state.sessions):
            self._context.runner.perform(EditSession(number, notes=notes), self._drop_draft)

    def _drop_draft(self) -> None:
        self._pause.stop()
        if self._context.campaign.store.setting(_DRAFT, tuple[int, str], (0, ""))[0]:
            self._context.writer.keep(_DRAFT, (0, ""))

    def store_notes(self) -> None:
        if not self._editing:
            return
        try:
            typed = (self._title.get() or "", self._notes.get() or "")
        except Refusal as refusal:
            self._context.shell.refused.emit(str(refusal))
            return
        touched = self._title.isModified() or self._notes.document().isModified()
        if touched and typed != (self._editing.title, self._editing.notes):
            self._context.runner.perform(EditSession(int(self._editing.id), *typed), self._drop_draft)
        elif touched:
            self._drop_draft()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.store_notes()
        return False
