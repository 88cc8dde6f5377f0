"""A brief movement. It only changes what is painted, so nothing ever waits for it."""

from PySide6.QtCore import QEasingCurve, QVariantAnimation
from PySide6.QtWidgets import QWidget


class Motion(QVariantAnimation):
    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self._widget = widget
        self.setDuration(240)
        self.setStartValue(0.0)
        self.setEndValue(1.0)
        self.setEasingCurve(QEasingCurve.Type.OutCubic)
        self.valueChanged.connect(self._repaint)

    @property
    def progress(self) -> float:
        return float(self.currentValue()) if self.state() == self.State.Running else 1.0

    def play(self) -> None:
        self.stop()
        if self._widget.isVisible():
            self.start()

    def _repaint(self) -> None:
        self._widget.update()
