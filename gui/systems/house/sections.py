"""The parts of the rule editor that come in any number: tracks, actions and tables."""

from collections.abc import Sequence

from PySide6.QtCore import Signal

from core.analysis.lab.tables import DraftRow, lines_of
from core.base.refusal import Refusal
from core.prep.importers.table import read_table
from core.systems.house.checking import Mistake
from core.systems.house.rule import Expression, RuleAction
from gui.components.table_grid import TableGrid
from gui.systems.house.fields import LineRows, Remark, RuleField, Vocabulary
from gui.widgets import theme
from gui.widgets.fields import Dropdown, Notes, TextField, labelled, on_change
from gui.widgets.layout import Box, column, row
from gui.widgets.text import Button, Label, sentence

_CELLS = {"span": ("Total", 70), "text": ("What happens", 0), "effects": ("Effects", 130), "do": ("Then", 170)}


def expression_in(field: RuleField, default: int) -> Expression:
    text = field.expression().replace("−", "-")
    return (
        default
        if not text
        else int(text)
        if text.removeprefix("-").isascii() and text.removeprefix("-").isdecimal() and len(text) < 9
        else text
    )


class Section(Box):
    changed = Signal()
    removed = Signal()

    def remover(self, what: str) -> Button:
        button = Button("×", self.removed.emit, "small", f"Remove this {what}")
        button.setAccessibleName(f"Remove the {what}")
        return button


class TrackRow(Section):
    def __init__(self, name: str, cap: Expression, names: Vocabulary) -> None:
        super().__init__()
        self.name, self._cap = TextField("Track", example="wounds"), RuleField("Counts up to", names, "1")
        self.name.put(name)
        self._cap.put(cap)
        self._remark = Remark()
        for field in (self.name, self._cap):
            on_change(field, self.changed.emit)
        line = row((self.name, 2), Label("counts up to", "small"), (self._cap, 2), self.remover("track"), (Label(), 3))
        self.setLayout(column(line, self._remark, gap=1))

    def key(self) -> str:
        return "_".join(self.name.text().lower().split())

    def cap(self) -> Expression:
        return expression_in(self._cap, 1)

    def mark(self, found: Sequence[Mistake]) -> None:
        self._remark.show_mistakes(found, self.name, self._cap)


class ActionBox(Section):
    def __init__(self, action: RuleAction, names: Vocabulary, lines: LineRows) -> None:
        super().__init__(role="card")
        self.name, self._when = TextField("Action", example="Bind wounds"), RuleField("Open when", names, "always")
        self._by, self.lines = Dropdown("Taken by", {"ally": "An ally", "self": "Themselves"}), lines
        self.name.put(action.name)
        self._by.put(action.by)
        self._when.put(None if action.when == 1 else action.when)
        lines.put(action.do)
        lines.changed.connect(self.changed)
        for field in (self.name, self._by, self._when):
            on_change(field, self.changed.emit)
        self._remark = Remark()
        head = row((labelled(self.name), 3), (labelled(self._by), 2), (labelled(self._when), 4), self.remover("action"))
        self.setLayout(column(head, self._remark, lines, margin=8))

    def get(self) -> RuleAction:
        return RuleAction(self.name.text().strip(), self._by.get(), expression_in(self._when, 1), self.lines.get())

    def mark(self, found: Sequence[Mistake]) -> None:
        self._remark.show_mistakes([one for one in found if one.place[2] != "do"], self.name, self._when)
        self.lines.mark([one for one in found if one.place[2] == "do"])


class TableBox(Section):
    def __init__(self, name: str, lines: list[DraftRow]) -> None:
        super().__init__(role="card")
        self.name, self.grid, self._remark = TextField("Table's name"), TableGrid(_CELLS), Remark()
        self.name.put(name)
        on_change(self.name, self.changed.emit)
        self._paste = Notes("Paste its rows", theme.px(30))
        self._paste.setPlaceholderText("Or paste rows here, in place of these")
        self._unread = Label(role="small", tone="hurt", wrap=True)
        self._unread.hide()
        self._paste.textChanged.connect(self._read_paste)
        self.grid.edited.connect(self._edited)
        self._show(lines)
        buttons = (
            Button("Add a row", self.grid.add_row, "small"),
            Button("Delete the row", self.grid.delete_row, "small"),
        )
        hint = Label(
            "Effects: Dead. Loses the left hand. Stunned for 2 rounds. Under Then, put | between two lines.",
            "small",
            wrap=True,
        )
        head = row(Label("Table", "section"), (self.name, 1), *buttons, self.remover("table"))
        self.setLayout(column(head, self.grid, self._remark, hint, self._paste, self._unread, margin=8))

    def key(self) -> str:
        return " ".join(self.name.text().lower().split())

    def _show(self, lines: list[DraftRow]) -> None:
        self.grid.fill(lines)
        self.grid.setFixedHeight(theme.px(34 + 38 * min(8, max(1, len(lines)))))

    def _edited(self, lines: list[DraftRow]) -> None:
        self._show(lines)
        self.changed.emit()

    def _read_paste(self) -> None:
        try:
            found = read_table(text) if (text := self._paste.get()) else None
            problems = found.problems if found else ()
        except Refusal as refusal:
            found, problems = None, (str(refusal),)
        self._unread.setText("\n".join(map(sentence, problems[:6])))
        self._unread.setVisible(bool(problems))
        if found and found.rows:
            self._edited(lines_of(found.rows))

    def mark(self, found: Sequence[Mistake]) -> None:
        self.grid.fill(self.grid.lines, [int(one.place[2]) for one in found if one.refuses])
        self._remark.show_mistakes(found)
