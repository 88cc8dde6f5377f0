"""Choosing which further rules a chart is to show."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from core.systems.registry import CREATURE_TYPES, OWN_RULE, PortableRule, rule_presets
from gui.session.context import ViewContext
from gui.widgets.text import Button, literal, menu_of


class Overlays(Button):
    def __init__(self, context: ViewContext, text: str, changed: Callable[[], object], systems_too: bool) -> None:
        super().__init__(text, role="small")
        self._context, self._changed, self._systems_too = context, changed, systems_too
        self._chosen: set[str] = set()
        menu_of(self, self._fill)

    def _on_offer(self) -> dict[str, PortableRule]:
        book = self._context.state.undated_book
        own = [PortableRule.from_book(name, book) for name in sorted(book.house_rules)]
        return {f"{one.title} (yours)": one for one in own} | {one.title: one for one in rule_presets().values()}

    def _fill(self, menu: QMenu) -> None:
        systems = [kind.TITLE for name, kind in CREATURE_TYPES.items() if name != OWN_RULE and self._systems_too]
        for group in (systems, self._on_offer()):
            for title in group:
                item = menu.addAction(literal(title))
                item.setCheckable(True)
                item.setChecked(title in self._chosen)
                item.triggered.connect(partial(self._flip, title))
            menu.addSeparator()

    def _flip(self, title: str, _on: bool = False) -> None:
        self._chosen ^= {title}
        self._changed()

    def rules(self) -> dict[str, PortableRule]:
        return {title: one for title, one in self._on_offer().items() if title in self._chosen} if self._chosen else {}

    def systems(self) -> tuple[str, ...]:
        return tuple(name for name, kind in CREATURE_TYPES.items() if kind.TITLE in self._chosen)
