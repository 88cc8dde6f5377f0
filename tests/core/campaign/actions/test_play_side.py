import pytest

from core.campaign.actions.play_side import ChoiceMidway
from tests.playing import BRANN, GOBLIN, ISOLDE, Game, library, numbered


def begun(*sheets):
    game = Game(*sheets, rules={"combat": {"initiative": "foes_first"}})
    game.do("start_fight")
    return game


def test_the_foes_take_their_whole_turn_by_the_lines_in_one_step():
    game = begun(
        BRANN,
        {"name": "Tam", "hp": 4, "rank": "back"},
        *numbered(GOBLIN, 2),
        GOBLIN | {"name": "Lurker", "hidden": True},
    )
    step = game.do("play_side", dice=[20, 4, 1])
    assert (step.label, game["Brann"].hp, game["Tam"].hp, game.state.active.name) == (
        "The foes take their turn",
        6,
        4,
        "Brann",
    )


def test_they_use_their_powers_and_not_a_turn_that_is_spent():
    game = begun(BRANN, GOBLIN, GOBLIN | {"name": "Shaman", "powers": [library("Magic missile", uses=1)]})
    game.do("attack", "Brann", by="Goblin", dice=[1])
    game.do("play_side", dice=[2])
    assert (game["Brann"].hp, game["Shaman"].powers[0].left) == (7, 0)


def test_a_question_on_the_way_says_which_blow_put_it():
    game = begun(ISOLDE | {"hp": 1, "heroics": 2}, *numbered(GOBLIN, 2))
    with pytest.raises(ChoiceMidway) as asked:
        game.do("play_side", dice=[1, 20, 6], answers={})
    assert (asked.value.action.by, asked.value.dice_before) == (game["Goblin 2"].id, 1)
    step = game.do("play_side", dice=[1, 20, 6], answers={asked.value.choice.key: True})
    assert (game["Isolde"].hp, step.action["agreed"]) == (1, [asked.value.choice.key])


def test_morale_that_is_due_comes_first_and_the_party_plays_by_its_tactics():
    game = begun(BRANN | {"hp": 0, "tokens": {"bleed": 1}}, *numbered(GOBLIN | {"morale": 5}, 2))
    game.do("damage", "Goblin 1", amount=9)
    game.do("play_side", dice=[12])
    game.do("play_side", tactics={"stay_down": True})
    assert (game["Goblin 2"].fled, game["Brann"].staying_down) == (True, True)
