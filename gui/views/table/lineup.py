"""One side's creatures, in a list that scrolls."""

from collections.abc import Callable

from PySide6.QtCore import QTimer

from core.base.record import Side
from core.rules.creature import Creature
from gui.session.context import ViewContext
from gui.views.table.creature_box import CreatureBox
from gui.widgets.layout import Box, FittedScroll, column, discard, row
from gui.widgets.text import Label

# A box is made afresh when any of these changes: the id, the harm system or the kind of box.
BoxIdentity = tuple[str, str, type[CreatureBox]]


class Lineup(FittedScroll):
    def __init__(
        self, context: ViewContext, side: Side, kind: Callable[[Creature], type[CreatureBox]], when_empty: str, gap: int
    ) -> None:
        self._list = column(gap=gap)
        self._empty = Label(when_empty, tone="muted", wrap=True)
        self._empty.setContentsMargins(4, 6, 4, 6)
        super().__init__(column(self._empty, self._list, None, gap=0))
        self._context, self._side, self._kind = context, side, kind
        self.boxes: dict[BoxIdentity, CreatureBox] = {}
        self._holders: dict[BoxIdentity, Box] = {}
        self._followed: list[str] = []
        self._in_view: CreatureBox | None = None
        self._scroll_soon = QTimer(self, singleShot=True, interval=20)  # once new cards have their size
        self._scroll_soon.timeout.connect(self._scroll)

    def refresh(self) -> None:
        creatures = {(one.id, one.harm, self._kind(one)): one for one in self._context.state.on_side(self._side)}
        for key in self.boxes.keys() - creatures.keys():
            del self.boxes[key]
            self._list.removeWidget(self._holders[key])
            discard(self._holders.pop(key))
        for place, (key, creature) in enumerate(creatures.items()):
            if key not in self.boxes:
                self.boxes[key] = box = key[2](self._context, creature)
                indented = row(box)
                indented.setContentsMargins(box.INDENT, 0, 0, 0)
                self._holders[key] = Box(indented)
            if self._list.indexOf(self._holders[key]) != place:
                self._list.insertWidget(place, self._holders[key])
            self.boxes[key].refresh(creature)
        self._empty.setVisible(not creatures)
        # Follow the turn and the selection when they move, and otherwise leave the GM's scrolling alone.
        followed = [one.id if one else "" for one in (self._context.state.active, self._context.selection.creature)]
        for now, before in zip(followed, self._followed or ["", ""], strict=True):
            for (creature_id, *_), box in self.boxes.items():
                if creature_id == now != before:
                    self._in_view = box
                    self._scroll_soon.start()
        self._followed = followed

    def _scroll(self) -> None:
        if self._in_view in self.boxes.values() and self._in_view:
            self.ensureWidgetVisible(self._in_view, 0, 0)
