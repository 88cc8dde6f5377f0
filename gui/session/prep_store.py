"""The bestiary and the encounters, as the views change them."""

from collections.abc import Callable, Hashable
from functools import partial

from PySide6.QtCore import QObject, Signal

from core.base.refusal import Refusal, unless_refused
from core.base.words import in_natural_order
from core.campaign.encounter import Encounter
from core.prep.bestiary import Bestiary
from core.storage.history.campaign import Campaign
from gui.session.safe_writer import SafeWriter


class PrepStore(QObject):
    # With a key, that one should be shown.
    changed = Signal(object)

    def __init__(self, campaign: Campaign, writer: SafeWriter, parent: QObject) -> None:
        super().__init__(parent)
        self._campaign, self._writer = campaign, writer
        self._bestiary: Bestiary | None = None
        self.next_key = campaign.store.setting("next_encounter", str, "")

    def bestiary(self) -> Bestiary:
        """It is opened when it is first needed, which may be refused."""
        self._bestiary = self._bestiary or Bestiary()
        return self._bestiary

    def close_bestiary(self) -> None:
        if self._bestiary:
            self._bestiary.db.close()
            self._bestiary = None

    def encounters_in_order(self) -> dict[str, Encounter]:
        return dict(sorted(self._campaign.encounters.items.items(), key=lambda pair: in_natural_order(pair[1].name)))

    def encounter(self, key: str | None) -> Encounter | None:
        return unless_refused(lambda: self._campaign.encounters.items.get(key)) if key else None

    def next_encounter(self) -> Encounter | None:
        """The one that was last picked in Prep; or if that is cleared, the first after it that is not."""
        shelf = unless_refused(self.encounters_in_order) or {}
        keys = list(shelf)
        start = keys.index(self.next_key) if self.next_key in keys else 0
        open_ones = (key for key in keys[start:] + keys[:start] if key not in self._campaign.state.cleared)
        return next((shelf[key] for key in open_ones if shelf[key].groups), None)

    def set_next(self, key: str) -> None:
        if key != self.next_key:
            self.next_key = key
            self._writer.keep("next_encounter", key)

    def change(self, edit: Callable[[], object], show: str | None = None, what: Hashable = None) -> None:
        """If the edit has to be held, a later one to the same `what` replaces it."""
        try:
            edit()
        except Refusal as refusal:
            self._writer.hold_edit(refusal, what or edit, partial(self.change, edit, show, what))
            self._writer.turn_down(refusal)
        else:
            self.changed.emit(show)
