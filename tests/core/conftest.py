from contextlib import closing

import pytest

from core.storage.history.campaign import Campaign
from tests.playing import ALDOUS, BRANN, GOBLIN, Game


@pytest.fixture
def campaign(tmp_path):
    opening = Game(BRANN, ALDOUS, GOBLIN, year=1200).state
    with closing(Campaign.create(tmp_path / "abbey.compline", opening)) as campaign:
        yield campaign
