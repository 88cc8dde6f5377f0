"""Starting points for a campaign."""

from pathlib import Path

import resources
from core.history.campaign import Campaign
from core.session_file.replay import import_file
from core.state import State

FIRST_YEAR = 1200


def new_campaign(path: Path, title: str) -> Campaign:
    return Campaign.create(path, State(title=title[:200].strip(), year=FIRST_YEAR))


def sample_campaign(path: Path) -> Campaign:
    return import_file(resources.FOLDER / "sample.toml", path)
