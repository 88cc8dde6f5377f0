import pytest

from core.base.refusal import Refusal
from tests.playing import BRANN, GOBLIN, HARVEY, Game, numbered, waiting

TIMID = GOBLIN | {"morale": 7}
ORC = GOBLIN | {"name": "Orc", "morale": 8}


def fight(*sheets):
    game = Game(BRANN, *sheets, rules={"combat": {"initiative": "foes_first"}})
    game.do("start_fight")
    return game


def prompts(game, *slain):
    """Whether this blow calls for a check, which is then passed over."""
    text = game.do("damage_all", targets=slain, amount=9).text
    if due := bool(game.state.fight.morale_due):
        game.do("stand_firm")
    assert text.count("must check morale") == due
    return due


def test_a_side_checks_at_its_first_loss_and_again_at_half():
    game = fight(*numbered(TIMID, 7))
    assert [prompts(game, f"Goblin {n}") for n in range(1, 7)] == [True, False, False, True, False, False]


def test_one_blow_that_does_both_is_one_check():
    game = fight(*numbered(TIMID, 4))
    assert [prompts(game, "Goblin 1", "Goblin 2"), prompts(game, "Goblin 3")] == [True, False]


def test_one_who_is_down_counts_as_a_loss_but_only_once():
    game = fight(*numbered(TIMID, 5))
    game.do("condition", "Goblin 1", condition={"name": "asleep", "disabling": True})
    game.do("stand_firm")
    game.do("end_condition", "Goblin 1", name="asleep")
    assert not prompts(game, "Goblin 1")


def test_those_with_no_rating_never_check():
    game = fight(*numbered(GOBLIN, 2))
    assert not prompts(game, "Goblin 1")
    with pytest.raises(Refusal, match="morale rating"):
        game.do("morale")


def test_each_group_rolls_once_and_flees_together_above_its_rating_if_the_gm_agrees():
    game = fight(*numbered(TIMID, 2), *numbered(ORC, 2))
    game.do("morale", dice=[8, 8])
    assert (game.state.fight.wavering, len(waiting(game.state))) == (("c2", "c3"), 5)
    game.do("flee", targets=game.state.fight.wavering)
    assert (waiting(game.state), game.state.fight.wavering) == (["Orc 1", "Orc 2", "Brann"], ())
    assert game.state.fight.morale_due == ("foes",)  # half have fled


def test_the_gm_can_overrule_a_failed_check():
    game = fight(TIMID)
    game.do("morale", dice=[12])
    game.do("stand_firm")
    assert (game.state.fight.wavering, game["Goblin"].present) == ((), True)


def test_hidden_foes_neither_count_nor_roll():
    game = fight(*numbered(TIMID, 4), *numbered(ORC | {"hidden": True}, 4))
    assert [prompts(game, "Goblin 1"), prompts(game, "Goblin 2")] == [True, True]
    assert "Orc" not in game.do("morale", dice=[2]).text


def test_a_retainer_checks_against_loyalty_and_is_on_the_bench_after_fleeing():
    game = fight(HARVEY | {"employer": "c1", "loyalty": 6}, GOBLIN)
    game.do("morale", dice=[7], side="party")
    game.do("flee", targets=game.state.fight.wavering)
    game.do("end_fight")
    assert (game["Harvey"].benched, game["Harvey"].fled) == (True, False)
