"""Fields that hold one value each. They are named by their visible label, and so are their errors."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from msgspec import structs
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPlainTextEdit, QWidget

from core.base.record import Record
from core.base.refusal import Refusal
from core.base.validation import checked
from core.dice.notation import stored
from gui.widgets import theme
from gui.widgets.keys import is_a_command
from gui.widgets.layout import Box, column, discard, row
from gui.widgets.text import Button, Label, literal, tip


class Mistyped(Refusal):
    def __init__(self, field: QLineEdit, why: str) -> None:
        super().__init__(why, places=[field.accessibleName()])
        self.field = field


class TextField(QLineEdit):
    """Text, or with a `kind` any value that files can hold. Empty is None, unless it is required."""

    def __init__(self, name: str, kind: Any = str, required: bool = False, example: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(example)
        self.setMinimumWidth(40)
        self._kind, self._required = kind, required

    def get(self) -> Any:
        text = self.text().strip()
        if self._required and not text:
            raise Mistyped(self, "this cannot be empty.")
        try:
            return self._read(text) if text else None
        except Refusal as refusal:
            raise Mistyped(self, str(refusal)) from None

    def get_or(self, default: Any) -> Any:
        """For previews, which must not complain about what is only half typed."""
        try:
            return default if self.get() is None else self.get()
        except Refusal:
            return default

    def _read(self, text: str) -> Any:
        return checked(text, self._kind)

    def put(self, value: object) -> None:
        self.setText("" if value is None else str(value))
        self.setCursorPosition(0)

    def event(self, event: QEvent) -> bool:
        # The cursor rests in a field, so a field must not swallow the window's keys. Undo is its own only while typing.
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            history = event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)
            if not (self.text() and self.isModified()) if history else is_a_command(event):
                event.ignore()
                return True
        return super().event(event)


class DiceField(TextField):
    def _read(self, text: str) -> Any:
        return stored(text)


class AmountField(DiceField):
    """Damage, or with + before it, healing."""

    def __init__(self, example: str) -> None:
        super().__init__("Amount", required=True, example=example)

    @property
    def heals(self) -> bool:
        return self.text().lstrip().startswith("+")

    def _read(self, text: str) -> Any:
        return super()._read(text.removeprefix("+"))


class WordsField(TextField):
    """A list, with commas between."""

    _given: Sequence[str] = ()

    def get(self) -> list[str]:
        # An entry from a file may hold a comma, and is kept unless the list is retyped.
        same = self.text() == ", ".join(self._given)
        return list(self._given) if same else [one.strip() for one in self.text().split(",") if one.strip()]

    def put(self, value: Any) -> None:
        self._given = value or ()
        super().put(", ".join(self._given))


class Dropdown(QComboBox):
    def __init__(self, name: str, options: Mapping[Any, str] | Iterable[str] = (), editable: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setEditable(editable)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(3)
        self.setMaxVisibleItems(16)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        if completer := self.completer():
            completer.setCompletionMode(completer.CompletionMode.PopupCompletion)  # never finishes a word unasked
        self._options: dict[Any, str] = {}
        self.offer(options)

    def offer(self, options: Mapping[Any, str] | Iterable[str]) -> None:
        options = dict(options) if isinstance(options, Mapping) else {one: one for one in options}
        if options != self._options:
            # The first option is the default, not a choice to hold on to.
            held = self.get() if self.currentIndex() > 0 else None
            self._options = options
            self.clear()
            self.addItems(list(options.values()))
            if held in options:
                self.put(held)

    def offers(self, value: Any) -> bool:
        return self.isEditable() or value in self._options

    def get(self) -> Any:
        if self.isEditable():
            return self.currentText().strip() or None
        return list(self._options)[self.currentIndex()]

    def put(self, value: Any) -> None:
        if self.isEditable():
            self.setCurrentText(value or "")
            return
        if value not in self._options:
            self._options[value] = str(value)
            self.addItem(str(value))
        self.setCurrentIndex(list(self._options).index(value))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a sheet must not change it

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        x, y = self.width() - 11, self.height() / 2
        _stroke(self, theme.MUTED, [(x - 3.5, y - 1.5), (x, y + 2), (x + 3.5, y - 1.5)])


class CheckBox(QCheckBox):
    def __init__(self, name: str, hint: str = "") -> None:
        super().__init__(literal(name))
        self.setAccessibleName(name)
        self.setToolTip(tip(hint))

    def get(self) -> bool:
        return self.isChecked()

    def put(self, value: object) -> None:
        self.setChecked(bool(value))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.isChecked():
            y = self.height() / 2
            _stroke(self, theme.NIGHT, [(4, y), (7, y + 3), (12, y - 4)])


def _stroke(widget: QWidget, colour: str, points: list[tuple[float, float]]) -> None:
    with QPainter(widget) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(colour), 1.8))
        painter.drawPolyline([QPointF(*point) for point in points])


class Notes(QPlainTextEdit):
    def __init__(self, name: str, height: int = 64) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setTabChangesFocus(True)
        self.setFixedHeight(height)

    def get(self) -> str | None:
        return self.toPlainText().strip() or None

    def put(self, value: Any) -> None:
        self.setPlainText(value or "")


class Stepper(Box):
    """A small count, typed or clicked."""

    changed = Signal()

    def __init__(self, name: str, kind: Any, value: int) -> None:
        super().__init__()
        self.entry = TextField(name, kind, required=True)
        self.entry.put(value)
        self.entry.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.entry.textChanged.connect(self.changed)
        self.setFocusProxy(self.entry)
        less, more = Button("−", lambda: self._step(-1)), Button("+", lambda: self._step(1))
        for button, word in ((less, "Less"), (more, "More")):
            button.setAccessibleName(f"{word} {name}")
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(row(less, self.entry, more, gap=3))

    def _step(self, by: int) -> None:
        text = self.entry.text().strip()
        self.entry.put(max(0, int(text) + by) if text.isdecimal() and len(text) < 9 else 0)


class Compound(Box):
    """A field that is made of others."""

    changed = Signal()

    def get(self) -> Any:
        raise NotImplementedError

    def put(self, value: Any) -> None:
        raise NotImplementedError


class Rows(Compound):
    """A list of like entries, such as attacks. A row with nothing typed in it is left out."""

    def __init__(self, add: str, columns: Callable[[], dict[str, tuple["Field", int]]]) -> None:
        super().__init__()
        self._columns = columns
        self._rows: list[tuple[Box, dict[str, Field], dict[str, Any]]] = []
        self._list = column(gap=4)
        self._add = Button(add, lambda: self.add({}).setFocus(), "small")
        self.setLayout(column(self._list, row(self._add, None), gap=4))

    def add(self, values: dict[str, Any]) -> QWidget:
        columns = self._columns()
        fields = {key: field for key, (field, _) in columns.items()}
        for key, field in fields.items():
            if key in values:
                field.put(values[key])
            on_change(field, self.changed.emit)
        remove = Button("×", lambda: self._remove(line), "small", "Remove this line")
        line = self.laid_out(columns, remove)
        self._rows.append((line, fields, values))
        self._list.addWidget(line)
        line.show()
        return next(iter(fields.values()))

    def laid_out(self, columns: dict[str, tuple["Field", int]], remove: QWidget) -> Box:
        line = row(*((labelled(field), width) for field, width in columns.values()), gap=8)
        line.addWidget(remove, alignment=Qt.AlignmentFlag.AlignBottom)
        return Box(line)

    def _remove(self, line: Box) -> None:
        self._rows = [entry for entry in self._rows if entry[0] is not line]
        discard(line)
        self.changed.emit()

    def get(self) -> list[dict[str, Any]]:
        entries = [kept | {key: field.get() for key, field in fields.items()} for _, fields, kept in self._rows]
        typed = [
            any(isinstance(f, TextField) and f.get() is not None for f in fields.values())
            for _, fields, _ in self._rows
        ]
        return [
            {key: value for key, value in entry.items() if value is not None}
            for entry, filled in zip(entries, typed, strict=True)
            if filled
        ]

    def put(self, values: Any) -> None:
        for line, _, _ in list(self._rows):
            self._remove(line)
        for entry in values or ():
            self.add(entry)


Field = TextField | Dropdown | CheckBox | Notes | Compound


def on_change(field: Field, then: Callable[[], object]) -> None:
    if isinstance(field, TextField | Notes):
        signal = field.textChanged
    else:
        signal = (
            field.toggled
            if isinstance(field, CheckBox)
            else field.changed
            if isinstance(field, Compound)
            else field.activated
        )
    signal.connect(lambda *_: then())


def labelled(field: QWidget, name: str = "") -> QWidget:
    if isinstance(field, CheckBox | Compound):
        return field
    return Box(column(Label(name or field.accessibleName(), "small"), field, None, gap=2))


def fields_for(record: type[Record], **names: str) -> dict[str, TextField]:
    """A field for each key named, held to that key's own limits."""
    keys = {key.name: key for key in structs.fields(record)}
    made = {key: TextField(name, keys[key].type, required=True) for key, name in names.items()}
    for key, entry in made.items():
        entry.put(keys[key].default)
    return made


def typed(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: field.get() for key, field in fields.items()}
