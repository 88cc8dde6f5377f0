import pytest

from core.base.refusal import Refusal
from tests.playing import ALDOUS, BRANN, GOBLIN, Game


@pytest.fixture
def game():
    game = Game(BRANN, ALDOUS, GOBLIN)
    game.do("start_fight", dice=[5, 2])
    return game


def waiting(game):
    return [game[one].name for one in game.state.fight.waiting]


def test_initiative_is_by_side_each_round_and_a_tie_is_rolled_again(game):
    assert waiting(game) == ["Brann", "Aldous", "Goblin"]
    game.do("next_turn")
    game.do("next_turn")
    game.do("next_turn", dice=[3, 3, 1, 4])
    assert (game.state.fight.round, waiting(game)) == (2, ["Goblin", "Brann", "Aldous"])


def test_a_fixed_order_rolls_no_initiative():
    game = Game(BRANN, GOBLIN, rules={"combat": {"initiative": "foes_first"}})
    game.do("start_fight")
    assert waiting(game) == ["Goblin", "Brann"]


def test_passing_a_turn_runs_its_end_even_for_one_who_cannot_act(game):
    game.do("edit", "Brann", set={"unconscious": True, "tokens": {"bleed": 2}})
    game.do("next_turn")
    assert game["Brann"].hp == 8


def test_the_dead_are_passed_over(game):
    game.do("set_hour", "Aldous", hour=8)
    game.do("next_turn")
    assert waiting(game) == ["Goblin"]


@pytest.mark.parametrize("action", ["retire", "remove_creature"])
def test_leaving_on_ones_own_turn_skips_nobody(game, action):
    game.do(action, "Brann")
    assert waiting(game) == ["Aldous", "Goblin"]


def test_a_newcomer_acts_after_its_side_unless_that_turn_is_over(game):
    game.do("add_creature", creature={"name": "Tam", "hp": 3})
    assert waiting(game) == ["Brann", "Aldous", "Tam", "Goblin"]
    for _ in range(3):
        game.do("next_turn")
    game.do("add_creature", creature={"name": "Wren", "hp": 3})
    game.do("add_creature", creature=GOBLIN)
    assert waiting(game) == ["Goblin", "Goblin 2"]


def test_when_a_fight_ends_the_foes_leave_and_the_party_keeps_its_wounds(game):
    game.do("tokens", "Brann", kind="bleed")
    assert "Brann is still bleeding" in game.do("end_fight").text
    assert [one.name for one in game.state.creatures] == ["Brann", "Aldous"]
    with pytest.raises(Refusal, match="no fight"):
        game.do("next_turn")


def test_a_condition_wears_off_in_its_bearers_own_turns(game):
    game.do("condition", "Brann", condition={"name": "asleep", "rounds": 2, "disabling": True})
    for name in ("Brann", "Goblin", "Goblin"):
        game.do("end_turn", name)
    assert game["Brann"].status == "down"
    game.do("end_turn", "Brann")
    assert (game["Brann"].status, game["Brann"].conditions) == ("up", ())


def test_a_condition_taken_twice_lasts_as_long_as_the_longer_or_until_ended(game):
    for name, rounds in (("prone", 3), ("Prone", 1)):
        game.do("condition", "Brann", condition={"name": name, "rounds": rounds})
    assert list(map(str, game["Brann"].conditions)) == ["Prone for 3 rounds"]
    game.do("end_condition", "Brann", name="PRONE")
    assert game["Brann"].conditions == ()
