"""Rows, columns, panels and a flow that wraps."""

from collections.abc import Iterable, Mapping
from typing import Any

from PySide6.QtCore import QEvent, QObject, QRect, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QHBoxLayout, QLayout, QScrollArea, QSizePolicy, QVBoxLayout, QWidget
from shiboken6 import isValid

# A widget, a layout, either with its stretch, or None for empty space.
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None


def _fill(layout: QBoxLayout, parts: Iterable[Part], gap: int, margin: int | tuple[int, int]) -> None:
    across, down = margin if isinstance(margin, tuple) else (margin, margin)
    layout.setContentsMargins(across, down, across, down)
    layout.setSpacing(gap)
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch)
        else:
            layout.addWidget(item, stretch)


def row(*parts: Part, gap: int = 6, margin: int | tuple[int, int] = 0) -> QHBoxLayout:
    layout = QHBoxLayout()
    _fill(layout, parts, gap, margin)
    return layout


def column(*parts: Part, gap: int = 6, margin: int | tuple[int, int] = 0) -> QVBoxLayout:
    layout = QVBoxLayout()
    _fill(layout, parts, gap, margin)
    return layout


class Box(QFrame):
    """A layout as a widget, plain or in the role of "panel" or "card"."""

    def __init__(self, layout: QLayout | None = None, role: str = "") -> None:
        super().__init__()
        self.setProperty("role", role)
        if layout:
            self.setLayout(layout)


_discarded: list[list[QObject]] = []


def discard(widget: QWidget) -> None:
    # PySide can crash if an object loses its last Python reference while Qt is deleting it, so hold each until after.
    _discarded[:] = [family for family in _discarded if isValid(family[0])]
    _discarded.append([widget, *widget.findChildren(QObject)])
    widget.hide()
    widget.deleteLater()


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            discard(widget)


class Scroll(QScrollArea):
    def __init__(self, layout: QLayout) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.content = Box(layout, "scrolled")
        self.setWidget(self.content)


class Snug(Scroll):
    """As tall as what it holds, and scrolls only when there is no room for that."""

    def sizeHint(self) -> QSize:
        wanted = self.content.heightForWidth(self.width()) if self.content.hasHeightForWidth() else 0
        return QSize(200, max(wanted, self.content.minimumSizeHint().height()))

    def minimumSizeHint(self) -> QSize:
        return QSize(200, min(self.sizeHint().height(), 70))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().eventFilter(watched, event)


class Flow(QWidget):
    """Small widgets from left to right, on as many lines as they need."""

    def __init__(self, gap: int = 4, line_gap: int = 4) -> None:
        super().__init__()
        self._gap, self._line_gap = gap, line_gap
        self._items: list[QWidget] = []
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(0)

    def set_items(self, items: Iterable[QWidget]) -> None:
        for item in self._items:
            discard(item)
        self._items = list(items)
        for item in self._items:
            item.setParent(self)
            item.show()
        self._arrange()

    def show_only(self, shown: Mapping[Any, bool]) -> None:
        for item, visible in shown.items():
            item.setVisible(visible)
        self._arrange()

    def sizeHint(self) -> QSize:
        return QSize(40, self.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        x = y = bottom = 0
        for item in self._items:
            if item.isHidden():
                continue
            size = item.sizeHint().expandedTo(item.minimumSize()).boundedTo(QSize(self.width(), 1000))
            if x and x + size.width() > self.width():
                x, y = 0, bottom + self._line_gap
            item.setGeometry(QRect(x, y, size.width(), size.height()))
            x, bottom = x + size.width() + self._gap, max(bottom, y + size.height())
        self.setFixedHeight(bottom)


class Wrapping(Flow):
    """A row whose parts come, go and change size, and which takes a second line when it must."""

    def __init__(self, *parts: QWidget) -> None:
        super().__init__(gap=6)
        for part in parts:
            part.setParent(self)
        self._items = list(parts)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Show):
            self._arrange()
        return super().event(event)
