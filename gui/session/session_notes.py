"""A game session's title and notes, between being typed and being a step."""

from functools import partial

from PySide6.QtCore import QObject, QTimer

from core.base.record import LONGEST_TEXT
from core.campaign.actions.campaign import EditSession
from core.campaign.state import GameSession
from core.storage.history.campaign import Campaign
from gui.session.runner import ActionRunner
from gui.session.safe_writer import SafeWriter

# A title and notes.
WriteUp = tuple[str, str]
_DRAFTS, _FORMAT_1_DRAFT = "session_drafts", "session_notes_draft"


class SessionNotes(QObject):
    """A step for each pause in typing would flood the log, so a draft is kept in the file until it can be one."""

    def __init__(self, campaign: Campaign, writer: SafeWriter, runner: ActionRunner, parent: QObject) -> None:
        super().__init__(parent)
        self._campaign, self._writer, self._runner = campaign, writer, runner
        self._drafts, self._kept = dict[int, WriteUp](), dict[int, WriteUp]()
        self.reload()
        number, notes = campaign.store.setting(_FORMAT_1_DRAFT, tuple[int, str], (0, ""))
        self._has_old_draft = 0 < number <= len(campaign.state.sessions)
        if self._has_old_draft:
            self._drafts[number] = (campaign.state.sessions[number - 1].title, notes)
        self._pause = QTimer(self, singleShot=True, interval=700)
        self._pause.timeout.connect(self._keep)
        runner.prompted.connect(lambda: QTimer.singleShot(0, self, self._after_a_roll))
        self._due = False

    def reload(self) -> None:
        """Take up the file's drafts. Any that has not yet reached the file stays."""
        unkept = {number: one for number, one in self._drafts.items() if self._kept.get(number) != one}
        self._kept = self._campaign.store.setting(_DRAFTS, dict[int, WriteUp], {})
        self._drafts = self._kept | unkept

    def of(self, session: GameSession) -> WriteUp:
        return self._drafts.get(int(session.id), (session.title, session.notes))

    def typed(self, session: GameSession, write_up: WriteUp) -> None:
        self._drafts[int(session.id)] = write_up
        self._pause.start()

    def forget(self, session: GameSession) -> None:
        self._drafts.pop(int(session.id), None)
        self._keep()

    def store(self) -> None:
        """Make a step of each draft that can be one. The others wait, in the file."""
        self._due = self._runner.waiting is not None
        sessions = self._campaign.state.sessions
        for number, (title, notes) in list(self._drafts.items()):
            if number > len(sessions) or self._due or self._writer.held.step or len(notes) > LONGEST_TEXT:
                continue
            if (title, notes) == (sessions[number - 1].title, sessions[number - 1].notes):
                del self._drafts[number]
            else:
                action = EditSession(number, title=title, notes=notes)
                self._runner.perform(action, partial(self._stored, number, (title, notes)))
        self._keep()

    def _stored(self, number: int, write_up: WriteUp) -> None:
        if self._drafts.get(number) == write_up:
            del self._drafts[number]
        self._keep()

    def _after_a_roll(self) -> None:
        if self._due:
            self.store()

    def _keep(self) -> None:
        self._pause.stop()
        if self._drafts != self._kept:
            self._kept = dict(self._drafts)
            self._writer.keep(_DRAFTS, self._kept)
        if self._has_old_draft:
            self._has_old_draft = False
            self._writer.keep(_FORMAT_1_DRAFT, (0, ""))
