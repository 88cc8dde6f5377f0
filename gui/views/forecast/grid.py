"""Rows of chances under their headings."""

from collections.abc import Sequence

from PySide6.QtWidgets import QGridLayout

from gui.widgets.layout import Box, clear
from gui.widgets.text import Elided, Label, risk_tone, set_tone


class FigureGrid(Box):
    def __init__(self, *headings: str) -> None:
        super().__init__()
        self._headings, self._grid = headings, QGridLayout()
        self._names: list[str] = []
        self._cells: list[list[Label]] = []
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(1)
        self._grid.setHorizontalSpacing(14)
        self._grid.setColumnStretch(0, 1)
        self.setLayout(self._grid)

    def show_rows(self, rows: Sequence[tuple[str, Sequence[tuple[str, float]]]]) -> None:
        """Each row is its name, and for each column the words and the chance that colours them."""
        if (names := [name for name, _ in rows]) != self._names:
            self._lay_out(names)
        for labels, (_, cells) in zip(self._cells, rows, strict=True):
            for label, (text, chance) in zip(labels, cells, strict=True):
                label.setText(text)
                set_tone(label, risk_tone(chance))

    def _lay_out(self, names: list[str]) -> None:
        clear(self._grid)
        self._names, self._cells = names, [[Label() for _ in self._headings[1:]] for _ in names]
        for place, title in enumerate(self._headings):
            self._grid.addWidget(Label(title, "small"), 0, place)
        for line, (name, cells) in enumerate(zip(names, self._cells, strict=True), 1):
            self._grid.addWidget(Elided(name), line, 0)
            for place, cell in enumerate(cells, 1):
                cell.setAccessibleName(f"{name}: {self._headings[place]}")
                self._grid.addWidget(cell, line, place)
