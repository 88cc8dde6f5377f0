"""Putting a rule's offer or warning to the table."""

from core.play import Choice
from gui.desk import Desk
from gui.widgets.layout import Box, column, row
from gui.widgets.text import Button, Label, set_tone


class ChoicePrompt(Box):
    def __init__(self, desk: Desk) -> None:
        super().__init__(role="card")
        self._question = Label(role="name", wrap=True)
        self._question.setAccessibleName("Question")
        self._yes, self._no = Button("", lambda: desk.choose(True)), Button("", lambda: desk.choose(False), "main")
        self._abandon = Button("Abandon", desk.abandon, hint="Escape")
        self.setLayout(column(self._question, row(self._yes, self._no, self._abandon, None), margin=(12, 9)))

    def ask(self, choice: Choice) -> None:
        self._question.setText(choice.question)
        self._yes.say(choice.yes)
        self._no.say(choice.no or "")
        self._no.setVisible(choice.no is not None)
        set_tone(self, "gold" if choice.no else "grave")
        # Enter gives the answer that spends nothing and kills nobody.
        self.setFocusProxy(self._no if choice.no else self._abandon)
        self.setFocus()
