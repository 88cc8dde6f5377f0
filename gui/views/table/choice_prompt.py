"""Putting a rule's offer or warning to the table, with the odds of each answer."""

from PySide6.QtGui import QHideEvent

from core.rules.play import Choice
from gui.components.prices import PriceInWords
from gui.session.context import ViewContext
from gui.session.runner import PendingAction
from gui.widgets.layout import Box, column, row
from gui.widgets.text import Button, Label, set_tone


class ChoicePrompt(Box):
    def __init__(self, context: ViewContext) -> None:
        super().__init__(role="card")
        self._context = context
        self._question = Label(role="name", wrap=True)
        self._question.setAccessibleName("Question")
        self._yes, self._no = (
            Button("", lambda: context.runner.choose(True)),
            Button("", lambda: context.runner.choose(False), "main"),
        )
        self._abandon = Button("Abandon", context.runner.abandon, hint="Escape")
        self._prices = {
            answer: PriceInWords(context, f"answer {answer}", severities=True, alone=True) for answer in (True, False)
        }
        lines = (
            row(self._yes, (self._prices[True], 1000), None, gap=10),
            row(self._no, (self._prices[False], 1000), None, self._abandon, gap=10),
        )
        self.setLayout(column(self._question, *lines, margin=(12, 9)))

    def hideEvent(self, event: QHideEvent) -> None:
        if not self._context.runner.waiting:
            for price in self._prices.values():
                price.price(None)

    def ask(self, choice: Choice, attempt: PendingAction) -> None:
        self._question.setText(choice.question)
        self._yes.say(choice.yes)
        self._no.say(choice.no or "")
        self._no.setVisible(choice.no is not None)
        set_tone(self, "gold" if choice.no else "grave")
        for answer, price in self._prices.items():
            state, move = attempt.if_answered(choice.key, answer, self._context.state)
            target = state.by_id(choice.who)
            price.weigh(move if target and (answer or choice.no) else None, target, state)
        # Enter gives the answer that spends nothing and kills nobody.
        self.setFocusProxy(self._no if choice.no else self._abandon)
        self.setFocus()
