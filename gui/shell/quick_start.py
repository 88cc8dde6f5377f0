"""Savings in the time to start."""

import builtins
import gc
import os

from PySide6.QtCore import QTimer


def begin() -> None:
    """Call this before the rest of the window's code is imported."""
    # PySide reads the source of every module that is imported, in search of a feature that Compline never uses.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    gc.disable()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's arrays here are small, and its threads slow to start


def end_soon() -> None:
    QTimer.singleShot(3000, end)


def end() -> None:
    gc.freeze()  # most of what is loaded by now lasts as long as the process
    gc.enable()
