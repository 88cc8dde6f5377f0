"""What just happened, with its working, and the steps before it."""

from itertools import takewhile

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from core.rules.play import Result
from gui.session.context import ViewContext
from gui.widgets.layout import Scroll, column
from gui.widgets.text import Label, set_tone
from gui.widgets.working import Working, results_of

_LINES = 14
_LONGEST = 400
# Milliseconds. Wrapping the old lines again is slow, so the roster and the new result are painted first.
_LATER = 25


class Story(Scroll):
    def __init__(self, context: ViewContext, offer: QWidget) -> None:
        self._working, self._heading = Working(), Label("Earlier", "heading")
        self._lines = [Label(wrap=True) for _ in range(_LINES)]
        super().__init__(column(self._working, offer, column(self._heading, *self._lines, gap=5, margin=(4, 2)), None))
        self._context = context
        self._shown: tuple[Result, ...] = ()
        self._later = QTimer(self, singleShot=True, interval=_LATER)
        self._later.timeout.connect(self._tell_earlier)

    def refresh(self) -> None:
        waiting, last = self._context.runner.waiting, self._context.campaign.last()
        results = waiting.so_far if waiting else results_of(last.step) if last else ()
        if results != self._shown:
            self._shown = results
            self._working.show_results(results)
            self.verticalScrollBar().setValue(0)
        self._working.setVisible(bool(results))
        self._later.start()

    def _tell_earlier(self) -> None:
        if not self.isVisibleTo(self.window()):
            return
        if self._context.runner.waiting:
            # In a long run of rolls, the latest is the one that matters.
            self.ensureVisible(0, self._working.geometry().bottom(), 0, 4)
        fight = self._context.state.fight
        steps = [line.step for line in self._context.campaign.store.latest(_LINES + 1)][
            not self._context.runner.waiting :
        ]
        # A turn that passed with nothing to roll is not worth a line.
        steps = [
            step
            for step in steps
            if step.text != f"{step.label}." or step.action["action"] not in ("next_turn", "end_side")
        ]
        this_round = len(list(takewhile(lambda step: fight and step.round == fight.round, steps)))
        self._heading.setVisible(bool(steps))
        for index, line in enumerate(self._lines):
            line.setVisible(index < len(steps))
            if index < len(steps):
                text = steps[index].text
                line.setText(text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…")
                set_tone(line, "plain" if index < this_round else "muted")

    def showEvent(self, event: QShowEvent) -> None:
        self._later.start()
