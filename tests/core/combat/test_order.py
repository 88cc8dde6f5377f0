import pytest

from core.base.refusal import Refusal
from tests.playing import ALDOUS, BRANN, GOBLIN, Game, numbered, waiting


def under(mode, *more):
    return Game(BRANN, ALDOUS, GOBLIN, *more, rules={"combat": {"initiative": mode}})


def finish_round(game, dice=()):
    for _ in game.state.fight.waiting[1:]:
        game.do("next_turn")
    game.do("next_turn", dice=dice)


@pytest.mark.parametrize(
    ("mode", "dice", "first", "later_dice", "second"),
    [
        ("side", [1, 2], "GBA", [2, 1], "BAG"),
        ("party_first", [], "BAG", [], "BAG"),
        ("foes_first", [], "GBA", [], "GBA"),
        ("creature", [2, 6, 4], "AGB", [], "AGB"),
        ("creature", [3, 3, 3], "BAG", [], "BAG"),
        ("creature_each_round", [2, 6, 4], "AGB", [5, 1, 6], "GBA"),
        ("hand", [], "BAG", [], "BAG"),
    ],
)
def test_each_mode_rolls_only_its_own_dice_and_orders_by_them(mode, dice, first, later_dice, second):
    game = under(mode)
    game.do("start_fight", dice=dice)
    assert "".join(name[0] for name in waiting(game.state)) == first
    finish_round(game, later_dice)
    assert "".join(name[0] for name in waiting(game.state)) == second


def test_an_order_made_by_hand_lasts_and_only_there_may_the_sides_mix():
    game = under("hand")
    game.do("start_fight")
    game.do("move", "Goblin", to="Aldous")
    finish_round(game)
    assert waiting(game.state) == ["Brann", "Goblin", "Aldous"]
    game.do("set_rules", rules={"combat": {"initiative": "side"}})
    with pytest.raises(Refusal, match="sides mix only"):
        game.do("move", "Goblin", to="Aldous")


def test_by_creature_a_newcomer_goes_last_and_rolls_next_round():
    game = under("creature")
    game.do("start_fight", dice=[5, 3, 1])
    game.do("add_creature", creature=GOBLIN)
    assert waiting(game.state)[-1] == "Goblin 2"
    finish_round(game, [4])
    assert waiting(game.state) == ["Brann", "Goblin 2", "Aldous", "Goblin"]


def test_a_side_acts_in_any_order_and_reordering_does_not_interrupt_that():
    game = under("party_first", BRANN | {"name": "Tam"})
    game.do("start_fight")
    with pytest.raises(Refusal, match="not yet the turn"):
        game.do("act_now", "Goblin")
    game.do("act_now", "Tam")
    game.do("move", "Brann", to="Aldous")
    assert waiting(game.state) == ["Tam", "Aldous", "Brann", "Goblin"]


def test_one_step_ends_a_sides_turn_and_runs_each_end_of_turn():
    game = under("party_first")
    game.do("start_fight")
    game.do("tokens", "Brann", kind="bleed")
    game.do("condition", "Aldous", condition={"name": "dazed", "rounds": 1})
    game.do("end_side")
    assert (waiting(game.state), game["Brann"].hp, game["Aldous"].conditions) == (["Goblin"], 9, ())


@pytest.mark.parametrize(
    ("dice", "round_number", "order"),
    [
        ([2, 3], 1, ["Goblin"]),
        ([3, 1], 1, ["Brann", "Aldous"]),
        ([3, 3, 1, 2], 1, ["Goblin", "Brann", "Aldous"]),
        ([1, 2, 1, 2], 2, ["Goblin", "Brann", "Aldous"]),
    ],
)
def test_a_side_is_surprised_on_1_or_2_and_loses_the_first_round(dice, round_number, order):
    game = under("side")
    game.do("start_fight", dice=dice, surprise="roll")
    assert (game.state.fight.round, waiting(game.state)) == (round_number, order)


def test_the_surprised_are_attacked_at_plus_2_for_the_first_round_only():
    game = under("side")
    game.do("start_fight", surprise="party")
    assert "10 against AC 10: a hit" in game.do("attack", "Brann", [8, 1], by="Goblin").text
    game.do("next_turn", dice=[1, 2])
    assert "8 against AC 10: a miss" in game.do("attack", "Brann", [8], by="Goblin").text


def test_a_condition_counted_on_one_who_is_gone_passes_to_its_bearer():
    game = Game(BRANN, *numbered(GOBLIN, 2))
    game.do("condition", "Brann", condition={"name": "held", "rounds": 1, "on": "Goblin 1"})
    game.do("aftermath")
    assert game["Brann"].conditions
    game.do("remove_creature", "Goblin 1")
    game.do("aftermath")
    assert not game["Brann"].conditions


def test_a_foe_who_comes_over_to_the_party_keeps_its_turn_and_is_seen():
    game = under("hand")
    game.do("hide", targets=["Goblin"])
    game.do("start_fight")
    game.do("edit", "Goblin", set={"side": "party"})
    assert (waiting(game.state), game["Goblin"].hidden) == (["Brann", "Aldous", "Goblin"], False)
