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
    children = [child for child in widget.children() if isinstance(child, QWidget) and not child.isWindow()]
    layout = widget.layout()
    for child in _laid_out(layout, children) if layout else children:
        yield from tab_stops(child)


def _laid_out(layout: QLayout, widgets: list[QWidget]) -> Iterator[QWidget]:
    # Not by itemAt: PySide keeps its wrapper for an item that Qt has deleted, and later crashes on that address.
    parts: list[QWidget | QLayout] = [*widgets, *(one for one in layout.children() if isinstance(one, QLayout))]
    places = {layout.indexOf(part): part for part in parts}
    for place in sorted(places.keys() - {-1}):
        part = places[place]
        yield from _laid_out(part, widgets) if isinstance(part, QLayout) else [part]
