from core.base.validation import canonical, exactly, plain
from core.campaign.state import State
from tests.playing import BRANN, Game, play_at_random


def test_the_canonical_form_leaves_out_a_default_that_was_spelled_out():
    spelled_out = Game(BRANN | {"tokens": {"pain": 0}, "abilities": {}}, rules={"doom": {}}, tables={}).state
    assert canonical(spelled_out) == {"next_id": 2, "creature": [BRANN | {"id": "c1"}]}


def test_both_written_forms_of_a_state_read_back_as_that_state(campaign):
    for _ in play_at_random(campaign, seed=4, steps=80):
        assert exactly(canonical(campaign.state), State) == exactly(plain(campaign.state), State) == campaign.state
