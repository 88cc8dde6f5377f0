"""Asking the table for a roll of real dice."""

from core.base.refusal import Refusal
from gui.session.context import ViewContext
from gui.session.runner import PendingAction
from gui.widgets import theme
from gui.widgets.fields import TextField
from gui.widgets.keys import native
from gui.widgets.layout import Box, column, row
from gui.widgets.text import Button, Elided, Label, sentence, set_tone


class RollPrompt(Box):
    def __init__(self, context: ViewContext) -> None:
        super().__init__(role="card")
        self.setProperty("tone", "gold")
        self._context = context
        self._during, self._label = Elided(role="small"), Label(role="name", wrap=True)
        self._label.setAccessibleName("Roll wanted")
        self._who = Label(role="name", tone="gold")
        self._who.setAccessibleName("Who rolls")
        self._help = Label(role="small", wrap=True)
        self.entry = TextField("Roll")
        self.entry.setFixedWidth(theme.px(170))
        self.entry.returnPressed.connect(self._answer)
        line = row(
            self.entry,
            Button("Enter ↵", self._answer, "main"),
            Button(
                "Roll the rest",
                context.runner.roll_the_rest,
                hint=f"The app rolls all that this action still needs ({native('Ctrl+Return')})",
            ),
            Button("Abandon", context.runner.abandon, hint="Escape"),
            None,
        )
        self.setLayout(
            column(row(self._who, (self._during, 1), gap=10), self._label, line, self._help, gap=5, margin=(12, 9))
        )

    def ask(self, attempt: PendingAction) -> None:
        assert attempt.roll
        roll = attempt.roll
        self._who.setText(f"{roll.who or ('The party' if roll.side == 'party' else 'The GM')} rolls")
        self._during.setText(attempt.label)
        self._label.setText(roll.label)
        wanted = "the face" if len(roll.dice) == 1 else "each face" if roll.by_face else "the total or the faces"
        self.entry.clear()
        self.entry.setPlaceholderText(wanted)
        own = ", or 9+2 for a bonus of your own" * roll.adjustable
        keys = f"Enter alone rolls it; {native('Ctrl+Z')} takes one back; Escape abandons."
        self._help.setText(f"Type {wanted}, before modifiers{own}. {keys}")
        set_tone(self._help, "muted")
        self.entry.setFocus()

    def _answer(self) -> None:
        try:
            self._context.runner.answer(self.entry.text())
        except Refusal as refusal:
            self._help.setText(sentence(str(refusal)))
            set_tone(self._help, "grave")
            self.entry.selectAll()
