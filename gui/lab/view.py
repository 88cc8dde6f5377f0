"""The Rules lab: the campaign's options and tables, and studies that help to choose them."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QWidget

from gui.desk import Desk
from gui.widgets.tabs import Tabs


class LabView(Tabs):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk

    def pages(self) -> Mapping[str, Callable[[], QWidget]]:
        from gui.lab import harm, options, rolls, tables, usage

        pages = {
            "Options": options.RulesPage,
            "Tables": tables.TablesPage,
            "Harm systems": harm.SystemsPage,
            "Token add-ons": harm.AddonsPage,
            "Saves and injuries": rolls.SavePage,
            "Doom formulas": rolls.DoomPage,
            "Usage dice": usage.UsagePage,
        }
        return {name: partial(page, self._desk) for name, page in pages.items()}
