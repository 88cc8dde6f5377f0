"""What the window does when its campaign's file fails or is replaced."""

from collections.abc import Callable
from functools import partial

from core.base.refusal import unless_refused
from core.storage.history.parting import News
from gui.session.held import HeldChanges
from gui.shell.files import FileCommands
from gui.shell.host import Host


class Troubleshooter:
    def __init__(self, window: Host, files: FileCommands) -> None:
        self._window, self._files = window, files
        self._looking = False
        window.file_guard.stalled.connect(self.stalled)
        window.file_guard.parted.connect(self._parted)

    @property
    def _held(self) -> HeldChanges:
        return self._window.workspace.context.writer.held if self._window.workspace else HeldChanges()

    def stalled(self, why: str) -> None:
        if self._mended():
            return
        ways = {
            "Carry on in a copy…": self._files.copy,
            "Try again": self._try_again,
            "Backups…": self._files.restore,
            "Let it go" if self._held else "Hide": self._let_go,
        }
        if self._window.file_guard.found_damage:
            del ways["Try again"]
        self._window.rescue.explain(f"{why} {self._held}", ways)

    def _mended(self) -> bool:
        """A file that was replaced needs no click from the GM."""
        if self._looking or not (space := self._window.workspace):
            return False
        self._looking, db = True, space.context.campaign.store.db
        try:
            openings = db.openings
            if not self._window.file_guard.look_again() and db.openings != openings:
                self._play_what_is_held()
            return db.openings != openings and not self._held
        finally:
            self._looking = False

    def _parted(self, news: News) -> None:
        if not (space := self._window.workspace):
            return
        space.context.changed.emit()
        space.context.prep.changed.emit(None)
        if news.other:
            rescue, the_other = self._window.rescue, partial(self._files.switch_to, news.other)
            ways: dict[str, Callable[[], object]] = {"Play on here": rescue.hide, "Open the other": the_other}
            if news.other_is_ours:
                ways = {"Open this computer's": the_other, "Keep to this copy": rescue.hide}
            rescue.explain(news.words, ways)
            self._play_what_is_held()
        else:
            self._window.rescue.hide()
            dropped = " The action that was waiting is abandoned." * bool(space.context.runner.waiting)
            space.context.runner.abandon()  # its dice were for the table as it was
            space.context.notes.reload()
            space.lab.remake()
            self._window.notify(f"{news.words}{dropped} {self._held.try_again(space.context.state)}".strip(), "plain")

    def _try_again(self) -> None:
        self._window.rescue.hide()
        if space := self._window.workspace:
            db = space.context.campaign.store.db
            if db.is_in_place():
                unless_refused(lambda: db.switch_to(db.path))  # SQLite remembers that a file was read-only
            self._play_what_is_held()

    def _play_what_is_held(self) -> None:
        if (space := self._window.workspace) and (dropped := self._held.try_again(space.context.state)):
            self._window.notify(dropped)

    def _let_go(self) -> None:
        self._held.let_go()
        self._window.rescue.hide()
