"""The main window: the menus, the welcome page or an open campaign, and notices."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import (
    QAction,
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QIcon,
    QKeyEvent,
    QMouseEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QMenuBar, QSizePolicy, QStackedWidget, QWidget

import resources
from core.base.progress import Work, finished
from core.base.refusal import Refusal
from core.campaign.commands.verbs import VERBS
from core.storage.history.campaign import Campaign
from core.storage.preferences import TEXT_SIZES, Preferences
from core.storage.recent import SUFFIX
from gui.session.menu_items import MenuItem, MenuItems
from gui.session.odds_client import OddsClient
from gui.shell.files import FileCommands
from gui.shell.host import Host
from gui.shell.menus import COMMANDS, MenuCommand
from gui.shell.safety.file_guard import FileGuard
from gui.shell.safety.rescue import RescueBar
from gui.shell.trouble import Troubleshooter
from gui.shell.welcome import Welcome
from gui.shell.workspace import Workspace
from gui.widgets import theme
from gui.widgets.chores import Chores
from gui.widgets.curtain import Curtain
from gui.widgets.keys import native, sequence
from gui.widgets.layout import column, discard, row
from gui.widgets.tab_order import tab_stops
from gui.widgets.tabs import MadeWhenShown
from gui.widgets.text import Label, add_item, sentence, set_tone

if TYPE_CHECKING:
    from gui.shell.manual import Manual

SIZE = (1366, 768)


class Notice(Label):
    """A message in a corner of the window. It asks for no click, and goes at the next change."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(role="notice", wrap=True)
        self.setParent(parent)
        self.setAccessibleName("Notice")
        self.timer = QTimer(self, singleShot=True, interval=12_000)
        self.timer.timeout.connect(self.hide)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()


