"""Opening the window, or saying why it cannot be opened."""

import os
import sys
from argparse import Namespace

from core.base.refusal import Refusal

_WITHOUT_A_DISPLAY = (
    "Without one you can save a picture of the window (compline --demo --screenshot table.png), "
    "or use the text commands: replay, import, export, odds, forecast and read."
)


def open_window(args: Namespace) -> None:
    if args.version:
        from importlib.metadata import version

        print(f"compline {version('compline')}")
        return
    if args.campaign and not args.stay and not os.path.exists(args.campaign):  # noqa: PTH110 (never raises)
        raise Refusal(f"{args.campaign}: there is no such campaign file, and no such command. See compline --help.")
    if not _has_display():
        if not args.screenshot:
            raise Refusal(f"there is no display to open the window on. {_WITHOUT_A_DISPLAY}")
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    try:
        from gui.shell.app import run
    except ImportError as error:
        raise Refusal(f"Qt cannot be loaded ({error}). The README lists the system libraries that it needs.") from None
    run(args.campaign, args.demo, args.screenshot, args.stay, _WITHOUT_A_DISPLAY)


def _has_display() -> bool:
    named = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    return named or sys.platform in ("win32", "darwin")
