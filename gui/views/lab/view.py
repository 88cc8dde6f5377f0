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
        self._context = context

    def pages(self) -> Mapping[str, Callable[[], QWidget]]:
        from gui.views.lab import options, systems, tables, usage

        pages: dict[str, Callable[[ViewContext], QWidget]] = {
            "Options": options.RulesPage,
            "Tables": tables.TablesPage,
            "Harm systems": systems.SystemsPage,
            **{title: page for view in SYSTEM_VIEWS.values() for title, page in view.lab_pages().items()},
            "Usage dice": usage.UsagePage,
        }
        return {name: partial(page, self._context) for name, page in pages.items()}
