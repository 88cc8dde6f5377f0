"""A page of the lab: controls on the left, and charts that follow them as they are typed."""

from collections.abc import Sequence
from typing import Any

from msgspec import structs
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from core.lab.findings import Findings
from core.record import Record
from core.refusal import Refusal
from core.worker import Question
from gui import theme
from gui.charts.chart import Chart
from gui.desk import Desk
from gui.oracle import Asked
from gui.widgets.fields import Check, Choice, Entry, labelled, on_change
from gui.widgets.layout import Box, Scroll, column, row
from gui.widgets.text import Label, sentence


def entries(record: type[Record], **names: str) -> dict[str, Entry]:
    """A field for each key named, held to that key's own limits."""
    keys = {key.name: key for key in structs.fields(record)}
    made = {key: Entry(name, keys[key].type, required=True) for key, name in names.items()}
    for key, entry in made.items():
        entry.put(keys[key].default)
    return made


def typed(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: field.get() for key, field in fields.items()}


class StudyPage(Box):
    def __init__(self, desk: Desk, about: str, titles: Sequence[Sequence[str]]) -> None:
        """`titles` are those of the study's figures, row by row."""
        super().__init__()
        self.desk = desk
        self._asked: Asked | None = None
        self._error = Label(tone="grave", wrap=True)
        self.controls = column(Label(about, wrap=True), gap=7)
        side = Box(column((Scroll(column(self.controls, None)), 1), self._error, margin=12), "panel")
        side.setFixedWidth(theme.px(270))
        rows = [[Chart(desk, title) for title in line] for line in titles]
        self.charts = [chart for line in rows for chart in line]
        panels = (row(*((Box(column(chart, margin=(12, 8)), "panel"), 1) for chart in line), gap=8) for line in rows)
        self.setLayout(row(side, (column(*((line, 1) for line in panels), gap=8), 1), gap=8))
        desk.changed.connect(self.ask)
        desk.oracle.answered.connect(self._show_findings)

    def section(self, title: str) -> None:
        self.controls.addWidget(Label(title, "section"))

    def line(self, *fields: Entry | Choice | Check) -> None:
        widgets: list[QWidget] = [labelled(field) for field in fields]
        self.controls.addLayout(row(*((widget, 1) for widget in widgets)))
        for field in fields:
            on_change(field, self.ask)

    def study(self) -> Question:
        """What the controls ask. May refuse."""
        raise NotImplementedError

    def ask(self) -> None:
        if not self.isVisible():
            return
        self._asked = None
        try:
            (self._asked,) = self.desk.oracle.ask("lab", [self.study()])
        except Refusal as refusal:
            self._complain(str(refusal))
        self._show_findings()

    def _complain(self, problem: str) -> None:
        self._error.setText(sentence(problem))
        self._error.show()
        for chart in self.charts:
            chart.show_nothing("Mend the setting that is named on the left.")

    def _show_findings(self) -> None:
        if not (asked := self._asked):
            return
        self._error.hide()
        if asked.problem:
            self._complain(asked.problem)
        elif isinstance(asked.answer, Findings):
            for chart, figure in zip(self.charts, asked.answer.figures, strict=True):
                chart.show_figure(figure)
        else:
            for chart in self.charts:
                chart.show_waiting()

    def showEvent(self, event: QShowEvent) -> None:
        self.ask()

    def hideEvent(self, event: QHideEvent) -> None:
        self._asked = None
        self.desk.oracle.ask("lab", [])
