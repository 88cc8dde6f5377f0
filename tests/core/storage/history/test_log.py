import re
from contextlib import closing
from pathlib import Path
from typing import get_args

import pytest

from core.campaign.actions.registry import AnyAction
from core.storage.history.search import DEATHS, KINDS, OTHER, Search, fights, found
from core.storage.recap.recap import recap
from core.storage.recap.scene import as_text
from core.storage.session_file.replay import import_file
from tests.playing import GOBLIN, perform, play_at_random


@pytest.fixture
def sample(tmp_path):
    with closing(import_file(Path(__file__).parents[3] / "abbey.toml", tmp_path / "sample.compline")) as campaign:
        yield campaign


def labels(campaign, **search):
    ids = found(campaign.store.db, Search(**search), campaign.store.count())
    return [campaign.store.line(one).step.label for one in ids]


def test_the_log_is_found_by_words_session_encounter_character_and_kind(sample):
    perform(sample, "end_fight")
    perform(sample, "end_session")
    perform(sample, "note", note="Ælfgifu's café: 100% gone")
    perform(sample, "add_creature", creature=GOBLIN, count=2)
    perform(sample, "start_fight")
    (latest, _), (ossuary, _) = titled = list(fights(sample.store.db, None).items())
    assert [title for _, title in titled] == ["Goblin 1 and Goblin 2", "Ghouls in the ossuary"]
    assert labels(sample, words="CAFE 100% ælf") == ["Write a note"]
    assert labels(sample, fight=latest) == labels(sample, session=0)[:1] == ["A fight begins"]
    assert labels(sample, fight=ossuary)[0] == "The fight ends"
    assert labels(sample, fight=ossuary, creature="c4", kind="Blows")[0] == "Ghoul 1 attacks Wren"
    assert len(labels(sample, kind=DEATHS)) == 2
    assert sum(len(labels(sample, kind=kind)) for kind in (*KINDS, OTHER)) == len(labels(sample))


def test_notes_are_searched_too(sample):
    assert labels(sample, words="causeway is dry") == ["Session 1 begins: Low tide"]


def test_one_who_takes_the_id_of_an_undone_character_does_not_take_their_steps(campaign):
    perform(campaign, "add_creature", creature={"name": "Bob", "hp": 5})
    perform(campaign, "damage", target="Bob", amount=1)
    campaign.go_to(0)
    perform(campaign, "add_creature", creature={"name": "Cat", "hp": 5})
    assert labels(campaign, creature=campaign.state.creature("Cat").id) == ["Add Cat"]


def test_a_foe_hidden_before_it_is_met_stays_out_and_writing_up_splits_no_session(sample):
    perform(sample, "end_fight")
    perform(sample, "end_session")
    perform(sample, "start_session")
    for name in ("Dragon", "Rat"):
        perform(sample, "add_creature", creature=GOBLIN | {"name": name})
    perform(sample, "start_fight")
    perform(sample, "hide", targets=["Dragon"])
    perform(sample, "edit_session", number=1, notes="Written late")
    perform(sample, "damage", target="Rat", amount=9)
    perform(sample, "end_fight")
    headings = [line for line in recap(sample).decode().splitlines() if line.startswith("##")]
    assert headings[-2:] == ["## Session 2", "### Against Rat"]
    assert headings.count("## Session 1: Low tide") == 1
    assert b"Low tide" in recap(sample, 1)


def test_every_kind_names_real_actions():
    assert {tag for tags in KINDS.values() for tag in tags} <= {
        action.__struct_config__.tag for action in get_args(AnyAction)
    }


def test_the_table_at_any_line_is_as_it_stood_across_snapshots_and_branches(campaign, monkeypatch):
    monkeypatch.setattr("core.storage.history.store._SNAPSHOT_EVERY", 7)
    states = [campaign.state]
    for seed, start in enumerate([0, 13, 3, 30]):
        campaign.go_to(start)
        states += [campaign.state for _ in play_at_random(campaign, seed, steps=15)]
    assert [campaign.store.state_after(line) for line in range(len(states))] == states


def test_the_recap_tells_the_evening_and_keeps_the_secrets(sample):
    perform(sample, "note", note="The abbot is the murderer.")
    perform(sample, "add_creature", creature=GOBLIN | {"name": "Latecomer", "arrives": 9, "xp": 999})
    perform(sample, "damage", target="Pip", amount=9, by="Crypt eel")
    perform(sample, "damage", target="Crypt eel", amount=9)
    perform(sample, "flee", targets=["The Sexton"])
    perform(sample, "condition", target="Ghoul 1", condition={"name": "asleep", "disabling": True})
    perform(sample, "damage", target="Ghoul 2", amount=9)
    sample.undo()
    perform(sample, "end_fight")
    told = recap(sample, 1).decode()
    for line in (
        "### Against Ghoul ×3 and The Sexton",
        "- **Pip died.**",
        "- Odile lost 18 hit points; lost the left eye.",
        "- Slain: Ghoul. Put to flight: The Sexton. Overcome: Ghoul. 204 XP.",
        "- Torches: d8 to d6.",
        "**XP for the foes beaten: 204**",
    ):
        assert line in told.splitlines()
    assert re.findall("eel|murderer|Latecomer|ossuary|causeway", told) == []


@pytest.mark.parametrize("seed", range(3))
def test_any_play_has_a_recap(campaign, seed):
    list(play_at_random(campaign, seed, steps=150))
    assert recap(campaign).startswith(b"# ")


def test_a_name_in_markdown_stays_text():
    assert as_text('<b>*Al*</b>\n# [x](y) "é" 🎲 עברית') == r'\<b\>\*Al\*\</b\> \# \[x\](y) "é" 🎲 עברית'
    assert [as_text(name) for name in ("- Dash", "1984. Smith")] == [r"\- Dash", r"1984\. Smith"]
