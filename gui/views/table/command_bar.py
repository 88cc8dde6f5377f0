"""The command bar: type a line, see what it will do, press Enter."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent

from core.analysis.forecast.choices import priced_for
from core.base.matching import fits
from core.base.refusal import unless_refused
from core.base.words import fold
from core.campaign.actions.many import Blast, Volley
from core.campaign.actions.powers import UsePower
from core.campaign.actions.wounds import Damage, MakeAttack
from core.campaign.commands.reading import LONGEST, ParsedCommand, completions, read_command
from core.campaign.commands.verbs import VERBS
from core.combat.action import OnCreature
from gui.components.prices import BlastOdds, PriceInWords
from gui.session.context import ViewContext
from gui.session.menu_items import MenuItem
from gui.widgets.fields import TextField
from gui.widgets.flow import FlowBox
from gui.widgets.keys import native
from gui.widgets.layout import Box, column, row
from gui.widgets.text import Chip, Label, sentence, set_tone

_SHOWN = 6
_REMEMBERED = 100


class CommandField(TextField):
    stepped = Signal(int)

    def __init__(self, complete: Callable[[], bool]) -> None:
        super().__init__(
            "Command", example=f"{native('Ctrl+K')}, then NAME -1d8, NAME +4, NAME > NAME… F1 lists them all"
        )
        self._complete = complete
        self.setMaxLength(LONGEST + 1)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            if event.key() == Qt.Key.Key_Tab and self._complete():
                return True
            if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
                self.stepped.emit(1 if event.key() == Qt.Key.Key_Down else -1)
                return True
        return super().event(event)


class CommandBar(Box):
    # A command has been given here, so this is where the cursor should come back to.
    used = Signal()

    def __init__(self, context: ViewContext) -> None:
        super().__init__()
        self._context, self._menu_items = context, context.menu.items
        self._reading = ParsedCommand("")
        self._menu_command: MenuItem | None = None
        # Completions, or the choices for an ambiguous name: each a label and a whole line.
        self._options: list[tuple[str, str]] = []
        self._lit = 0
        self._recalled = 0
        self.line = CommandField(self._complete)
        self._preview, self._chips = Label(wrap=True), FlowBox()
        self._preview.setAccessibleName("Preview")
        self._price, self._blast = PriceInWords(context, "command"), BlastOdds(context, "typed blast")
        self._hints = Box(column(self._chips, self._preview, self._price, self._blast, gap=4, margin=(4, 0)))
        self._hints.hide()
        self.setLayout(column(self._hints, row(Label("›", "name", "gold"), self.line, margin=(4, 0)), gap=4))
        self.line.textChanged.connect(self._read)
        self.line.textEdited.connect(self._stop_recalling)
        self.line.stepped.connect(self._step)
        self.line.returnPressed.connect(self.enter)
        context.changed.connect(self._read)

    def begin(self, text: str = "") -> None:
        self.line.setFocus()
        if text:
            self.line.setText(text)
        else:
            self.line.selectAll()

    def _read(self) -> None:
        text, state = self.line.text(), self._context.state
        self._hints.setVisible(bool(text.strip()))
        self._reading, self._options, self._lit = ParsedCommand(""), [], 0
        self._menu_command = next((one for one in self._menu_items if one.word and one.word == fold(text)), None)
        if not text.strip():
            self._reprice()
            return
        if fold(text).startswith("add ") and (bestiary := unless_refused(self._context.prep.bestiary)):
            # The campaign's own foes come first: "add gob" is another of these goblins, and not a question.
            name = " ".join(word for word in text.split()[1:] if not word[0].isdigit() and fold(word) != "hidden")
            everything = state.but(known_foes=bestiary.known_foes(name) | state.all_known_foes)
            named_whole = any(text.strip().casefold().endswith(f" {name.casefold()}") for name in everything.known_foes)
            state = state if read_command(text, state, []).action and not named_whole else everything
        if not self._menu_command:
            self._reading = read_command(text, state, self._context.selection.creatures)
            if self._reading.action and (objection := self._context.runner.objection(self._reading.action)):
                self._reading = ParsedCommand(objection)
        like = [
            one
            for one in self._menu_items
            if one.word and text.strip().isalpha() and (one.word.startswith(fold(text)) or fits(text, one.name))
        ]
        self._options = list(self._reading.choices) or [
            *completions(text, state),
            *((f"{one.word}: {one.name}", one.word) for one in like),
        ]
        self._show()
        self._reprice()

    def _reprice(self) -> None:
        action, state = self._reading.action, self._context.state
        self._blast.price(action if isinstance(action, Blast) else None)
        self._price.severities = isinstance(action, Damage | MakeAttack | Volley)
        if isinstance(action, UsePower):
            self._price.price(*priced_for(action, state))
        elif isinstance(action, Volley) and len(action.targets) == 1:
            self._price.price(action, state.by_id(action.targets[0]))
        elif isinstance(action, OnCreature) and action.PRICED:
            self._price.price(action, state.by_id(action.target))
        else:
            self._price.price(None)

    def _ready(self) -> bool:
        return bool(self._menu_command or self._reading.action or self._reading.select)

    def _show(self) -> None:
        said = self._menu_command.name.rstrip("…") if self._menu_command else self._reading.said
        if self._reading.choices:
            said += " Choose with ↑ ↓ and Enter."
        elif not self._ready() and self._options and fold(self.line.text()) not in VERBS:
            said = "Tab finishes the word."
        self._preview.setText(f"↵ {said}" if self._ready() else sentence(said))
        set_tone(self._preview, "good" if self._ready() else "gold" if self._reading.choices else "muted")
        start = self._lit // _SHOWN * _SHOWN
        page = list(enumerate(self._options))[start : start + _SHOWN]
        chips = [
            Chip(label, "gold" if place == self._lit else "muted", partial(self.begin, line))
            for place, (label, line) in page
        ]
        for chip in chips:
            chip.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._chips.set_items(chips)

    def _complete(self) -> bool:
        if self._options:
            self.line.setText(self._options[self._lit][1])
            return True
        return False

    def _stop_recalling(self) -> None:
        self._recalled = 0

    def _step(self, by: int) -> None:
        """Through the options while there are several, and otherwise through the history."""
        if len(self._options) > 1 and not self._recalled:
            self._lit = (self._lit + by) % len(self._options)
            self._show()
            return
        history = self._context.preferences.commands
        self._recalled = max(0, min(len(history), self._recalled - by))
        self.line.setText(history[-self._recalled] if self._recalled else "")

    def enter(self) -> None:
        text, reading, command = self.line.text().strip(), self._reading, self._menu_command
        if not self._ready():
            if reading.choices:
                self._recalled = 0
                self._complete()
            elif text:
                self._preview.setText(sentence(reading.said))
                set_tone(self._preview, "grave")
            return
        preferences = self._context.preferences
        preferences.commands = (*(one for one in preferences.commands if one != text), text)[-_REMEMBERED:]
        self._recalled = 0
        self.line.clear()
        self.used.emit()
        if command:
            command.run()
        elif reading.action:
            self._context.runner.perform(reading.action)
        elif reading.select:
            self._context.selection.select(reading.select)
            self._context.selection.picked.emit()
