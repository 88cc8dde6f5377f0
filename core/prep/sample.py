"""Starting points for a campaign."""

import gc
import os
import sys
from pathlib import Path

import resources
from core.campaign.encounter import Encounter
from core.campaign.state import State
from core.prep.bestiary import shipped
from core.storage.history.campaign import Campaign
from core.storage.session_file.read import parse_session
from core.storage.session_file.replay import replay
from core.storage.shelf import new_key
from core.systems.registry import OWN_RULE, PortableRule

FIRST_YEAR = 1200
SAMPLE = resources.FOLDER / "sample.toml"


def new_campaign(path: Path, title: str, game: str = "", own: PortableRule | None = None) -> Campaign:
    """With a rule of its `own`, that is the game."""
    state = State(title=title[:200].strip(), year=FIRST_YEAR, game=game)
    if own:
        state = state.but(game=OWN_RULE, house_rules={own.name: own.rule}, tables=own.tables)
    return Campaign.create(path, state)


def sample_campaign(path: Path) -> Campaign:
    played = replay(parse_session(SAMPLE.read_text(encoding="utf-8")))
    campaign, monsters = Campaign.create(path, played.opening, played.steps, played.state), shipped()
    grim = monsters["church grim"].group()
    encounters = (
        Encounter(
            "The flooded cloister",
            "They wait under the water, between the pillars. The grim hears the noise and comes from the nave.",
            "roll",
            (monsters["grindylow"].group("1d4+1"), grim.but(creature=grim.creature.but(arrives=3))),
        ),
        Encounter(
            "Wreckers on the causeway",
            "They want the bell, and will bargain.",
            groups=(monsters["bandit"].group(6),),
        ),
    )
    campaign.encounters.change("Add the sample encounters", {new_key(): one for one in encounters})
    return campaign


def main() -> None:
    """`--demo` has the sample made by a second process, while the first is loading Qt."""
    gc.disable()
    sample_campaign(Path(sys.argv[-1])).close()
    os._exit(0)  # the window is waiting, and there is nothing to tidy


if __name__ == "__main__":
    main()
