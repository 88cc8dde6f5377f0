"""Which creatures and which supply are selected, and which cards are folded."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QObject, Signal

from core.campaign.state import State
from core.combat.order import turn_order
from core.rules.creature import Creature
from core.rules.usage import Supply
from core.storage.history.campaign import Campaign
from gui.session.safe_writer import SafeWriter


class Selection(QObject):
    # The GM has chosen someone, so the cursor should go to the hit bar.
    picked = Signal()

    def __init__(self, campaign: Campaign, writer: SafeWriter, changed: Callable[[], None], parent: QObject) -> None:
        super().__init__(parent)
        self._campaign, self._writer, self._changed = campaign, writer, changed
        self.ids: list[str] = []
        self.folded = campaign.store.setting("folded", set[str], set())
        # Those whose full card is wanted, in a party too large for them all.
        self.opened = campaign.store.setting("opened", set[str], set())
        # What the hit bar says of the selected creature's guard, such as its cover.
        self.guard: Callable[[], dict[str, Any]] = dict
        self._supply_id = ""
        self._looked_up: tuple[State, list[str], list[Creature]] | None = None

    @property
    def creatures(self) -> list[Creature]:
        """In the order that they were picked. With none picked, the first who is alive."""
        if not self._looked_up or self._looked_up[0] is not self._campaign.state or self._looked_up[1] != self.ids:
            present = {one.id: one for one in turn_order(self._campaign.state)}
            found = [present[key] for key in self.ids if key in present] or sorted(
                present.values(), key=lambda one: one.dead
            )[:1]
            if found and found[0].side == "party" and not present.keys() & self.ids:
                self.ids = [found[0].id]  # so that it stays with them, even if they die
            self._looked_up = (self._campaign.state, list(self.ids), found)
        return self._looked_up[2]

    @property
    def creature(self) -> Creature | None:
        """The last selected: the one that is hit, healed and charted."""
        return self.creatures[-1] if self.creatures else None

    @property
    def supply(self) -> Supply | None:
        supplies = self._campaign.state.supplies_at_hand()
        return next((one for one in supplies if one.id == self._supply_id), supplies[0] if supplies else None)

    def select(self, creature_id: str, add: bool = False) -> None:
        """With `add`, it joins the others, or leaves them if it is one."""
        held = [one.id for one in self.creatures] if add else []
        self.ids = (
            [one for one in held if one != creature_id]
            if creature_id in held and len(held) > 1
            else [*dict.fromkeys([*held, creature_id])]
        )
        self._changed()

    def select_all(self, creature_ids: Sequence[str]) -> None:
        self.ids = list(creature_ids)
        self._changed()
        self.picked.emit()

    def select_supply(self, supply_id: str) -> None:
        self._supply_id = supply_id
        self._changed()

    def fold(self, creature_ids: set[str], folded: bool) -> None:
        self.folded = self.folded | creature_ids if folded else self.folded - creature_ids
        self._writer.keep("folded", self.folded)
        self._changed()

    def open_up(self, creature_id: str, opened: bool) -> None:
        self.opened = self.opened | {creature_id} if opened else self.opened - {creature_id}
        self._writer.keep("opened", self.opened)
        self._changed()
