import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QWidget

from gui.shell.menus import COMMANDS
from gui.widgets import keys
from gui.widgets.fields import TextField

# Minimise, hide, hide the others, Spotlight, and the next window.
KEPT_BY_MACOS = {"Ctrl+M", "Ctrl+H", "Ctrl+Alt+H", "Ctrl+Space", "Ctrl+`"}
BOUND = [one for command in COMMANDS for one in command.keys]


def test_no_key_is_one_that_a_mac_keeps_and_none_is_used_twice(monkeypatch):
    monkeypatch.setattr("gui.widgets.keys.sys.platform", "darwin")
    there = [keys.sequence(one).toString() for one in BOUND]
    assert (KEPT_BY_MACOS & set(there), len(set(there))) == (set(), len(BOUND))


@pytest.mark.parametrize("chord", [one for one in BOUND if one.endswith(("Up", "Down"))])
def test_a_field_lets_the_arrows_go_by_even_where_the_system_gives_them_to_text(qapp, monkeypatch, chord):
    pressed, field = QKeySequence(chord)[0], TextField("Amount")
    event = QKeyEvent(
        QEvent.Type.ShortcutOverride, pressed.key(), pressed.keyboardModifiers() | Qt.KeyboardModifier.KeypadModifier
    )
    event.ignore()
    with monkeypatch.context() as mac:
        mac.setattr(QLineEdit, "event", lambda _, event: event.accept() or True)
        field.event(event)
    assert not event.isAccepted()


def test_every_hint_names_its_key_as_the_system_does(table, monkeypatch):
    monkeypatch.setattr(keys, "sequence", lambda chord: QKeySequence(chord.replace("Ctrl", "Meta")))
    gm = table({"name": "Brann", "hp": 5})
    gm.command("brann -1")
    gm.fill({"Real dice": "Real dice: everyone"})
    gm.command("1d6")
    widgets = gm.window.findChildren(QWidget)
    said = gm.words() + " ".join(one.toolTip() + (one.property("placeholderText") or "") for one in widgets)
    assert ("Ctrl" in said, "Meta+K" in said) == (False, True)
