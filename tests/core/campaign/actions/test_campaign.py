import pytest

from core.base.refusal import Refusal
from tests.playing import BRANN, Game


def test_changing_one_option_leaves_the_rest():
    game = Game(rules={"doom": {"steps": "add"}, "death_tokens": {"rescue": True}})
    assert game.do("set_rules", rules={"doom": {"literal_hours": "yes"}}).text == "House rules: literal hours on."
    rules = game.state.rules
    assert (rules.doom.steps, rules.doom.literal_hours, rules.death_tokens.rescue) == ("add", True, True)


def test_switching_stay_down_off_gets_everyone_up():
    game = Game(BRANN | {"tokens": {"pain": 1}, "staying_down": True})
    game.do("set_rules", rules={"death_tokens": {"addons": ["pain"]}})
    assert game["Brann"].status == "up"


def test_a_campaigns_table_replaces_the_built_in_one_until_it_is_dropped():
    game = Game()
    built_in = game.state.book.death_table("fire")
    game.do("set_table", name="Fire", rows=[{"upto": 1, "text": "Singed."}])
    assert [row.text for row in game.state.book.death_table("FIRE")] == ["Singed."]
    game.do("set_table", name="fire")
    assert game.state.book.death_table("fire") == built_in


def test_one_game_session_is_open_at_a_time_and_steps_belong_to_it():
    game = Game()
    assert game.do("start_session", title="Low tide").session == 1
    with pytest.raises(Refusal, match="still under way"):
        game.do("start_session")
    assert game.do("end_session", notes="Wet.").session == 1
    assert game.do("note", note="Shopping").session == 0
    assert (game.state.sessions[0].title, game.state.sessions[0].notes) == ("Low tide", "Wet.")
