"""A bar for long work, which is done in short spells so that the window goes on answering."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar

from core.base.progress import UNKNOWN, Work
from gui.widgets import theme
from gui.widgets.layout import Box, row
from gui.widgets.text import Button, Elided

T = TypeVar("T")
# Seconds. Work that ends within the first spell never shows the bar.
_FIRST_SPELL, _SPELL = 0.04, 0.02


# What it is called, the work, and what to do with its result.
Chore = tuple[str, Work[Any], Callable[[Any], object]]


def _drop(queue: list[Chore]) -> None:
    while queue:
        queue.pop()[1].close()


class Chores(Box):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Work under way")
        self._queue: list[Chore] = []
        self._what, self._bar = Elided(), QProgressBar(textVisible=False, maximum=1000)
        self._bar.setFixedHeight(theme.px(8))
        self.setLayout(row(self._what, (self._bar, 1), Button("Cancel", self.cancel, "small"), gap=10, margin=(4, 0)))
        self._next = QTimer(self, singleShot=True, interval=0)
        self._next.timeout.connect(lambda: self._work_for(_SPELL))
        self.destroyed.connect(partial(_drop, self._queue))
        self.hide()

    @property
    def under_way(self) -> bool:
        return bool(self._queue)

    def add(self, what: str, work: Work[T], then: Callable[[T], object] = lambda _: None) -> None:
        self._queue.append((what, work, then))
        self._work_for(_FIRST_SPELL)

    def cancel(self) -> None:
        _drop(self._queue)
        self.hide()

    def _work_for(self, seconds: float) -> None:
        if not self._queue:
            return
        what, work, then = chore = self._queue.pop(0)  # so that one which raises is not tried again
        until = time.perf_counter() + seconds
        try:
            done = next(work)
            while time.perf_counter() < until:
                done = next(work)
        except StopIteration as finished:
            then(finished.value)
        else:
            self._queue.insert(0, chore)
            self._what.setText(what)
            self._bar.setMaximum(0 if done == UNKNOWN else 1000)
            self._bar.setValue(round(1000 * done))
        finally:
            self.setVisible(self.under_way)
            if self.under_way:
                self._next.start()
