"""Asking the table for a roll of real dice."""

from core.refusal import Refusal
from gui import theme
from gui.desk import Attempt, Desk
from gui.widgets.fields import Entry
from gui.widgets.layout import Box, column, row
from gui.widgets.text import Button, Elided, Label, sentence, set_tone


class RollPrompt(Box):
    def __init__(self, desk: Desk) -> None:
        super().__init__(role="card")
        self.setProperty("tone", "gold")
        self._desk = desk
        self._during, self._label = Elided(role="small"), Label(role="name", wrap=True)
        self._label.setAccessibleName("Roll wanted")
        self._help = Label(role="small", wrap=True)
        self.entry = Entry("Roll")
        self.entry.setFixedWidth(theme.px(170))
        self.entry.returnPressed.connect(self._answer)
        line = row(
            self.entry,
            Button("Enter ↵", self._answer, "main"),
            Button(
                "Roll the rest", desk.roll_the_rest, hint="The app rolls all that this action still needs (Ctrl+Enter)"
            ),
            Button("Abandon", desk.abandon, hint="Escape"),
            None,
        )
        self.setLayout(column(self._during, self._label, line, self._help, gap=5, margin=(12, 9)))

    def ask(self, attempt: Attempt) -> None:
        assert attempt.roll
        roll = attempt.roll
        self._during.setText(attempt.label)
        self._during.setVisible(bool(attempt.label))
        self._label.setText(roll.label)
        wanted = "the face" if len(roll.dice) == 1 else "each face" if roll.by_face else "the total or the faces"
        self.entry.clear()
        self.entry.setPlaceholderText(wanted)
        self._help.setText(
            f"Type {wanted}, before modifiers. Enter alone rolls it; Ctrl+Z takes one back; Escape abandons."
        )
        set_tone(self._help, "muted")
        self.entry.setFocus()

    def _answer(self) -> None:
        try:
            self._desk.answer(self.entry.text())
        except Refusal as refusal:
            self._help.setText(sentence(str(refusal)))
            set_tone(self._help, "grave")
            self.entry.selectAll()
