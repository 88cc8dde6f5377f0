import os
import sys
from pathlib import Path

import pytest

# Before Qt is imported: the suite needs no display, and never takes the keyboard from whoever runs it.
os.environ["QT_QPA_PLATFORM"] = "offscreen"
if sys.platform == "win32":  # where that platform finds no fonts by itself
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"]) / "Fonts"))


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPLINE_HOME", str(tmp_path / "home"))


@pytest.fixture
def _abbey_as_sample(monkeypatch):
    monkeypatch.setattr("core.prep.sample.SAMPLE", Path(__file__).with_name("abbey.toml"))
