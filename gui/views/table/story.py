"""What just happened, with its working, and the steps before it."""

from collections.abc import Sequence
from itertools import takewhile

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.campaign.player_view import WOUND_REMEMBERED, last_wound
from core.rules.play import Result
from core.storage.history.step import Step
from gui.session.context import ViewContext
from gui.views.table.death_cards import DeathCards
from gui.widgets import theme
from gui.widgets.layout import Box, Scroll, column
from gui.widgets.text import Label, set_tone
from gui.widgets.working import Working, results_of

_LINES = 14
_LONGEST = 400
# Milliseconds. Wrapping the old lines again is slow, so the roster and the new result are painted first.
_LATER = 25


class Story(Box):
    def __init__(self, context: ViewContext, offer: QWidget) -> None:
        self._working, self._heading = Working(), Label("Earlier", "heading")
        self._lines = [Label(wrap=True) for _ in range(_LINES)]
        self._deaths, self._wound = DeathCards(context), Label(role="aloud", wrap=True)
        self._wound.setProperty("small", True)
        self._wound.setAccessibleName("The last wound")
        self._wound.hide()
        earlier = column(self._heading, *self._lines, gap=5, margin=(4, 2))
        self._scroll = Scroll(column(self._deaths, self._working, offer, earlier, None))
        self._scroll.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        super().__init__(column((self._scroll, 1), self._wound, gap=3))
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
            self._scroll.verticalScrollBar().setValue(0)
        self._working.setVisible(bool(results))
        self._deaths.refresh()
        self.setMinimumHeight(max(theme.px(58), self._deaths.height_of_one(self.width())))
        self._later.start()

    def _tell_earlier(self) -> None:
        if not self.isVisibleTo(self.window()):
            return
        if self._context.runner.waiting:
            # In a long run of rolls, the latest is the one that matters.
            self._scroll.ensureVisible(0, self._working.geometry().bottom(), 0, 4)
        fight = self._context.state.fight
        recent = [line.step for line in self._context.campaign.store.latest(WOUND_REMEMBERED)]
        self._pin_wound(recent)
        steps = recent[not self._context.runner.waiting :]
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

    def _pin_wound(self, recent: Sequence[Step]) -> None:
        """Its words stay at the foot, unless they can already be read above."""
        victim, words = last_wound(self._context.state, recent, hidden_too=True) or (None, "")
        above = [one for one in self._working.findChildren(Label) if one.text() == words and one.isVisibleTo(self)]
        in_sight = any(one.mapTo(self, one.rect().bottomLeft()).y() <= self.height() for one in above)
        self._wound.setText(f"{victim.name}: {words[:_LONGEST]}" if victim else "")
        on_a_card = victim and victim.dead and not self._deaths.isHidden()
        self._wound.setVisible(bool(victim) and not in_sight and not on_a_card)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._later.start()

    def showEvent(self, event: QShowEvent) -> None:
        self._later.start()
