"""A still picture of a window, with a line of progress, behind which its views are made again."""

from PySide6.QtCore import QRectF, QTimer
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from core.base.progress import Work, finished
from gui.widgets import theme
from gui.widgets.painted import Painted, fill


class Curtain(Painted):
    def __init__(self, window: QWidget) -> None:
        super().__init__()
        self.setParent(window)
        self.setAccessibleName("Changing the look")
        self._work: Work[None] | None = None
        self._picture, self._done = QPixmap(), 0.0
        self._next = QTimer(self, singleShot=True, interval=1)  # Qt deletes the old views meanwhile
        self._next.timeout.connect(self._step)
        self.hide()

    def begin(self, work: Work[None]) -> None:
        self._work, self._picture = work, self.window().grab()
        self.setGeometry(self.window().rect())
        self.show()
        self.raise_()
        self._step()

    def finish(self) -> None:
        """For whatever cannot wait."""
        if work := self._work:
            self._work = None
            self.hide()
            finished(work)

    def _step(self) -> None:
        work, self._work = self._work, None  # so that it cannot be finished from within itself
        done = None
        try:
            done = next(work, None) if work else None
        finally:
            self.setVisible(done is not None)
        if done is not None:
            self._work, self._done = work, done
            self.update()
            self._next.start()

    def paint(self, painter: QPainter) -> None:
        painter.drawPixmap(0, 0, self._picture)
        fill(painter, QRectF(0, 0, self.width() * max(0.1, self._done), 3), theme.GOLD, 0)
