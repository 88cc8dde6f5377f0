"""From a cold process to a usable sample campaign, beside a bare PySide6 window with one pyqtgraph chart.

Run: uv run python benchmarks/startup.py [--runs 15]
Both are timed from the spawn until they have painted. Memory is read from /proc, so only on Linux.
"""

import argparse
import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BARE = """
import pyqtgraph as pg
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

class Chart(pg.PlotWidget):
    def paintEvent(self, event):
        super().paintEvent(event)
        QTimer.singleShot(0, lambda: print("painted", flush=True))

app = QApplication([])
chart = Chart()
chart.plot([1, 3, 2])
chart.resize(1366, 768)
chart.show()
app.exec()
"""
# The real command, watched from a timer. It is usable once the hit bar is painted and has the cursor.
COMPLINE = """
import compline.window
from compline.cli import main

def painted(window, event):
    if hasattr(window, "seen"):
        return
    window.seen = True
    assert window.workspace.table.middle.isAncestorOf(window.focusWidget())
    later(0, lambda: (print("painted", flush=True), watch(window)))

def watch(window):
    if all(chart.plot and chart.figure for chart in window.workspace.table.charts):
        window.repaint()
        print(window.odds.process.processId(), flush=True)
    else:
        later(5, lambda: watch(window))

# The window is hooked once the command has got as far as loading Qt, so that all happens in its usual order.
def begin_and_hook(stack, begin=compline.window._sample_on_its_way):
    global later
    waiting = begin(stack)
    from gui.shell import quick_start
    quick_start.begin()
    from gui.shell.window import QTimer, Window
    Window.paintEvent, later = painted, QTimer.singleShot
    return waiting

compline.window._sample_on_its_way = begin_and_hook
main(["--demo"])
"""


def megabytes(pid: int) -> float:
    status = Path(f"/proc/{pid}/status")
    return int(status.read_text().split("VmRSS:")[1].split()[0]) / 1024 if status.exists() else float("nan")


def started(program: str) -> tuple[float, float, float]:
    """Seconds until it has painted, and until its odds are drawn too; and its memory then."""
    with tempfile.TemporaryDirectory() as folder:
        own = os.environ | {"COMPLINE_HOME": folder, "TMPDIR": folder}
        began = time.perf_counter()
        with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE, text=True, env=own) as process:
            assert process.stdout
            if process.stdout.readline() != "painted\n":
                raise SystemExit("The window did not open.")
            painted = time.perf_counter() - began
            worker = [int(process.stdout.readline())] if program == COMPLINE else []
            drawn, memory = time.perf_counter() - began, sum(map(megabytes, [process.pid, *worker]))
            process.kill()
    return painted, drawn, memory


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=15)
    for package in ("compline", "core", "gui", "resources"):  # as an installer does, and has done for the libraries
        compileall.compile_dir(Path(__file__).parents[1] / package, quiet=1)
    runs = [(started(BARE), started(COMPLINE)) for _ in range(parser.parse_args().runs + 1)][1:]
    bare, ours = ([statistics.median(one) for one in zip(*side, strict=True)] for side in zip(*runs, strict=True))
    usable, drawn = (statistics.median(one[place] / theirs[0] for theirs, one in runs) for place in (0, 1))
    print(f"The bare window: {bare[0]:.2f} s, {bare[2]:.0f} MB")
    print(f"Compline is usable in {ours[0]:.2f} s, {usable:.2f} times that")
    print(f"Its charts and odds are drawn in {ours[1]:.2f} s, {drawn:.2f} times (target 2)")
    print(f"The window and the odds worker hold {ours[2]:.0f} MB (target 300)")


if __name__ == "__main__":
    main()
