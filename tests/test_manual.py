import re
from pathlib import Path
from typing import get_args

from core.campaign.actions.registry import AnyAction
from core.storage.session_file.read import parse_session
from core.storage.session_file.replay import replay
from core.systems.registry import CREATURE_TYPES

FILES = (Path(__file__).parents[1] / "docs" / "files.md").read_text(encoding="utf-8")


def test_the_manual_names_every_action_and_creature_key():
    names = {action.__struct_config__.tag for action in get_args(AnyAction)}
    names |= {key for kind in (*get_args(AnyAction), *CREATURE_TYPES.values()) for key in kind.__struct_encode_fields__}
    assert {name for name in names if f"`{name}`" not in FILES} == set()


def test_the_manuals_example_plays():
    played = replay(parse_session(re.search(r"```toml\n(.*?)```", FILES, re.DOTALL)[1]))
    ysolde = played.state.creature("Ysolde")
    assert (ysolde.hp, ysolde.tokens.pain) == (0, 1)
