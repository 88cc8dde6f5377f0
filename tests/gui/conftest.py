from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication

from core.storage.history.campaign import Campaign
from core.storage.session_file.replay import import_file
from gui.widgets import theme
from gui.widgets.layout import discard
from tests.gui.gm import GM
from tests.playing import Game


@pytest.fixture(scope="session")
def _themed(qapp):
    theme.apply(qapp)


@pytest.fixture
def launch(qtbot, _themed):
    launched = []

    def start():
        launched.append(GM(qtbot))
        return launched[-1]

    yield start
    leaked = QApplication.activeModalWidget()
    for gm in launched:
        gm.window.shut()
        discard(gm.window)
        gm.settle()
    assert leaked is None


@pytest.fixture
def sample(launch, _abbey_as_sample):
    gm = launch()
    gm.press("Open the sample")
    return gm


@pytest.fixture
def gm(launch, tmp_path):
    """In round 2, on Ghoul 2's turn, with Brann selected and holding 3 Pain and 1 Bleed."""
    gm = launch()
    gm.window.show_campaign(import_file(Path(__file__).with_name("ossuary.toml"), tmp_path / "ossuary.compline"))
    return gm


@pytest.fixture
def fresh(launch):
    gm = launch()
    gm.begin("A mix", "Fresh")
    return gm


@pytest.fixture
def table(launch, tmp_path):
    def open_with(*sheets):
        gm, state = launch(), Game(*sheets, rules={"combat": {"initiative": "party_first"}}).state
        gm.window.show_campaign(Campaign.create(tmp_path / "table.compline", state))
        return gm

    return open_with
