"""An unexpected exception is written to a file and shown, and play goes on."""

import time
import traceback
from collections.abc import Callable
from types import TracebackType

from core.base.refusal import Refusal
from core.storage.faults import record_fault

# Seconds. A fault in painting recurs when its own notice is painted.
_QUIET = 15


class FaultReporter:
    """For `sys.excepthook`."""

    def __init__(self, notify: Callable[[str], object], refused: Callable[[Refusal], object]) -> None:
        self._notify, self._refused = notify, refused
        self._told: dict[tuple[str, int | None], float] = {}

    def __call__(self, kind: type[BaseException], fault: BaseException, trace: TracebackType | None) -> None:
        frames = traceback.extract_tb(trace)
        place = (frames[-1].filename, frames[-1].lineno) if frames else ("", 0)
        painting = any(frame.name.startswith("paint") or frame.name == "data" for frame in frames)
        if painting and time.monotonic() < self._told.get(place, 0):
            return
        self._told[place] = time.monotonic() + _QUIET
        if isinstance(fault, Refusal):  # a file that has failed under a view
            self._refused(fault)
        else:
            self._notify(f"{record_fault(fault)} Every finished step is saved, and you can play on.")
