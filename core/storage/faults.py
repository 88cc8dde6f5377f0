"""Faults of Compline's own: each is written to a file, for whoever is to mend it."""

import sys
import traceback
from datetime import datetime
from pathlib import Path

from core.storage.recent import home

_LARGEST = 1_000_000


def fault_log() -> Path:
    return home() / "faults.log"


def record_fault(fault: BaseException) -> str:
    """Gives a sentence for the GM."""
    what = f"something went wrong in Compline ({type(fault).__name__}: {str(fault)[:200]})."
    entry = f"{datetime.now().astimezone():%Y-%m-%d %H:%M:%S %z} on {sys.platform}, Python {sys.version.split()[0]}\n"
    entry += "".join(traceback.format_exception(fault)) + "\n"
    try:
        home().mkdir(parents=True, exist_ok=True)
        if fault_log().exists() and fault_log().stat().st_size > _LARGEST:
            fault_log().replace(fault_log().with_suffix(".old.log"))
        with fault_log().open("a", encoding="utf-8", errors="replace") as log:
            log.write(entry)
    except OSError:
        print(entry, file=sys.stderr)
        return what
    return f"{what} The details are in {fault_log()}."
