"""The tray of beads."""

from collections import Counter

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from core.systems.death_tokens.tokens import KINDS, TokenKind, Tokens
from gui.widgets import theme
from gui.widgets.motion import Motion
from gui.widgets.painted import Painted, fill, paint_bead, paint_token, write

_PAD = 4
_GAP = 2
# Past this many, counting beads is slower than reading a number.
_MOST_LOOSE = 40
_HEAP_WIDTH = 56


class Tray(Painted):
    bead_clicked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.tokens = self._before = Tokens()
        self.motion = Motion(self)
        self.beads: list[tuple[TokenKind, QRectF]] = []
        self._hovered: QRectF | None = None
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setAccessibleName("Token tray")
        self._arrange()

    def set_tokens(self, tokens: Tokens) -> None:
        if tokens != self.tokens:
            self._before = self.tokens
            self.motion.play()
        self.tokens = tokens
        self.setAccessibleDescription(str(tokens))
        self.setToolTip(f"{tokens}. Click a bead to take it out." if tokens.total else "")
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        heaped = self.tokens.total > _MOST_LOOSE
        kinds = [kind for kind in KINDS for _ in range(min(self.tokens.of(kind), 1 if heaped else _MOST_LOOSE))]
        room = self.width() - 2 * _PAD + _GAP
        size = 20 if len(kinds) * (20 + _GAP) <= room else 17
        pitch = _HEAP_WIDTH if heaped else size + _GAP
        across = max(1, room // pitch)
        self.beads = [
            (kind, QRectF(_PAD + index % across * pitch, _PAD + index // across * (size + _GAP), size, size))
            for index, kind in enumerate(kinds)
        ]
        self._hovered = None
        self.setFixedHeight(max(28, round(self.beads[-1][1].bottom()) + _PAD) if self.beads else 28)
        self.update()

    def paint(self, painter: QPainter) -> None:
        fill(painter, QRectF(self.rect()), theme.NIGHT, 14)
        left = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
        if not self.beads:
            write(painter, QRectF(self.rect()).adjusted(12, 0, 0, 0), "no tokens", theme.FAINT, 11, align=left)
        seen: Counter[TokenKind] = Counter()
        for kind, box in self.beads:
            seen[kind] += 1
            if seen[kind] > self._before.of(kind) and self.motion.progress < 1:
                # A new bead rolls in from the right.
                paint_token(painter, box.translated((1 - self.motion.progress) * 40, 0), kind)
            elif box == self._hovered:
                paint_bead(painter, box, theme.BEADS[kind], "×")
            else:
                paint_token(painter, box, kind)
            if self.tokens.total > _MOST_LOOSE:
                count = QRectF(box.right() + 2, box.top(), _HEAP_WIDTH - box.width(), box.height())
                write(painter, count, f"×{self.tokens.of(kind)}", theme.TEXT, 11, align=left)

    def _bead_at(self, point: QPointF) -> tuple[TokenKind, QRectF] | None:
        return next((bead for bead in self.beads if bead[1].contains(point)), None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        bead = self._bead_at(event.position())
        self._hovered = bead[1] if bead else None
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = None
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (bead := self._bead_at(event.position())):
            self.bead_clicked.emit(bead[0])
        else:
            event.ignore()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)
