"""The game sessions, their titles and notes, and their exports."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QListWidget

from core.base.record import LONGEST_TEXT
from core.campaign.state import GameSession
from core.combat.tabletop import LONGEST_TITLE, Title
from gui.session.context import ViewContext
from gui.session.session_notes import WriteUp
from gui.widgets import theme
from gui.widgets.fields import Notes, TextField, labelled
from gui.widgets.layout import Box, column
from gui.widgets.text import Button, Label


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
        self._title.setMaxLength(LONGEST_TITLE)
        self._title.editingFinished.connect(context.notes.store)
        self._notes.installEventFilter(self)
        self._title.textEdited.connect(self._typed)
        self._notes.textChanged.connect(self._typed)
        self._too_long = Label(role="small", tone="grave", wrap=True)
        self._write_up = Box(column(labelled(self._title), labelled(self._notes), self._too_long))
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
        title, notes = self._context.notes.of(session) if session else ("", "")
        self._editing = None  # what is put there is not typing
        if (title, notes) != self._shown():
            self._title.put(title)
            self._notes.put(notes)
        self._editing = session
        self._warn(notes)

    def _shown(self) -> WriteUp:
        return self._title.text().strip(), self._notes.get() or ""

    def _typed(self) -> None:
        if self._editing:
            self._context.notes.typed(self._editing, shown := self._shown())
            self._warn(shown[1])

    def _warn(self, notes: str) -> None:
        over = len(notes) - LONGEST_TEXT
        self._too_long.setText(
            f"These notes are {over:,} characters too long for the log. They are kept here until they are shorter."
        )
        self._too_long.setVisible(over > 0)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self._context.notes.store()
        return False
