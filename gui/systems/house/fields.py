"""The fields of the rule editor: one that finishes words, and a moment's rows of "when" and "then"."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QStringListModel, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QMenu

from core.base.refusal import unless_refused
from core.systems.house.checking import Mistake
from core.systems.house.language import read_line
from core.systems.house.wording import said_line
from gui.widgets import theme
from gui.widgets.fields import TextField
from gui.widgets.layout import Box, clear, column, discard, row
from gui.widgets.text import Button, Label, add_item, menu_of, sentence, set_tone

# The words that may be typed in a field, each with what it means.
Vocabulary = Callable[[], Mapping[str, str]]
_APART = "  –  "
_STARTS = {
    "An empty line": ("", ""),
    "They die": ("hp <= 0", 'die "Of their wounds"'),
    "A save, or they die": ("hp <= 0 and d20 < save_death", 'die "A failed save"'),
    "They lose a hit point": ("hp <= 0", "hp -= 1"),
    "A score goes down": ("hp <= 0", "con -= 1"),
    "A lasting injury": ("hp <= 0", 'injure "A bad scar"'),
    "Skip the lines below": ("hp > 0", "stop"),
}


class RuleField(TextField):
    """It offers to finish the word at the cursor. Down lists every word."""

    def __init__(self, name: str, vocabulary: Vocabulary, example: str = "") -> None:
        super().__init__(name, example=example)
        self._vocabulary = vocabulary
        self._offers = QStringListModel(self)
        self.finisher = QCompleter(self._offers, self)
        self.finisher.setWidget(self)
        self.finisher.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.finisher.setMaxVisibleItems(12)
        self.finisher.activated.connect(self._finish)
        self._pause = QTimer(self, singleShot=True, interval=200)  # a list would only be in the way of quick typing
        self._pause.timeout.connect(lambda: self._offer(every=False))
        self.textEdited.connect(self._edited)

    def _edited(self) -> None:
        if (popup := self.finisher.popup()) and popup.isVisible():
            self._offer(every=False)
        else:
            self._pause.start()

    def _begun(self) -> str | None:
        """None within quotation marks."""
        before = self.text()[: self.cursorPosition()]
        return None if before.count('"') % 2 or "#" in before else re.split(r"\W", before)[-1]

    def _offer(self, every: bool) -> None:
        begun, words = self._begun(), self._vocabulary()
        wanted = begun is not None and self.hasFocus() and (every or (len(begun) > 1 and begun.lower() not in words))
        offers = [
            f"{word}{_APART}{means}"
            for word, means in words.items()
            if wanted and word.startswith((begun or "").lower())
        ]
        self._offers.setStringList(offers)
        if not (popup := self.finisher.popup()):
            return
        if offers:
            place = self.rect()
            place.setWidth(max(self.width(), theme.px(340)))
            self.finisher.complete(place)
            popup.setCurrentIndex(self.finisher.completionModel().index(0, 0))
        else:
            popup.hide()

    def _finish(self, offer: str) -> None:
        self.cursorBackward(True, len(self._begun() or ""))
        self.blockSignals(True)
        self.insert(offer.partition(_APART)[0])
        self.blockSignals(False)
        self.textChanged.emit(self.text())

    def event(self, event: QEvent) -> bool:
        popup = self.finisher.popup() if hasattr(self, "finisher") else None
        if isinstance(event, QKeyEvent) and popup and popup.isVisible() and event.key() in _TAKING:
            if event.type() == QEvent.Type.KeyPress:
                popup.hide()
                if event.key() != Qt.Key.Key_Escape:
                    self._finish(str(popup.currentIndex().data()))
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down:
            self._offer(every=True)
        else:
            super().keyPressEvent(event)

    def expression(self) -> str:
        """A lone = can only be meant as a comparison here."""
        return re.sub(r"(?<![=!<>])=(?![=<>])", "==", self.text().strip())


_TAKING = (Qt.Key.Key_Tab, Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape)


class Remark(Label):
    """What is wrong with the field above it."""

    def __init__(self) -> None:
        super().__init__(role="small", wrap=True)
        self.setAccessibleName("Mistake")
        self.hide()

    def show_mistakes(self, found: Sequence[Mistake], *fields: TextField, otherwise: str = "") -> None:
        first = max(found, key=lambda one: one.refuses, default=None)
        tone = "" if not first else "grave" if first.refuses else "hurt"
        self.setText(sentence(first.words) if first else otherwise)
        self.setVisible(bool(first or otherwise))
        for widget in (self, *fields):
            set_tone(widget, tone)


class LineRow(Box):
    def __init__(self, text: str, names: Vocabulary, words: Vocabulary, owner: "LineRows") -> None:
        super().__init__()
        self.when, self.then = RuleField("When", names, "always"), RuleField("Then", words, "what happens")
        found = re.fullmatch(r'(?is)\s*if\b([^:"]*):(.*)', text)
        self.when.put(found[1].strip() if found else "")
        self.then.put((found[2] if found else text).strip())
        self._remark, self._fired = Remark(), Label("", tone="gold")
        self._fired.setFixedWidth(theme.px(12))
        more = Button("⋯", role="small", hint="Move or remove this line")
        more.setAccessibleName("Move or remove")
        menu_of(more, partial(owner.offer_moves, self))
        for field in (self.when, self.then):
            field.textChanged.connect(owner.changed)
        line = row(
            self._fired, Label("when", "small"), (self.when, 1), Label("then", "small"), (self.then, 1), more, gap=5
        )
        self._remark.setContentsMargins(theme.px(50), 0, 0, 0)
        self.setLayout(column(line, self._remark, gap=1))

    def text(self) -> str:
        when, then = self.when.expression().removesuffix(":"), self.then.text().strip()
        return f"if {when.removeprefix('if ')}: {then}" if when else then

    def mark(self, found: Sequence[Mistake]) -> None:
        line = None if found else unless_refused(lambda: read_line(self.text()))
        self._remark.show_mistakes(found, self.when, self.then, otherwise=said_line(line) if line else "")

    def light(self, fired: bool) -> None:
        self._fired.setText("▶" * fired)


class LineRows(Box):
    changed = Signal()

    def __init__(
        self, title: str, names: Vocabulary, words: Vocabulary, starts: Callable[[], Mapping[str, tuple[str, str]]]
    ) -> None:
        """`starts` are lines to begin from, beside the usual ones."""
        super().__init__()
        self.setAccessibleName(title)
        self._names, self._words, self._starts = names, words, starts
        self._rows: list[LineRow] = []
        self._list = column(gap=3)
        add = Button("Add a line", role="small")
        menu_of(add, self._offer_starts)
        self.setLayout(column(row(Label(title, "section"), add, None, gap=10), self._list, gap=3))

    def _offer_starts(self, menu: QMenu) -> None:
        for name, (when, then) in (_STARTS | dict(self._starts())).items():
            add_item(menu, name, partial(self._begin, f"if {when}: {then}" if when else then))

    def _begin(self, text: str) -> None:
        self._add(text).when.setFocus()
        self.changed.emit()

    def _add(self, text: str) -> LineRow:
        self._rows.append(line := LineRow(text, self._names, self._words, self))
        self._list.addWidget(line)
        line.show()
        return line

    def offer_moves(self, line: LineRow, menu: QMenu) -> None:
        place = self._rows.index(line)
        add_item(menu, "Move up", partial(self._move, line, place - 1), place > 0)
        add_item(menu, "Move down", partial(self._move, line, place + 1), place + 1 < len(self._rows))
        add_item(menu, "Remove", partial(self._move, line, None))

    def _move(self, line: LineRow, place: int | None) -> None:
        self._rows.remove(line)
        self._list.removeWidget(line)
        if place is None:
            discard(line)
        else:
            self._rows.insert(place, line)
            self._list.insertWidget(place, line)
        self.changed.emit()

    def _written(self) -> list[LineRow]:
        return [line for line in self._rows if line.text()]

    def get(self) -> tuple[str, ...]:
        return tuple(line.text() for line in self._written())

    def put(self, lines: Sequence[str]) -> None:
        clear(self._list)
        self._rows = []
        for text in lines:
            self._add(text)

    def mark(self, found: Sequence[Mistake]) -> None:
        """The last part of each one's place is its line."""
        written = self._written()
        for line in self._rows:
            line.mark([one for one in found if line in written and one.place[-1] == written.index(line)])

    def light(self, fired: Collection[str]) -> None:
        for line in self._rows:
            line.light(line.text() in fired)
