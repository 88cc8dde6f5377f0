"""The middle of the Table view: the fight, the hit bar, any open form or roll, and what just happened."""

from itertools import takewhile
from textwrap import shorten

from PySide6.QtWidgets import QLineEdit, QSizePolicy

from core.play import Result
from gui.desk import Desk
from gui.forms.form import Form
from gui.forms.peril import PerilForm, PlaceOffer
from gui.table.choice_prompt import ChoicePrompt
from gui.table.downtime import DowntimeBar
from gui.table.fight import FightPanel
from gui.table.hit_bar import HitBar
from gui.table.roll_prompt import RollPrompt
from gui.widgets.layout import Box, Scroll, column, discard
from gui.widgets.text import Label, set_tone
from gui.widgets.working import Working, results_of

_LINES = 14


class Middle(Box):
    def __init__(self, desk: Desk) -> None:
        super().__init__(role="panel")
        self._desk = desk
        self.form: Form | None = None
        self._fight, self._bar, self._prompt = FightPanel(desk), HitBar(desk), RollPrompt(desk)
        self._downtime, self._question = DowntimeBar(desk), ChoicePrompt(desk)
        self._working, self._offer = Working(), PlaceOffer(desk)
        self._shown: tuple[Result, ...] = ()
        self._heading = Label("Earlier", "heading")
        self._lines = [Label(wrap=True) for _ in range(_LINES)]
        earlier = column(self._heading, *self._lines, gap=5, margin=(4, 2))
        self._story = Scroll(column(self._working, self._offer, earlier, None))
        self._story.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self._story.setMinimumHeight(110)
        self._slot = column()
        self._all = column(
            self._downtime,
            self._fight,
            self._bar,
            self._slot,
            self._prompt,
            self._question,
            (self._story, 1),
            gap=7,
            margin=8,
        )
        self.setLayout(self._all)
        desk.changed.connect(self._refresh)
        desk.prompted.connect(self._prompted)
        desk.form_opened.connect(self._open)
        desk.picked.connect(lambda: None if self.form else self.focus())

    def escape(self) -> None:
        if self._desk.waiting:
            self._desk.abandon()
        elif self.form and self.form.may_close():
            self._close()

    def focus(self) -> None:
        """Put the cursor where the GM types next."""
        if self._desk.waiting:
            (self._prompt.entry if self._desk.waiting.roll else self._question).setFocus()
        elif self.form:
            (self.form.first or self.form).setFocus()
        else:
            # Never a button: one Enter too many would press it.
            (self._bar.field() if self._bar.field().isVisibleTo(self) else self).setFocus()
            self._bar.field().selectAll()  # so that an amount left there is typed over, not added to

    def _open(self, form: Form) -> None:
        if self._desk.waiting or (self.form and self.form.holds_work):
            form.deleteLater()
            self._desk.refused.emit(
                f"finish or cancel the {'roll' if self._desk.waiting else 'form'} that is open first."
            )
            return
        self._close()
        self.form = form
        form.closed.connect(self._close)
        self._slot.addWidget(form)
        form.show()
        self._refresh()
        if form.first:
            form.first.setFocus()
            if isinstance(form.first, QLineEdit):
                form.first.selectAll()

    def _close(self) -> None:
        if form := self.form:
            self.form = None
            self._slot.removeWidget(form)
            discard(form)
            self._refresh()
            self.focus()
            if isinstance(form, PerilForm):
                self._offer.take_cursor()

    def _prompted(self) -> None:
        self._refresh()
        if self._desk.waiting and self._desk.waiting.choice:
            self._question.ask(self._desk.waiting.choice)
        elif self._desk.waiting:
            self._prompt.ask(self._desk.waiting)
        else:
            self.focus()

    def _refresh(self) -> None:
        desk = self._desk
        creature, waiting, cursor = desk.creature, desk.waiting, self.window().focusWidget()
        # While a roll is wanted, its form steps aside but keeps what was typed.
        form = None if waiting else self.form
        tall = form is not None and form.tall
        if self.form:
            self.form.setVisible(form is not None)
        self._fight.refresh()
        self._fight.setVisible(not tall)
        self._prompt.setVisible(bool(waiting and waiting.roll))
        self._question.setVisible(bool(waiting and waiting.choice))
        self._downtime.setVisible(not tall and not desk.state.fight)
        self._downtime.refresh()
        self._bar.setVisible(creature is not None and not form and not waiting)
        if creature:
            self._bar.refresh(creature)
        self._story.setVisible(not tall)
        self._all.setStretchFactor(self._slot, int(tall))
        self._offer.refresh()
        self._tell_story()
        if cursor is self or (cursor and self.isAncestorOf(cursor) and not cursor.isVisibleTo(self)):
            self.focus()

    def _tell_story(self) -> None:
        waiting, fight = self._desk.waiting, self._desk.state.fight
        steps = [line.step for line in self._desk.campaign.store.latest(_LINES + 1)]
        results = waiting.so_far if waiting else results_of(steps.pop(0)) if steps else ()
        if results != self._shown:
            self._shown = results
            self._working.show_results(results)
            self._story.verticalScrollBar().setValue(0)
        self._working.setVisible(bool(results))
        # A turn that passed with nothing to roll is not worth a line.
        steps = [step for step in steps if step.text != f"{step.label}." or step.action["action"] != "next_turn"]
        this_round = len(list(takewhile(lambda step: fight and step.round == fight.round, steps)))
        self._heading.setVisible(bool(steps))
        for index, line in enumerate(self._lines):
            line.setVisible(index < len(steps))
            if index < len(steps):
                line.setText(shorten(steps[index].text, 400, placeholder=" …"))
                set_tone(line, "plain" if index < this_round else "muted")
