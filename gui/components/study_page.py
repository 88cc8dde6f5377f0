"""A page of the lab: controls on the left, and charts that follow them as they are typed."""

from collections.abc import Sequence

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from core.analysis.worker import Question
from core.base.refusal import Refusal
from core.odds.findings import Findings
from gui.session.context import ViewContext
from gui.session.odds_client import OddsRequest
from gui.widgets import theme
from gui.widgets.charts.chart import Chart
from gui.widgets.fields import CheckBox, Dropdown, TextField, labelled, on_change
from gui.widgets.layout import Box, Scroll, column, row
from gui.widgets.text import Label, sentence


class StudyPage(Box):
    def __init__(self, context: ViewContext, about: str, titles: Sequence[Sequence[str]]) -> None:
        """`titles` are those of the study's figures, row by row."""
        super().__init__()
        self.context = context
        self._asked: OddsRequest | None = None
        self._error = Label(tone="grave", wrap=True)
        self.controls = column(Label(about, wrap=True), gap=7)
        side = Box(column((Scroll(column(self.controls, None)), 1), self._error, margin=12), "panel")
        side.setFixedWidth(theme.px(270))
        rows = [[Chart(context.shell.save_asked.emit, title) for title in line] for line in titles]
        self.charts = [chart for line in rows for chart in line]
        panels = (row(*((Box(column(chart, margin=(12, 8)), "panel"), 1) for chart in line), gap=8) for line in rows)
        self.setLayout(row(side, (column(*((line, 1) for line in panels), gap=8), 1), gap=8))
        context.changed.connect(self.ask)
        context.odds.answered.connect(self._show_findings)

    def section(self, title: str) -> None:
        self.controls.addWidget(Label(title, "section"))

    def line(self, *fields: TextField | Dropdown | CheckBox) -> None:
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
            (self._asked,) = self.context.odds.ask("lab", [self.study()])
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
        self.context.odds.ask("lab", [])
