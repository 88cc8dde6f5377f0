import tomllib
from contextlib import closing
from typing import get_args

import pytest

from core.base.refusal import Refusal
from core.campaign.actions.registry import AnyAction
from core.prep.sample import new_campaign, sample_campaign
from core.rules.combat_options import INITIATIVE
from core.storage.session_file.read import parse_session
from core.storage.session_file.replay import import_file, replay
from core.storage.session_file.write import export
from tests.playing import AWKWARD, perform, play_at_random


def assert_round_trip(campaign, session=None):
    log = export(campaign, session)
    file = campaign.store.path.with_name(f"log-{session}.toml")
    file.write_bytes(log)
    with closing(import_file(file, file.with_suffix(".compline"))) as copy:
        assert export(copy).decode().split("\n") == log.decode().split("\n")
        return copy.state


@pytest.mark.parametrize("seed", range(3))
def test_a_log_of_every_kind_of_action_survives_import_and_agrees_with_the_rules(campaign, seed):
    played, modes = set(), set()
    for step in play_at_random(campaign, seed, steps=350):
        played.add(step.action["action"])
        if step.action["action"] == "start_fight":
            modes.add(campaign.state.rules.combat.initiative)
    assert modes == set(INITIATIVE)
    assert played == {action.__struct_config__.tag for action in get_args(AnyAction)}
    assert assert_round_trip(campaign) == campaign.state
    recomputed = replay(parse_session(export(campaign).decode()), recompute=True)
    assert (recomputed.differences, recomputed.state) == ((), campaign.state)
    for session in campaign.state.sessions[-3:]:
        assert_round_trip(campaign, int(session.id))


@pytest.mark.parametrize("text", AWKWARD)
def test_awkward_text_comes_back_as_it_was_typed(campaign, text):
    perform(campaign, "set_title", title=text)
    perform(campaign, "edit", target="Brann", set={"name": text, "notes": text})
    perform(campaign, "note", note=text)
    state = assert_round_trip(campaign)
    assert state.title == state.creatures[0].name == state.creatures[0].notes == text.strip()


def test_a_default_that_was_spelled_out_does_not_change_the_bytes(campaign):
    perform(campaign, "edit", target="Brann", set={"tokens": {}, "abilities": {"str": 10}})
    perform(campaign, "remove_creature", target="Brann")
    assert_round_trip(campaign)


def test_clearing_a_fights_name_survives_import(campaign):
    perform(campaign, "start_fight", title="Ambush")
    assert perform(campaign, "name_fight", title="").text == "The fight's name is cleared."
    assert_round_trip(campaign)


def test_a_new_campaign_and_the_sample_survive_import(tmp_path):
    (tmp_path / "new").mkdir()
    with closing(new_campaign(tmp_path / "new" / "a.compline", " Padded ")) as new:
        assert assert_round_trip(new).title == "Padded"
    with closing(sample_campaign(tmp_path / "sample.compline")) as sample:
        assert assert_round_trip(sample).fight.round == 2


def test_an_event_is_a_block_with_its_time_round_sentence_dice_and_changes(campaign):
    step = perform(campaign, "damage", target="Brann", amount="1d4")
    log = export(campaign).decode()
    assert "\n[[event]]\n" in log
    (event,) = tomllib.loads(log)["event"]
    (rolled,) = event["dice"]
    assert (event["time"], event["round"]) == (step.time, 0)
    assert event["text"] == f"Brann is hit for {rolled}. Brann loses {rolled} HP: {10 - rolled} of 10 left."
    assert event["changes"] == [{"at": "creature/c1/hp", "from": 10, "to": 10 - rolled}]


def test_undone_steps_are_not_exported(campaign):
    before = export(campaign)
    perform(campaign, "note", note="Never mind")
    campaign.undo()
    assert export(campaign) == before


def test_one_game_session_stands_alone(campaign):
    for amount in (1, 2, 3):
        perform(campaign, "start_session")
        perform(campaign, "damage", target="Brann", amount=amount)
        perform(campaign, "end_session")
        perform(campaign, "note", note="Between sessions")
    perform(campaign, "edit_session", number=2, title="Written up later")
    played = replay(parse_session(export(campaign, 2).decode()))
    assert (played.opening.creature("Brann").hp, played.state.creature("Brann").hp) == (9, 7)
    actions = [step.action["action"] for step in played.steps]
    assert actions == ["start_session", "damage", "end_session", "edit_session"]
    assert played.state.sessions[1].title == "Written up later"
    with pytest.raises(Refusal, match="no session 4"):
        export(campaign, 4)
