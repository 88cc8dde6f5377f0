"""Opening the window, or saying why it cannot be opened."""

import os
import subprocess
import sys
import tempfile
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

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
    with ExitStack() as stack:
        scratch = _sample_on_its_way(stack) if args.demo else None
        try:
            from gui.shell import quick_start

            quick_start.begin()
            from gui.shell.app import run
        except ImportError as error:
            raise Refusal(
                f"Qt cannot be loaded ({error}). The README lists the system libraries that it needs."
            ) from None
        run(args.campaign, scratch, args.screenshot, args.stay, _WITHOUT_A_DISPLAY)


def _sample_on_its_way(stack: ExitStack) -> Callable[[], Path]:
    """Gives a function that waits for a scratch copy of the sample, which another process is making."""
    path = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="compline-"))) / "Sample.compline"
    command = [sys.executable, "-P", "-m", "core.prep.sample", str(path)]
    maker = stack.enter_context(subprocess.Popen(command, stderr=subprocess.PIPE, text=True, errors="replace"))

    def wait() -> Path:
        if (said := maker.communicate()[1]) and maker.returncode:
            raise Refusal(f"the sample cannot be made ({said.splitlines()[-1]}).")
        return path

    return wait


def _has_display() -> bool:
    named = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    return named or sys.platform in ("win32", "darwin")
