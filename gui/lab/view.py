"""The Rules lab: the campaign's options, and studies that help to choose them."""

from functools import partial

from gui.desk import Desk
from gui.lab.harm import AddonsPage, SystemsPage
from gui.lab.options import RulesPage
from gui.lab.rolls import DoomPage, SavePage
from gui.lab.tables import TablesPage
from gui.lab.usage import UsagePage
from gui.widgets.tabs import Tabs

_PAGES = {
    "Options": RulesPage,
    "Tables": TablesPage,
    "Harm systems": SystemsPage,
    "Token add-ons": AddonsPage,
    "Saves and injuries": SavePage,
    "Doom formulas": DoomPage,
    "Usage dice": UsagePage,
}


class LabView(Tabs):
    def __init__(self, desk: Desk) -> None:
        super().__init__({name: partial(page, desk) for name, page in _PAGES.items()})