class Window(Host):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        self.setWindowIcon(QIcon(str(resources.FOLDER / "icon.svg")))
        self.odds = OddsClient(self)
        self.files = FileCommands(self)
        self.workspace = None
        self.manual: Manual | None = None
        self.file_guard, self.rescue = FileGuard(self), RescueBar()
        self._trouble, self.chores = Troubleshooter(self, self.files), Chores()
        self._must_close = False
        self._restyling = Curtain(self)
        self.file_guard.warned.connect(self.notify)
        self._actions: list[tuple[MenuCommand, QAction]] = []
        self._menu = MenuItems()
        self._pages = QStackedWidget()
        self._make_welcome()
        self._top = row(self._menus(), None, gap=10)
        self._top.addStrut(32)
        layout = column(self._top, self.rescue, (self._pages, 1), self.chores, gap=6)
        layout.setContentsMargins(10, 7, 10, 10)
        self.setLayout(layout)
        self._notice = Notice(self)
        self._notice.hide()
        self.setAcceptDrops(True)
        self.resize(*SIZE)
        self.close_campaign()

    def _make_welcome(self) -> None:
        ways_in = {
            "Start a campaign…": ("Choose your game, and have a party in a minute.", self.files.start),
            "Open the sample": ("A party in mid-fight, under every rule set. Try anything on it.", self.files.sample),
            "Open a campaign…": ("Carry on with a file that you have.", self.files.browse),
            "Import a session file…": ("Make a campaign from an exported or typed TOML log.", self.files.bring_in),
            "Restore a backup…": ("One is made when you open a campaign, and when you close it.", self.files.restore),
            "Read the manual": ("A first evening, with pictures.", lambda: self.show_manual("first-evening.md")),
        }
        if old := self._pages.widget(0):
            self._pages.removeWidget(old)
            discard(old)
        self._pages.addWidget(MadeWhenShown(lambda: Welcome(ways_in, self.files.try_to_open)))

    def _menus(self) -> QMenuBar:
        bar = QMenuBar()
        bar.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        menus = {title: bar.addMenu(f"&{title}") for title in dict.fromkeys(command.menu for command in COMMANDS)}
        for command in COMMANDS:
            menus[command.menu].setToolTipsVisible(True)
            action = menus[command.menu].addAction(command.name)
            action.setShortcuts(list(map(sequence, command.keys)))
            if command.name != "Quit":  # a Mac would move an item to its own menu by the look of its name
                action.setMenuRole(QAction.MenuRole.NoRole)
            action.setToolTip(command.help)
            if any(keys.startswith("Ctrl") for keys in command.keys):
                action.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)  # from the player screen too
            action.triggered.connect(partial(self._run, command))
            self._actions.append((command, action))
            keys = native(command.keys[0]) if command.keys else ""
            self._menu.items.append(
                MenuItem(command.name, command.help, command.word, keys, partial(self._run, command))
            )
        self._typed = menus["Play"].addMenu("In the command bar")
        for verb in VERBS.values():
            add_item(self._typed, f"{verb.help}: {verb.word} {verb.takes}", partial(self._begin_verb, verb.word))
        return bar

    def _begin_verb(self, word: str) -> None:
        if self.workspace:
            self.workspace.type_in(f"{word} ")

    def _run(self, command: MenuCommand, _checked: bool = False) -> None:
        self._restyling.finish()
        space = self.workspace
        if command.leaves and not self.may_leave():
            return
        if command.on_window:
            command.on_window(self)
        elif command.on_files:
            command.on_files(self.files)
        elif command.in_play and space and command.when(space.context.state):
            command.in_play(space)
        else:
            self.notify(f"{command.name.rstrip('…')} does not apply just now.")

    def restyle(self, flip: bool = False, sizes: int = 0) -> None:
        self._restyling.finish()
        liked, space = self.preferences, self.workspace
        if space and space.context.runner.waiting:
            self.notify("finish the roll first.")
            return
        if flip:
            liked.theme = "light" if liked.theme == "dark" else "dark"
        if sizes:
            place = max(0, min(len(TEXT_SIZES) - 1, TEXT_SIZES.index(liked.text_size) + sizes))
            liked.text_size = TEXT_SIZES[place]
        liked.keep()
        app = cast(QApplication, QApplication.instance())
        self._restyling.begin(self._new_views(lambda: theme.apply(app, liked.theme, liked.text_size)))

    def with_new_views(self, meanwhile: Callable[[], object]) -> None:
        finished(self._new_views(meanwhile))

    def _new_views(self, meanwhile: Callable[[], object]) -> Work[None]:
        """Views hold no game state, so a new look or a new bestiary is simply new views."""
        old = self.workspace
        campaign, place = (old.context.campaign, old.place()) if old else (None, None)
        self._drop_workspace()
        yield 0
        try:
            meanwhile()
        finally:
            self._make_welcome()
            yield 0.3
            if campaign and place:
                (yield from self._making_workspace(campaign)).carry_on_from(place)

    def show_manual(self, link: str) -> None:
        from gui.shell.manual import Manual

        self.manual = self.manual or Manual(self)
        self.manual.show()
        self.manual.turn_to(link)
        self.manual.activateWindow()

    def turn_down(self, refusal: Refusal) -> None:
        if self.workspace:
            self.workspace.context.writer.turn_down(refusal)
        else:
            self.notify(str(refusal))

    def show_campaign(self, campaign: Campaign) -> Workspace:
        self.close_campaign()
        return finished(self._making_workspace(campaign))

    def _making_workspace(self, campaign: Campaign) -> Work[Workspace]:
        space = Workspace(campaign, self.odds, self.preferences, self._menu, self.files.export, self._pages)
        space.hide()
        yield 0.6
        space.context.changed.emit()
        yield 0.8
        self.workspace = space
        self._pages.addWidget(space)
        self._top.insertWidget(1, space.bar, 1000)
        space.context.shell.refused.connect(self.notify)
        space.context.changed.connect(self._changed)
        space.context.shell.save_asked.connect(self.files.save)
        space.context.shell.open_asked.connect(self.files.choose_several)
        space.context.writer.stalled.connect(self._trouble.stalled)
        space.context.shell.told.connect(self._tell)
        space.context.runner.prompted.connect(self._notice.hide)
        self._changed()
        self._pages.setCurrentWidget(space)
        space.show_view(0)
        return space

    def _drop_workspace(self) -> None:
        if space := self.workspace:
            space.context.runner.abandon()
            space.finish_typing()
            if space.players:
                space.players.close()
            space.context.prep.close_bestiary()
            self.workspace = None
            self._pages.removeWidget(space)
            self._top.removeWidget(space.bar)
            discard(space.bar)
            discard(space)

    def close_campaign(self) -> None:
        self._restyling.finish()
        space = self.workspace
        self.chores.cancel()
        self._drop_workspace()
        if space:
            self.file_guard.release()
            self.rescue.hide()
            space.context.campaign.close()
        self._changed()

    def _changed(self) -> None:
        self._notice.hide()
        self.setWindowTitle(f"{self.workspace.title} – Compline" if self.workspace else "Compline")
        space = self.workspace
        self._typed.setEnabled(space is not None)
        for command, action in self._actions:
            action.setEnabled(
                bool(command.on_window or command.on_files or (space and command.when(space.context.state)))
            )

    def _tell(self) -> None:
        if self.workspace and (last := self.workspace.context.campaign.last()):
            self.notify(last.step.text, "plain")

    def notify(self, message: str, tone: str = "") -> None:
        self._notice.setText(sentence(message))
        set_tone(self._notice, tone)
        self._place_notice()
        self._notice.show()
        self._notice.raise_()
        self._notice.timer.start()

    def _place_notice(self) -> None:
        """At the bottom right, where it covers no tab and no field."""
        width = max(250, self.width() * 27 // 100)
        height = self._notice.heightForWidth(width)
        self._notice.setGeometry(self.width() - width - 14, self.height() - height - 14, width, height)

    def focusNextPrevChild(self, next: bool) -> bool:
        stops = list(tab_stops(self))[:: 1 if next else -1]
        cursor = self.focusWidget()
        if stops:
            place = stops.index(cursor) + 1 if cursor in stops else 0
            stops[place % len(stops)].setFocus(Qt.FocusReason.TabFocusReason)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._restyling.finish()
        if self.workspace and (event.text().isdecimal() or event.text() == "+"):
            self.workspace.table.middle.take_digit(event.text())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        space = self.workspace
        if paths and (paths[0].suffix == SUFFIX or not space):
            self.files.switch_to(paths[0])
        elif space:
            space.setCurrentWidget(space.prep)
            space.prep.take_files(paths) if paths else space.prep.take_text(event.mimeData().text())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_notice()

    def may_leave(self) -> bool:
        self._restyling.finish()
        if not self.workspace:
            return True
        if self.chores.under_way:
            self.notify("wait for the work in the bar at the bottom, or cancel it.")
            return False
        return self.workspace.may_leave() and not self.file_guard.look_again()

    def shut(self) -> None:
        """Close, whatever is half done."""
        self._must_close = True
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._must_close and not self.may_leave():
            event.ignore()
            return
        self.close_campaign()
        self.odds.close()
        if self.manual:
            self.manual.close()
        if self.isVisible() and not self.testAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen):
            self.preferences.window = bytes(self.saveGeometry().data())
            self.preferences.keep()
