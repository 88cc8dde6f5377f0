"""A long question: its progress, and a way to cancel it."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QProgressBar

from core.analysis.worker import Question
from gui.session.context import ViewContext
from gui.session.odds_client import OddsRequest
from gui.widgets import theme
from gui.widgets.layout import Box, row
from gui.widgets.text import Button, Elided


class Progress(Box):
    # There is a new question, or a new answer to it.
    moved = Signal()

    def __init__(self, context: ViewContext, name: str) -> None:
        super().__init__()
        self._context, self._name = context, name
        self.asked: OddsRequest | None = None
        self._question: Question | None = None
        self._seen: object = None
        self._stopped = False
        self._bar, self.note = QProgressBar(), Elided(role="small")
        self._bar.setAccessibleName(f"Progress of the {name}")
        self._bar.setTextVisible(False)
        self._bar.setFixedSize(theme.px(80), 6)
        self._button = Button("", self._toggle, "small")
        self._button.setAccessibleName(f"Cancel or resume the {name}")
        self.setMinimumHeight(theme.px(22))
        self.setLayout(row(self.note, self._bar, self._button))
        context.odds.answered.connect(self._answered)

    def ask(self, question: Question | None) -> None:
        if question != self._question or not self.asked:
            self._question = question
            self._send(stopped=False)

    def _send(self, stopped: bool) -> None:
        self._stopped, self._seen = stopped, None
        asked = self._context.odds.ask(self._name, [self._question] if self._question and not stopped else [])
        self.asked = self.asked if stopped else next(iter(asked), None)
        self._answered()

    def _toggle(self) -> None:
        self._send(not self._stopped)

    def _answered(self) -> None:
        asked = self.asked
        if (seen := asked and (asked.answer, asked.problem, asked.final)) != self._seen or not asked:
            self._seen, going = seen, bool(asked and not asked.final)
            self._bar.setVisible(going and not self._stopped)
            self._button.setVisible(going)
            self._button.say("Run again" if self._stopped else "Cancel")
            self.moved.emit()

    def show_share(self, share: float) -> None:
        self._bar.setValue(round(100 * share))

    def hideEvent(self, event: QHideEvent) -> None:
        """Nobody is looking, so the worker is free for the table."""
        if not event.spontaneous():
            self.asked = None
            self._context.odds.ask(self._name, [])
