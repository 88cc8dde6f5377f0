"""The library of powers. A change is a step of the campaign, like a change to a class or a table."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QShowEvent

from core.base.refusal import Refusal, unless_refused
from core.base.validation import canonical
from core.base.words import fold
from core.campaign.actions.powers import SetPower
from core.campaign.power_preview import effects
from core.rules.power import Power
from core.rules.spellbook import built_in_powers
from gui.session.context import ViewContext
from gui.views.forms.power_editor import PowerEditor
from gui.widgets import theme
from gui.widgets.fields import TextField
from gui.widgets.layout import Box, Scroll, column, row
from gui.widgets.listing import Listing
from gui.widgets.text import Button, Elided, Label, sentence, set_tone


class PowersPage(Box):
    def __init__(self, context: ViewContext) -> None:
        super().__init__()
        self._context = context
        # By name: what has been typed and not yet saved, so that looking at another power loses nothing.
        self._drafts: dict[str, Power] = {}
        self._shown: object = None
        self._search = TextField("Search the powers", example="Search: sleep, trap, cleric")
        self._list, self._editor = Listing("Powers", {"Name": 0, "Kind": 140}), PowerEditor()
        self._title, self._says = Elided(role="heading"), Label(wrap=True)
        self._save, self._drop = Button("Save", self._store, "main"), Button("", self._remove)
        new = Button("New", lambda: self._add(Power(name="New power")), "small")
        new.setAccessibleName("New power")
        left = Box(
            column(row(Label("Powers", "heading"), new, None), self._search, (self._list, 1), margin=(12, 8)), "panel"
        )
        left.setFixedWidth(theme.px(360))
        top = row((self._title, 1), self._drop, Button("Copy", self._copy), self._save)
        note = Label(
            "A saved change reaches every sheet in this campaign that has the power, unless it was changed there.",
            "small",
            wrap=True,
        )
        right = Box(
            column(top, self._says, (Scroll(column(self._editor, None)), 1), note, gap=10, margin=(12, 8)), "panel"
        )
        self.setLayout(row(left, (right, 1), gap=8))
        self._search.textChanged.connect(lambda: self.refresh())
        self._list.moved.connect(self._show_power)
        self._editor.changed.connect(self._edited)
        context.changed.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
        self._search.setFocus()

    def refresh(self, select: str | None = None) -> None:
        if not self.isVisible():
            return
        rows = {name: (name, _kind_said(power)) for name, power in self._context.state.all_powers.items()}
        words = fold(self._search.text()).split()
        found = {name: row for name, row in rows.items() if all(word in fold(" ".join(row)) for word in words)}
        self._list.fill(found, select or self._list.key)
        self._show_power()

    def _show_power(self) -> None:
        state, name = self._context.state, self._list.key or ""
        power = state.all_powers.get(name)
        self._editor.setVisible(power is not None)
        self._title.setText(name or "Nothing matches")
        self._drop.setVisible(name in state.powers)
        self._drop.say("Back to Compline's own" if name in built_in_powers() else "Delete")
        if power and power != self._shown:
            self._shown = power
            self._editor.put(canonical(self._drafts.get(name, power)))
        self._edited()

    def _edited(self) -> None:
        saved = self._context.state.all_powers.get(self._list.key or "")
        self._save.setEnabled(False)
        self._says.setText("")
        if not saved:
            return
        try:
            power = self._drafts[saved.name] = self._editor.power()
        except Refusal as refusal:
            self._says.setText(sentence(str(refusal)))
            set_tone(self._says, "grave")
            return
        if power == saved:
            del self._drafts[saved.name]
        self._save.setEnabled(power != saved)
        said = f"At level 1: {effects(power, 1)}." if effects(power, 1) else "Only its uses are counted."
        self._says.setText(said + " Not saved yet." * (power != saved))
        set_tone(self._says, "hurt" if power != saved else "good")

    def _set(self, name: str, power: Power | None) -> None:
        def stored() -> None:
            self._drafts.pop(name, None)
            self._shown = None
            if power and power.name != name:
                self._search.clear()
            self.refresh(power.name if power else None)

        self._context.runner.perform(SetPower(name, power), stored)

    def _store(self) -> None:
        name, power = self._list.key or "", self._editor.power()
        if fold(power.name) != fold(name) and fold(power.name) in map(fold, self._context.state.all_powers):
            self._context.shell.refused.emit(f"there is a power called {power.name} already.")
        else:
            self._set(name, power)

    def _remove(self) -> None:
        self._set(self._list.key or "", None)

    def _add(self, power: Power) -> None:
        taken = set(map(fold, self._context.state.all_powers))
        names = (power.name, *(f"{power.name[:110]} {number}" for number in range(2, len(taken) + 3)))
        name = next(one for one in names if fold(one) not in taken)
        self._search.clear()
        self._set(name, power.but(name=name))
        self._editor.name.setFocus()
        self._editor.name.selectAll()

    def _copy(self) -> None:
        if self._list.key and (power := unless_refused(self._editor.power)):
            self._add(power)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._save.isEnabled():
            self._store()
        else:
            super().keyPressEvent(event)


def _kind_said(power: Power) -> str:
    return ", ".join(f"{name} {level}" for name, level in power.lists) or power.kind
