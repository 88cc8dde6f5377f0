"""An open campaign: its three views, and its part of the top bar."""

from collections.abc import Callable

from PySide6.QtWidgets import QButtonGroup, QStackedWidget

from core.actions.fight import NextTurn, StartFight
from core.history.campaign import Campaign
from gui.company_view import CompanyView
from gui.desk import Desk
from gui.forms.short import SessionForm
from gui.log_view import LogView
from gui.oracle import Oracle
from gui.rules_page import RulesPage
from gui.table.view import TableView
from gui.widgets.fields import Choice
from gui.widgets.layout import Box, row
from gui.widgets.text import Button, Elided, tip

VIEWS = ("Table", "Company", "House rules", "Log")
_REAL_DICE = {"nobody": "Real dice: nobody", "party": "Real dice: the party", "everyone": "Real dice: everyone"}


class Workspace(QStackedWidget):
    def __init__(self, campaign: Campaign, oracle: Oracle, export: Callable[[int | None], None]) -> None:
        super().__init__()
        self.export = export
        self.desk = desk = Desk(campaign, oracle, self)
        self.table, self._log = TableView(desk), LogView(desk, export)
        for view in (self.table, CompanyView(desk), RulesPage(desk), self._log):
            self.addWidget(view)

        self._title = Elided(role="title")
        self._tabs = QButtonGroup(self)
        for index, name in enumerate(VIEWS):
            tab = Button(name, role="tab", hint=f"Ctrl+{index + 1}")
            tab.setCheckable(True)
            self._tabs.addButton(tab, index)
        self._tabs.idClicked.connect(self.show_view)
        self._undo, self._redo = Button("", desk.undo), Button("↷ Redo", desk.redo)
        self._undo.setAccessibleName("Undo")
        self._redo.setAccessibleName("Redo")
        self._dice = Choice("Real dice", _REAL_DICE)
        self._dice.setToolTip("Whose rolls are typed in from the table. The app rolls the rest.")
        self._dice.setFixedWidth(166)
        self._dice.activated.connect(self._choose_dice)
        self._session = Button("", lambda: SessionForm(desk).open())
        tabs = row(*self._tabs.buttons(), gap=4, margin=(12, 0))
        self.bar = Box(row(self._title, tabs, None, self._undo, self._redo, self._dice, self._session))

        desk.changed.connect(self._refresh)
        desk.prompted.connect(lambda: self.show_view(0) if desk.waiting else None)
        desk.form_opened.connect(lambda: self.setCurrentIndex(0))
        self.currentChanged.connect(lambda index: self._tabs.button(index).setChecked(True))
        self._tabs.button(0).setChecked(True)

    @property
    def title(self) -> str:
        return self.desk.state.title or self.desk.campaign.store.path.stem

    def show_view(self, index: int) -> None:
        self.setCurrentIndex(index)
        if index == 0:
            self.table.middle.focus()

    def escape(self) -> None:
        if self.currentWidget() is self.table:
            self.table.middle.escape()

    def advance(self) -> None:
        """In a form, the same keys finish the form."""
        if form := self.table.middle.form:
            form.submit()
        elif self.currentWidget() is self.table:
            self.desk.perform(NextTurn() if self.desk.state.fight else StartFight())

    def may_leave(self) -> bool:
        form = self.table.middle.form
        if form and not form.may_close():
            self.setCurrentWidget(self.table)
            return False
        return True

    def select_next(self, by: int) -> None:
        present = self.desk.state.on_side("party") + self.desk.state.on_side("foes")
        if selected := self.desk.creature:
            self.desk.select(present[(present.index(selected) + by) % len(present)].id)
            self.desk.picked.emit()

    def finish_typing(self) -> None:
        """Store what would have been stored when the cursor moved on."""
        if field := self.focusWidget():
            field.clearFocus()
        self._log.sessions.store_notes()

    def _choose_dice(self) -> None:
        self.desk.set_real_dice(self._dice.get())
        self.table.middle.focus()

    def _refresh(self) -> None:
        campaign, session = self.desk.campaign, self.desk.state.open_session
        last, undone = campaign.last(), campaign.store.next_to_redo()
        self._title.setText(self.title)
        self._undo.say(f"↶ Undo: {last.step.label}" if last else "↶ Undo", 235)
        for button, line, verb, keys in (
            (self._undo, last, "Undo", "Ctrl+Z"),
            (self._redo, undone, "Redo", "Ctrl+Shift+Z"),
        ):
            button.setEnabled(line is not None)
            button.setToolTip(tip(f"{verb}: {line.step.label} ({keys})" if line else ""))
        self._dice.put(self.desk.real_dice)
        self._session.say(f"End session {session.id}" if session else "Start session")
