"""One side's creatures, in a list that scrolls."""

from PySide6.QtCore import QTimer

from core.record import Side
from gui.desk import Desk
from gui.table.card import CreatureBox
from gui.widgets.layout import Snug, column, discard
from gui.widgets.text import Label


class Lineup(Snug):
    def __init__(self, desk: Desk, side: Side, kind: type[CreatureBox], when_empty: str, gap: int) -> None:
        self._list = column(gap=gap)
        self._empty = Label(when_empty, tone="muted", wrap=True)
        self._empty.setContentsMargins(4, 6, 4, 6)
        super().__init__(column(self._empty, self._list, None, gap=0))
        self._desk, self._side, self._kind = desk, side, kind
        self.boxes: dict[tuple[str, str], CreatureBox] = {}
        self._followed: list[str] = []
        self._in_view: CreatureBox | None = None
        self._scroll_soon = QTimer(self, singleShot=True, interval=20)  # once new cards have their size
        self._scroll_soon.timeout.connect(self._scroll)

    def refresh(self) -> None:
        creatures = {(one.id, one.harm): one for one in self._desk.state.on_side(self._side)}
        for key in self.boxes.keys() - creatures.keys():
            self._list.removeWidget(self.boxes[key])
            discard(self.boxes.pop(key))
        for place, (key, creature) in enumerate(creatures.items()):
            if key not in self.boxes:
                self.boxes[key] = self._kind(self._desk, creature)
            if self._list.indexOf(self.boxes[key]) != place:
                self._list.insertWidget(place, self.boxes[key])
            self.boxes[key].refresh(creature)
        self._empty.setVisible(not creatures)
        # Follow the turn and the selection when they move, and otherwise leave the GM's scrolling alone.
        followed = [one.id if one else "" for one in (self._desk.active, self._desk.creature)]
        for now, before in zip(followed, self._followed or ["", ""], strict=True):
            for (creature_id, _), box in self.boxes.items():
                if creature_id == now != before:
                    self._in_view = box
                    self._scroll_soon.start()
        self._followed = followed

    def _scroll(self) -> None:
        if self._in_view in self.boxes.values() and self._in_view:
            self.ensureWidgetVisible(self._in_view, 0, 0)
