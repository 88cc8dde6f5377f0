"""Starting Qt, opening the right campaign, and taking a screenshot."""

import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from PySide6.QtCore import (
    QEvent,
    QEventLoop,
    QMessageLogContext,
    QObject,
    Qt,
    QTimer,
    QtMsgType,
    qInstallMessageHandler,
)
from PySide6.QtGui import QFileOpenEvent, QImage
from PySide6.QtWidgets import QApplication

from core.base.files import write_whole
from core.storage.history.campaign import Campaign
from core.storage.preferences import Preferences
from core.storage.recent import last_campaign
from gui.shell import quick_start
from gui.shell.safety.faults import FaultReporter
from gui.shell.window import SIZE, Window
from gui.widgets import theme
from gui.widgets.charts.chart import png

# How long a screenshot waits for simulated odds to sharpen, and for any odds at all.
_PATIENCE = 4
_LONGEST_WAIT = 60


def run(
    campaign: Path | None, demo: Callable[[], Path] | None, screenshot: Path | None, stay: bool, without_a_display: str
) -> None:
    """`demo` gives the path of a scratch copy of the sample."""
    app = _start_qt(without_a_display)
    quick_start.end_soon()
    preferences = Preferences.load()
    theme.apply(app, preferences.theme, preferences.text_size)
    with ExitStack() as stack:
        window = Window(preferences)
        stack.callback(window.shut)
        sample = demo() if demo else None
        if sample or campaign or last_campaign():
            window.odds.give_a_head_start()
        fills_the_screen = not screenshot and _place(window)
        if sample:
            window.show_campaign(Campaign(sample))
        elif campaign and screenshot:
            window.show_campaign(Campaign(campaign))
        elif campaign:
            (window.files.try_to_open if stay else window.files.open)(campaign)
        elif last := last_campaign():
            window.files.try_to_open(last)
        if screenshot:
            _photograph(window, screenshot)
            return
        sys.excepthook = FaultReporter(window.notify, window.turn_down)
        if sys.platform == "darwin":
            app.installEventFilter(FinderListener(window))
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would not notice Ctrl+C, and all is saved
        (window.showMaximized if fills_the_screen else window.show)()
        app.exec()


def _place(window: Window) -> bool:
    """Before its views are made, so that they are made for its size. True if it should fill the screen."""
    room = window.screen().availableSize()
    if window.restoreGeometry(window.preferences.window) or (room.width() > SIZE[0] and room.height() > SIZE[1]):
        return False
    window.resize(room)
    return True


class FinderListener(QObject):
    """macOS tells of a campaign that was double-clicked by an event, and not by an argument."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._window.files.switch_to(Path(event.file()))
        return isinstance(event, QFileOpenEvent)


def _start_qt(without_a_display: str) -> QApplication:
    """Qt aborts when it cannot reach the display. Say why, and leave, before it does."""
    said: list[str] = []

    def listen(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
        if kind != QtMsgType.QtFatalMsg:
            said.append(message)
            return
        cause = next(iter(said), message).strip().splitlines()[0]
        print(f"compline: the display cannot be opened ({cause}). {without_a_display}", file=sys.stderr, flush=True)
        os._exit(2)

    qInstallMessageHandler(listen)
    app = QApplication(["compline"])
    qInstallMessageHandler(None)
    app.setApplicationName("Compline")
    app.setDesktopFileName("compline")
    return app


def _photograph(window: Window, path: Path) -> None:
    window.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    window.setFixedSize(*SIZE)
    window.show()
    window.grab()  # the first paint is what loads the charts
    started, loop, timer = time.monotonic(), QEventLoop(), QTimer(interval=50)

    def check() -> None:
        waited, odds = time.monotonic() - started, window.odds
        drawn = not window.workspace or all(chart.plot or chart.isHidden() for chart in window.workspace.table.charts)
        if (drawn and (odds.settled or (odds.all_answered and waited > _PATIENCE))) or waited > _LONGEST_WAIT:
            QTimer.singleShot(50, loop.quit)

    timer.timeout.connect(check)
    timer.start()
    loop.exec()
    timer.stop()
    picture, before = window.grab(), QImage()
    # A label that has just changed is laid out only at the next turn of the loop, and would be caught clipped.
    while picture.toImage() != before and time.monotonic() < started + _LONGEST_WAIT:
        QTimer.singleShot(30, loop.quit)
        loop.exec()
        picture, before = window.grab(), picture.toImage()
    if picture.width() != SIZE[0]:
        picture = picture.scaled(*SIZE, mode=Qt.TransformationMode.SmoothTransformation)
    write_whole(path, png(picture))
