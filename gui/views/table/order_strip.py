"""The rest of the round, as names that can be clicked and dragged."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QMouseEvent, QPainter

from core.campaign.actions.order import ActNow, Move
from core.rules.creature import Creature
from gui.session.context import ViewContext
from gui.views.table.creature_box import out_of_it
from gui.widgets import theme
from gui.widgets.painted import Painted, fill, write


class OrderStrip(Painted):
    def __init__(self, context: ViewContext) -> None:
        super().__init__()
        self._context = context
        self._coming: list[Creature] = []
        self._shown: object = None
        self._held = self._over = ""
        self.setFixedHeight(theme.px(20))
        self.setAccessibleName("Turn order")
        self.setToolTip("Still to act in this round. Drag a name to move it; double-click for them to act now.")

    def refresh(self) -> None:
        state = self._context.state
        waiting = state.several(state.fight.waiting) if state.fight else []
        self._coming = [one for place, one in enumerate(waiting) if not place or not out_of_it(one)]
        shown = [(self._label(one), one.side, one.hidden) for one in self._coming]
        if shown != self._shown:
            self._shown = shown
            self.setAccessibleDescription(", ".join(one.name for one in self._coming))
            self.update()

    def _label(self, creature: Creature) -> str:
        rolled = creature.initiative is not None and self._context.state.rules.combat.by_creature
        name = creature.name if len(creature.name) < 17 else f"{creature.name[:10]}…{creature.name[-4:]}"
        return f"{creature.initiative} · {name}" if rolled else name

    def places(self) -> list[tuple[Creature, QRectF]]:
        metrics, x = QFontMetrics(theme.font(theme.px(11))), 0.0
        placed = []
        for creature in self._coming:
            width = metrics.horizontalAdvance(self._label(creature)) + 14
            if x + width > self.width() - 34:
                break
            placed.append((creature, QRectF(x, 0, width, self.height())))
            x += width + 3
        return placed

    def paint(self, painter: QPainter) -> None:
        placed = self.places()
        for index, (creature, box) in enumerate(placed):
            dragged = self._held != self._over and creature.id in (self._held, self._over)
            fill(
                painter,
                box,
                theme.LINE if dragged else theme.GOLD if not index else theme.CARD,
                4 if creature.side == "foes" else 10,
            )
            ink = (
                theme.NIGHT
                if not index and not dragged
                else theme.FAINT
                if creature.hidden
                else theme.TEXT
                if creature.side == "party"
                else theme.MUTED
            )
            write(painter, box, self._label(creature), ink, theme.px(11))
        if more := len(self._coming) - len(placed):
            write(
                painter,
                QRectF(placed[-1][1].right() if placed else 0, 0, 34, self.height()),
                f"+{more}",
                theme.MUTED,
                theme.px(11),
            )

    def _at(self, point: QPointF) -> str:
        return next((one.id for one, box in self.places() if box.left() - 2 <= point.x() <= box.right() + 2), "")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held = self._over = self._at(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._over = self._at(event.position()) or self._over
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, over = self._held, self._at(event.position()) or self._over
        self._held = self._over = ""
        if held and held != over:
            self._context.runner.perform(Move(held, over))
        elif held:
            self._context.selection.select(held, add=bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier))
            self._context.selection.picked.emit()
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if chosen := self._at(event.position()):
            self._context.runner.perform(ActNow(chosen))
