import os
import subprocess
import sys

import pytest
from PySide6.QtGui import QColor, QImage

from gui.widgets import theme


def compline(*words, **display):
    env = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and key != "QT_QPA_PLATFORM"}
    command = [sys.executable, "-m", "compline", *map(str, words)]
    return subprocess.run(command, env=env | display, capture_output=True, text=True, timeout=120)


def test_the_screenshot_has_both_charts_drawn(tmp_path):
    done = compline("--demo", "--screenshot", tmp_path / "table.png")
    assert (done.returncode, done.stderr) == (0, "")
    picture = QImage(str(tmp_path / "table.png"))
    assert (picture.width(), picture.height()) == (1366, 768)
    right = {picture.pixel(x, y) for x in range(1040, 1200) for y in range(345, 720)}
    assert {QColor(theme.RED).rgb(), QColor(theme.BLUE).rgb()} <= right


@pytest.mark.skipif(sys.platform != "linux", reason="only X11 has a display to name")
def test_a_display_that_is_not_there_is_explained():
    done = compline("--demo", DISPLAY="nonsense")
    assert done.returncode == 2
    assert "--screenshot" in done.stderr
