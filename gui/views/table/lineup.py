"""One side's creatures by rank, in a list that scrolls."""

from collections.abc import Callable, Collection
from functools import partial
from typing import cast

from PySide6.QtCore import QPoint, QTimer
from PySide6.QtWidgets import QWidget

from core.base.record import Side
from core.campaign.actions.order import Move, SetRank
from core.combat.ranks import marching_order, other_rank
from core.rules.creature import Creature
from gui.session.context import ViewContext
from gui.views.table.creature_box import CreatureBox
from gui.views.table.pager import Pager
from gui.widgets.layout import Box, FittedScroll, column, discard, row
from gui.widgets.painted import CENTRE
from gui.widgets.text import Label

# A box is made afresh when any of these changes: the id, the harm system or the kind of box.
BoxIdentity = tuple[str, str, type[CreatureBox]]
_ROWS_AT_ONCE = 4


class Lineup(FittedScroll):
    def __init__(
        self, context: ViewContext, side: Side, kind: Callable[[Creature], type[CreatureBox]], when_empty: str, gap: int
    ) -> None:
        self._list = column(gap=gap)
        self._empty = Label(when_empty, tone="muted", wrap=True)
        self._empty.setContentsMargins(4, 6, 4, 6)
        self._all = column(self._empty, self._list, None, gap=0)
        super().__init__(self._all)
        self._context, self._side, self._kind = context, side, kind
        self.boxes: dict[BoxIdentity, CreatureBox] = {}
        self._holders: dict[BoxIdentity, Box] = {}
        self._behind = Label("Back rank", "small")
        self._behind.setContentsMargins(8, 0, 0, 0)
        # It floats over the list, so that nothing moves under a drag.
        self._drop = Label(role="notice", tone="plain")
        self._drop.setParent(self)
        self._drop.setAlignment(CENTRE)
        self._drop.setAccessibleName("Change of rank")
        self._drop.hide()
        self._followed, self._folded = ["", ""], cast(Collection[str], ())
        # Its owner gives it a place.
        self.pager = Pager(lambda: self.refresh(self._folded))
        self._in_view: CreatureBox | None = None
        self._scroll_soon = QTimer(self, singleShot=True, interval=20)  # once new cards have their size
        self._scroll_soon.timeout.connect(self._scroll)
        self._fill_soon = QTimer(self, singleShot=True, interval=1)
        self._fill_soon.timeout.connect(lambda: self._fill(len(self.boxes) + _ROWS_AT_ONCE))

    def refresh(self, folded: Collection[str] = ()) -> None:
        """`folded` are the ids of those who are left out of sight."""
        self._folded = folded
        self._fill(None if self.boxes else 0)

    def _fill(self, most: int | None) -> None:
        """A horde that has just come gets `most` rows now and the rest soon, so that keys are answered meanwhile."""
        state, folded = self._context.state, self._folded
        everyone = marching_order(state, self._side)
        on_page = self.pager.page_of([one for one in everyone if one.id not in folded], self._newly_followed())
        self._fill_soon.stop()
        if most is not None and most < len(on_page) and not self.pager.isHidden():
            on_page = on_page[:most]
            self._fill_soon.start()
        creatures = {(one.id, one.harm, self._kind(one)): one for one in on_page}
        self._all.setEnabled(False)  # or it is laid out again for each row that is shown
        for key in self.boxes.keys() - creatures.keys():
            del self.boxes[key]
            self._list.removeWidget(self._holders[key])
            discard(self._holders.pop(key))
        for key in creatures.keys() - self.boxes.keys():
            self._make(key, creatures[key])
        order: list[QWidget] = [self._holders[key] for key in creatures]
        order.insert(sum(one.rank == "front" for one in creatures.values()), self._behind)
        for place, widget in enumerate(order):
            if self._list.indexOf(widget) != place:
                self._list.insertWidget(place, widget)
        for key, creature in creatures.items():
            self.boxes[key].refresh(creature)
            self._holders[key].show()
        self._behind.setVisible(any(one.rank == "back" for one in on_page))
        self._empty.setVisible(not everyone and not state.fight)
        self._all.setEnabled(True)
        self._all.activate()
        if not self._fill_soon.isActive():
            self._follow()

    def _make(self, key: BoxIdentity, creature: Creature) -> None:
        self.boxes[key] = box = key[2](self._context, creature)
        box.dragged.connect(partial(self._offer_rank, box))
        box.dropped.connect(partial(self._dropped, box))
        indented = row(box)
        indented.setContentsMargins(box.INDENT, 0, 0, 0)
        self._holders[key] = Box(indented)

    def _offer_rank(self, box: CreatureBox, _at: QPoint) -> None:
        rank = other_rank(box.creature)
        self._drop.setText(f"Drop here for the {rank} rank")
        height = self._drop.sizeHint().height()
        # It keeps to the right, which leaves the cards beneath it open to a drop of their own.
        self._drop.setGeometry(
            self.width() // 4, 0 if rank == "front" else self.height() - height, 3 * self.width() // 4, height
        )
        self._drop.show()
        self._drop.raise_()

    def _dropped(self, box: CreatureBox, at: QPoint | None) -> None:
        if at is None:
            self._drop.hide()
            return
        mover, on_offer = (
            box.creature,
            self._drop.isVisible() and self._drop.geometry().contains(self.mapFromGlobal(at)),
        )
        self._drop.hide()
        under: QWidget | None = self.window().childAt(self.window().mapFromGlobal(at))
        while under and not isinstance(under, CreatureBox):
            under = under.parentWidget()
        if on_offer:
            self._context.runner.perform(SetRank((mover.id,), other_rank(mover)))
        elif isinstance(under, CreatureBox) and under is not box:
            self._context.runner.perform(Move(mover.id, under.creature.id, with_rank=True))

    def _to_follow(self) -> list[str]:
        return [one.id if one else "" for one in (self._context.state.active, self._context.selection.creature)]

    def _newly_followed(self) -> list[str]:
        return [now for now, before in zip(self._to_follow(), self._followed, strict=True) if now != before]

    def _follow(self) -> None:
        """Follow the turn and the selection when they move, and otherwise leave the GM's scrolling alone."""
        for now in self._newly_followed():
            for (creature_id, *_), box in self.boxes.items():
                if creature_id == now:
                    self._in_view = box
                    self._scroll_soon.start()
        self._followed = self._to_follow()

    def _scroll(self) -> None:
        if self._in_view in self.boxes.values() and self._in_view:
            self.ensureWidgetVisible(self._in_view, 0, 0)
