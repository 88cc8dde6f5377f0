"""Starting points for a campaign."""

from pathlib import Path

import resources
from core.history.campaign import Campaign
from core.prep.bestiary import shipped
from core.prep.encounter import Encounter, Group
from core.prep.shelf import new_key
from core.session_file.replay import import_file
from core.state import State

FIRST_YEAR = 1200


def new_campaign(path: Path, title: str) -> Campaign:
    return Campaign.create(path, State(title=title[:200].strip(), year=FIRST_YEAR))


def sample_campaign(path: Path) -> Campaign:
    campaign, monsters = import_file(resources.FOLDER / "sample.toml", path), shipped()
    grim = Group.of(monsters["church grim"])
    encounters = (
        Encounter(
            "The flooded cloister",
            "They wait under the water, between the pillars. The grim hears the noise and comes from the nave.",
            "roll",
            (Group.of(monsters["grindylow"], "1d4+1"), grim.but(creature=grim.creature.but(arrives=3))),
        ),
        Encounter(
            "Wreckers on the causeway",
            "They want the bell, and will bargain.",
            groups=(Group.of(monsters["bandit"], 6),),
        ),
    )
    campaign.encounters.change("Add the sample encounters", {new_key(): one for one in encounters})
    return campaign
