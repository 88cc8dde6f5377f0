"""What the menus and the file commands need of the main window, which owns them."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from core.storage.history.campaign import Campaign
from gui.shell.safety.file_guard import FileGuard
from gui.shell.safety.rescue import RescueBar
from gui.shell.workspace import Workspace
from gui.widgets.chores import Chores


class Host(QWidget):
    workspace: Workspace | None
    file_guard: FileGuard
    rescue: RescueBar
    chores: Chores

    def may_leave(self) -> bool:
        raise NotImplementedError

    def notify(self, message: str, tone: str = "") -> None:
        raise NotImplementedError

    def show_campaign(self, campaign: Campaign) -> Workspace:
        raise NotImplementedError

    def close_campaign(self) -> None:
        raise NotImplementedError

    def with_new_views(self, meanwhile: Callable[[], object]) -> None:
        raise NotImplementedError

    def restyle(self, flip: bool = False, sizes: int = 0) -> None:
        raise NotImplementedError

    def show_manual(self, link: str) -> None:
        raise NotImplementedError
