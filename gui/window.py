"""The main window: the menus, the welcome page or an open campaign, and notices."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QCloseEvent, QIcon, QKeySequence, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QMenu, QMenuBar, QSizePolicy, QStackedWidget, QWidget

import resources
from core.history.campaign import Campaign
from gui.commands import COMMANDS, Command
from gui.files import Files
from gui.oracle import Oracle
from gui.welcome import Welcome
from gui.widgets.layout import column, discard, row
from gui.widgets.tab_order import tab_stops
from gui.widgets.text import Label, sentence, set_tone
from gui.workspace import Workspace

SIZE = (1366, 768)


class Notice(Label):
    """A message over the top of the window. It asks for no click, and goes at the next change."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(role="notice", wrap=True)
        self.setParent(parent)
        self.setAccessibleName("Notice")
        self.timer = QTimer(self, singleShot=True, interval=12_000)
        self.timer.timeout.connect(self.hide)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()


class Window(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowIcon(QIcon(str(resources.FOLDER / "icon.svg")))
        self.oracle = Oracle(self)
        self.files: Files = Files(self)
        self.workspace: Workspace | None = None
        self._in_play: list[QAction] = []
        ways_in = {
            "Open the sample": ("A party in mid-fight, under every rule set. Try anything on it.", self.files.sample),
            "Start a campaign…": ("One file holds it all, and can be copied or mailed.", self.files.start),
            "Open a campaign…": ("Carry on with a file that you have.", self.files.browse),
            "Import a session file…": ("Make a campaign from an exported or typed TOML log.", self.files.bring_in),
        }
        self._pages = QStackedWidget()
        self._pages.addWidget(Welcome(ways_in, self.files.try_to_open))
        self._top = row(self._menus(), None, gap=10)
        self._top.addStrut(32)
        layout = column(self._top, (self._pages, 1), gap=6)
        layout.setContentsMargins(10, 7, 10, 10)
        self.setLayout(layout)
        self._notice = Notice(self)
        self._notice.hide()
        self.resize(*SIZE)
        self.close_campaign()

    def _menus(self) -> QMenuBar:
        bar = QMenuBar()
        bar.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        menus: dict[str, QMenu] = {}
        for command in COMMANDS:
            if command.menu not in menus:
                menus[command.menu] = bar.addMenu(f"&{command.menu}")
                menus[command.menu].setToolTipsVisible(True)
            action = menus[command.menu].addAction(command.name)
            action.setShortcuts([QKeySequence(keys) for keys in command.keys])
            action.setToolTip(command.help)
            action.triggered.connect(partial(self._run, command))
            if command.in_play:
                self._in_play.append(action)
        return bar

    def _run(self, command: Command, _checked: bool = False) -> None:
        if command.on_window:
            if not self.workspace or self.workspace.may_leave():
                command.on_window(self)
        elif command.in_play and self.workspace:
            command.in_play(self.workspace)

    def show_campaign(self, campaign: Campaign) -> None:
        self.close_campaign()
        self.workspace = space = Workspace(campaign, self.oracle, self.files.export)
        self._pages.addWidget(space)
        self._top.insertWidget(1, space.bar, 1000)
        space.desk.refused.connect(self.notify)
        space.desk.changed.connect(self._changed)
        space.desk.told.connect(self._tell)
        space.desk.prompted.connect(self._notice.hide)
        space.desk.changed.emit()
        self._pages.setCurrentWidget(space)
        space.show_view(0)

    def close_campaign(self) -> None:
        if space := self.workspace:
            space.finish_typing()
            self.workspace = None
            self._pages.removeWidget(space)
            self._top.removeWidget(space.bar)
            discard(space.bar)
            discard(space)
            space.desk.campaign.close()
        self._changed()

    def _changed(self) -> None:
        self._notice.hide()
        self.setWindowTitle(f"{self.workspace.title} – Compline" if self.workspace else "Compline")
        for action in self._in_play:
            action.setEnabled(self.workspace is not None)

    def _tell(self) -> None:
        if self.workspace and (last := self.workspace.desk.campaign.last()):
            self.notify(last.step.text, "plain")

    def notify(self, message: str, tone: str = "") -> None:
        self._notice.setText(sentence(message))
        set_tone(self._notice, tone)
        self._place_notice()
        self._notice.show()
        self._notice.raise_()
        self._notice.timer.start()

    def _place_notice(self) -> None:
        width = 620
        height = self._notice.heightForWidth(width)
        self._notice.setGeometry((self.width() - width) // 2 - 26, 48, width, height)

    def focusNextPrevChild(self, next: bool) -> bool:
        stops = list(tab_stops(self))[:: 1 if next else -1]
        cursor = self.focusWidget()
        if stops:
            place = stops.index(cursor) + 1 if cursor in stops else 0
            stops[place % len(stops)].setFocus(Qt.FocusReason.TabFocusReason)
        return True

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_notice()

    def closeEvent(self, event: QCloseEvent) -> None:
        if event.spontaneous() and self.workspace and not self.workspace.may_leave():
            event.ignore()
            return
        self.close_campaign()
        self.oracle.close()
