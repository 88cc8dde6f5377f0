"""Small widgets from left to right, on as many lines as they need."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QLayout, QLayoutItem, QSizePolicy, QWidget

from gui.widgets.layout import clear

# A width at which nothing wraps.
_ONE_LINE = 1_000_000


class Flow(QLayout):
    def __init__(self, gap: int = 4, line_gap: int = 4) -> None:
        super().__init__()
        self._gap, self._line_gap = gap, line_gap
        self._items: list[QLayoutItem] = []
        self.setContentsMargins(0, 0, 0, 0)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation.Horizontal

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for _, place in self._placed(width)), default=0)

    def sizeHint(self) -> QSize:
        return QSize(40, self.minimumSize().height())

    def minimumSize(self) -> QSize:
        return QSize(0, self.heightForWidth(_ONE_LINE))

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        placed = list(self._placed(rect.width()))
        spare = max(0, rect.height() - max((place.bottom() + 1 for _, place in placed), default=0))
        for item, place in placed:
            item.setGeometry(place.translated(rect.x(), rect.y() + spare // 2))

    def _placed(self, width: int) -> Iterator[tuple[QLayoutItem, QRect]]:
        x = y = bottom = 0
        for item in self._items:
            if item.isEmpty():
                continue
            size = item.sizeHint().boundedTo(QSize(width, 1000))
            if x and x + size.width() > width:
                x, y = 0, bottom + self._line_gap
            yield item, QRect(x, y, size.width(), size.height())
            x, bottom = x + size.width() + self._gap, max(bottom, y + size.height())


class FlowBox(QWidget):
    """A `Flow` as a widget, whose items can all be replaced at once."""

    def __init__(self, *items: QWidget, gap: int = 4, line_gap: int = 4) -> None:
        super().__init__()
        self._flow = Flow(gap, line_gap)
        self.setLayout(self._flow)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        for item in items:
            self._flow.addWidget(item)

    def set_items(self, items: Iterable[QWidget]) -> None:
        clear(self._flow)
        for item in items:
            self._flow.addWidget(item)
            item.show()
        self._flow.invalidate()

    def show_only(self, shown: Mapping[Any, bool]) -> None:
        for item, visible in shown.items():
            item.setVisible(visible)
