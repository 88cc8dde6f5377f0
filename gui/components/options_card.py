"""A card of house rules. Each control shows the campaign's value, and changing it is a step like any other."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtGui import QShowEvent

from core.base.refusal import Refusal
from core.campaign.actions.campaign import SetRules
from core.combat.action import Action
from gui.session.context import ViewContext
from gui.widgets.fields import CheckBox, Dropdown, TextField, labelled
from gui.widgets.layout import Box, column
from gui.widgets.text import Label


class OptionsCard(Box):
    def __init__(self, context: ViewContext, title: str, rule_set: str = "") -> None:
        super().__init__(role="card")
        self.context = context
        self._rule_set = rule_set
        self._shown: list[tuple[CheckBox | Dropdown | TextField, Callable[[], object]]] = []
        self.body = column(Label(title, "heading"), gap=7, margin=12)
        self.setLayout(self.body)
        context.changed.connect(self._refresh)

    def bind(
        self, field: CheckBox | Dropdown | TextField, value: Callable[[], object], change: Callable[[Any], Action]
    ) -> None:
        def commit() -> None:
            try:
                if field.get() != value():
                    self.context.runner.perform(change(field.get()))
            except Refusal as refusal:
                field.put(value())
                self.context.shell.refused.emit(str(refusal))

        field.put(value())
        self._shown.append((field, value))
        if isinstance(field, TextField):
            field.editingFinished.connect(commit)
        else:
            (field.clicked if isinstance(field, CheckBox) else field.activated).connect(commit)

    def option(self, field: CheckBox | Dropdown | TextField, key: str, about: str = "") -> None:
        """A control for one option of this card's rule set."""
        self.bind(
            field,
            lambda: getattr(getattr(self.context.state.rules, self._rule_set), key),
            lambda value: self.setting({key: value}),
        )
        self.add(field, about)

    def setting(self, options: Mapping[str, object]) -> Action:
        return SetRules({self._rule_set: dict(options)})

    def add(self, field: CheckBox | Dropdown | TextField, about: str = "") -> None:
        lines = column(labelled(field), gap=2)
        if about:
            note = Label(about, "small", wrap=True)
            note.setIndent(23 if isinstance(field, CheckBox) else 0)
            lines.addWidget(note)
        self.body.addLayout(lines)

    def _refresh(self) -> None:
        if self.isVisible():
            for field, value in self._shown:
                field.put(value())

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
