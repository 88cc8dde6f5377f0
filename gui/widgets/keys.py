"""Keys as each system has them. What is written Ctrl here is Command on a Mac."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

# Keys that macOS keeps for itself, and what stands in for each there.
_ON_A_MAC = {"Ctrl+M": "Ctrl+Shift+M"}
_TEXT_KEYS = (Qt.Key.Key_A, Qt.Key.Key_C, Qt.Key.Key_V, Qt.Key.Key_X)
_Held = Qt.KeyboardModifier


def sequence(keys: str) -> QKeySequence:
    return QKeySequence(_ON_A_MAC.get(keys, keys) if sys.platform == "darwin" else keys)


def native(keys: str) -> str:
    """For a hint."""
    return sequence(keys).toString(QKeySequence.SequenceFormat.NativeText).replace("Return", "Enter")


def is_a_command(event: QKeyEvent) -> bool:
    """Whether a one-line field must let a key go by, whatever the system would have it do there."""
    held = event.modifiers() & ~_Held.KeypadModifier  # a Mac counts the arrows as the keypad's
    if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
        return bool(held & (_Held.ControlModifier | _Held.AltModifier))
    letter = Qt.Key.Key_A <= event.key() <= Qt.Key.Key_Z and event.key() not in _TEXT_KEYS
    return letter and held in (_Held.ControlModifier, _Held.ControlModifier | _Held.ShiftModifier)
