"""The Rules lab: the campaign's options and tables, and studies that help to choose them."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QWidget

from gui.session.context import ViewContext
from gui.systems.registry import SYSTEM_VIEWS
from gui.widgets.tabs import Tabs


class LabView(Tabs):
    def __init__(self, context: ViewContext) -> None:
        super().__init__()
        self._context, self._made_for = context, context.state.systems_in_play
        context.changed.connect(self._follow_game)

    def _follow_game(self) -> None:
        if (shown := self._context.state.systems_in_play) != self._made_for:
            self._made_for = shown
            self.remake()

    def pages(self) -> Mapping[str, Callable[[], QWidget]]:
        from gui.views.lab import options, systems, tables, usage

        state = self._context.state
        pages: dict[str, Callable[[ViewContext], QWidget]] = {"Options": options.RulesPage}
        pages |= {"Tables": tables.TablesPage} if state.tables_in_play else {}
        pages |= {} if state.game else {"Harm systems": systems.SystemsPage}
        pages |= {
            title: page
            for name, view in SYSTEM_VIEWS.items()
            if name in self._made_for or view.ALWAYS_IN_THE_LAB
            for title, page in view.lab_pages().items()
        }
        return {name: partial(page, self._context) for name, page in (pages | {"Usage dice": usage.UsagePage}).items()}
