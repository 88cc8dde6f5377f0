"""The moment after the first paint, when there is time to load NumPy and pyqtgraph."""

from PySide6.QtCore import QObject, Signal


class WarmUp(QObject):
    finished = Signal()
    done = False

    def run(self) -> None:
        if not self.done:
            self.done = True
            self.finished.emit()
