"""Tab follows the layout, not the order in which widgets happened to be made."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QComboBox, QLayout, QPlainTextEdit, QWidget


def tab_stops(widget: QWidget) -> Iterator[QWidget]:
    if not widget.isVisible() or not widget.isEnabled():
        return
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield widget
    if isinstance(widget, QComboBox | QAbstractItemView | QPlainTextEdit):
        return
    layout = widget.layout()
    for child in _laid_out(layout) if layout else widget.children():
        if isinstance(child, QWidget) and not child.isWindow():
            yield from tab_stops(child)


def _laid_out(layout: QLayout) -> Iterator[QWidget]:
    for item in filter(None, map(layout.itemAt, range(layout.count()))):
        if inner := item.layout():
            yield from _laid_out(inner)
        elif widget := item.widget():
            yield widget
