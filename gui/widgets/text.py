"""Labels and buttons. Whatever a GM typed is shown as text, never as markup."""

import html
from collections.abc import Callable

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QMenu, QPushButton, QSizePolicy, QToolTip, QWidget

from core.base.words import capital


def tip(text: str) -> str:
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def literal(text: str) -> str:
    """For buttons and menus, where & would mark a shortcut."""
    return " ".join(text.split()).replace("&", "&&")


def set_tone(widget: QWidget, tone: str) -> None:
    if widget.property("tone") != tone:
        widget.setProperty("tone", tone)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


class Label(QLabel):
    def __init__(self, text: str = "", role: str = "", tone: str = "", wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setProperty("tone", tone)
        self.setWordWrap(wrap)
        self.setText(text)

    def minimumSizeHint(self) -> QSize:
        # One very long word must not widen the window.
        hint = super().minimumSizeHint()
        return QSize(min(hint.width(), 80), hint.height()) if self.wordWrap() else hint


class Elided(Label):
    """One line that gives way when there is no room, and then shows the rest in a tooltip."""

    def setText(self, text: str) -> None:
        super().setText(" ".join(text.split()))

    def minimumSizeHint(self) -> QSize:
        return QSize(min(24, super().sizeHint().width()), super().sizeHint().height())

    def sizeHint(self) -> QSize:
        return QSize(min(super().sizeHint().width() + 2, 420), super().sizeHint().height())

    def _shown(self) -> str:
        # The end of a name is the number that tells Goblin 1 from Goblin 2.
        mode = Qt.TextElideMode.ElideMiddle if self.property("role") == "name" else Qt.TextElideMode.ElideRight
        return self.fontMetrics().elidedText(self.text(), mode, self.width())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(self.palette().color(self.foregroundRole()))
            painter.drawText(self.rect(), self.alignment(), self._shown())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and not self.toolTip() and self._shown() != self.text():
            QToolTip.showText(event.globalPos(), tip(self.text()), self)
            return True
        return super().event(event)


class WholeOrNothing(Elided):
    """For figures, which would mislead if they were cut short."""

    def _shown(self) -> str:
        return self.text() if super()._shown() == self.text() else "…"


class Button(QPushButton):
    def __init__(self, text: str, press: Callable[[], object] | None = None, role: str = "", hint: str = "") -> None:
        super().__init__(literal(text))
        self.setProperty("role", role)
        self.setToolTip(tip(hint))
        self.setAutoDefault(True)  # so that Enter presses it
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the cursor where the GM types
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        if press:
            self.clicked.connect(lambda: press())

    def say(self, text: str, widest: int = 10_000) -> None:
        self.ensurePolished()
        self.setText(literal(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, widest)))


class FittedButton(Button):
    """Its width does not follow its words. It shows as much after `always` as there is room for."""

    def __init__(self, press: Callable[[], object], always: str) -> None:
        super().__init__(always, press)
        self._always, self._more = always, ""
        self.ensurePolished()
        self.setMinimumWidth(self.sizeHint().width())
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def add(self, more: str) -> None:
        self._more = more
        roomy = self.width() > self.minimumWidth() + 50
        self.say(self._always + more * roomy, self.width() - 20 if roomy else 10_000)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.add(self._more)


class Toggle(Button):
    def __init__(self, text: str, press: Callable[[], object] | None, hint: str = "") -> None:
        super().__init__(text, press, "small", hint)
        self.setCheckable(True)


class Chip(Button):
    def __init__(self, text: str, tone: str, press: Callable[[], object] | None = None, hint: str = "") -> None:
        super().__init__("", press, "chip", hint or text)
        self.setProperty("tone", tone)
        self.say(text, 230)
        if not press:
            self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)


def add_item(menu: QMenu, text: str, press: Callable[[], object], enabled: bool = True) -> None:
    item = menu.addAction(literal(text))
    item.setEnabled(enabled)
    item.triggered.connect(lambda: press())


def menu_of(button: QPushButton, fill: Callable[[QMenu], None]) -> None:
    """Give a button a menu that is filled afresh each time that it opens."""
    menu = QMenu(button)
    menu.aboutToShow.connect(menu.clear)
    menu.aboutToShow.connect(lambda: fill(menu))
    button.setMenu(menu)


def sentence(message: str) -> str:
    """A refusal as the window shows it. A path keeps its case."""
    return message if "/" in message.split(" ")[0] or "." in message.split(" ")[0] else capital(message)


def risk_tone(chance: float) -> str:
    return "grave" if chance >= 0.25 else "hurt" if chance >= 0.1 else "muted"
