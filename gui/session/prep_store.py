"""The bestiary and the encounters, as the views change them."""

from collections.abc import Callable, Hashable
from functools import partial

from PySide6.QtCore import QObject, Signal

from core.base.refusal import Refusal
from core.prep.bestiary import Bestiary
from gui.session.safe_writer import SafeWriter


class PrepStore(QObject):
    # With a key, that one should be shown.
    changed = Signal(object)

    def __init__(self, writer: SafeWriter, parent: QObject) -> None:
        super().__init__(parent)
        self._writer = writer
        self._bestiary: Bestiary | None = None

    def bestiary(self) -> Bestiary:
        """It is opened when it is first needed, which may be refused."""
        self._bestiary = self._bestiary or Bestiary()
        return self._bestiary

    def close_bestiary(self) -> None:
        if self._bestiary:
            self._bestiary.db.close()
            self._bestiary = None

    def change(self, edit: Callable[[], object], show: str | None = None, what: Hashable = None) -> None:
        """If the edit has to be held, a later one to the same `what` replaces it."""
        try:
            edit()
        except Refusal as refusal:
            self._writer.hold_edit(refusal, what or edit, partial(self.change, edit, show, what))
            self._writer.turn_down(refusal)
        else:
            self.changed.emit(show)
