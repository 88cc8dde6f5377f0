"""Writing to the campaign's file, and holding on to whatever the file will not take."""

from collections.abc import Callable, Hashable
from functools import partial

from PySide6.QtCore import QObject, Signal

from core.base.refusal import Refusal
from core.storage.database import FileTrouble
from core.storage.history.campaign import Campaign
from gui.session.held import HeldChanges, HeldStep
from gui.session.shell_requests import ShellRequests


class SafeWriter(QObject):
    # The campaign's file takes no more changes, and why.
    stalled = Signal(str)

    def __init__(self, campaign: Campaign, shell: ShellRequests, parent: QObject) -> None:
        super().__init__(parent)
        self._campaign, self._shell = campaign, shell
        self.held = HeldChanges()

    def keep(self, name: str, value: object) -> None:
        """Store something with the campaign that is no step of play."""
        try:
            self._campaign.store.set_setting(name, value)
            self.held.edits.pop(name, None)
        except Refusal as refusal:
            self.held.edits[name] = partial(self.keep, name, value)
            self.turn_down(refusal)

    def _is_the_files_fault(self, refusal: Refusal) -> bool:
        return isinstance(refusal, FileTrouble) and refusal.path == self._campaign.store.path

    def turn_down(self, refusal: Refusal, tell: Callable[[str], object] | None = None) -> None:
        (self.stalled.emit if self._is_the_files_fault(refusal) else tell or self._shell.refused.emit)(str(refusal))

    def hold_step(self, refusal: Refusal, label: str, again: Callable[[], object]) -> None:
        if self._is_the_files_fault(refusal):
            self.held.step = HeldStep(label, self._campaign.state, again)

    def hold_edit(self, refusal: Refusal, what: Hashable, again: Callable[[], object]) -> None:
        """A later edit to the same `what` replaces it."""
        if self._is_the_files_fault(refusal):
            self.held.edits[what] = again
