import pytest

from core.base.refusal import Refusal
from core.odds.usage import uses_left
from core.rules.usage import CHAIN, presets
from tests.playing import BRANN, Game

MEANS = {
    "down-1": (4, 10, 18, 28, 40, 60),
    "down-1-2": (2, 5, 9, 14, 20, 30),
    "down-1-3": (1.333, 3.333, 6, 9.333, 13.333, 20),
    "3-down-1-up": (2.497, 5.986, 10.455, 15.863, 22.085, 28.752),
    "2-down-1-up": (5.812, 13.438, 22.688, 33.188, 44.188, 54.188),
    "1-down-1-up": (60, 116, 166, 208, 240, 260),
    "2-down-2-up": (30, 58, 83, 104, 120, 130),
    "3-down-2-up": (5.881, 13.642, 22.284, 31.247, 39.691, 46.358),
    "jump-2": (2, 4, 7, 10.5, 14.75, 22.625),
    "jump-empty": (2, 4, 6, 8, 10, 15),
    "combo": (3.811, 7.432, 12.485, 18.213, 24.722, 31.467),
    "reverse-1": (60, 56, 50, 42, 32, 20),
    "reverse-1-2": (30, 28, 25, 21, 16, 10),
}


def stocked(**supply):
    game = Game(BRANN)
    game.do("add_usage", usage={"name": "Oil"} | supply)
    return game


@pytest.mark.parametrize("name", MEANS | presets())
def test_each_preset_has_its_published_means(name):
    for die, mean in zip(CHAIN, MEANS[name], strict=True):
        left = uses_left(presets()[name], die)
        assert left.mean == pytest.approx(mean, abs=0.00051)
        assert sum(left.uses) == pytest.approx(1)
        assert sum(count * chance for count, chance in enumerate(left.uses, 1)) == pytest.approx(left.mean)


def test_the_median_and_nine_in_ten_of_a_die_that_ends_one_time_in_four():
    left = uses_left(presets()["down-1"], 4)
    assert (left.median, left.lasts(0.9), left.lasts(0.75), left.lasts(0.1)) == (3, 1, 2, 9)


@pytest.mark.parametrize(
    ("rule", "die", "face", "after"),
    [
        ("down-1-2", 8, 2, 6),
        ("down-1-2", 8, 3, 8),
        ("down-1-2", 4, 1, 0),
        ("combo", 8, 8, 10),
        ("combo", 20, 20, 20),
        ("jump-2", 6, 1, 0),
        ("3-down-2-up", 4, 3, 4),
        ("reverse-1", 20, 1, 0),
    ],
)
def test_a_use_moves_the_die_along_the_chain(rule, die, face, after):
    game = stocked(die=die, rule=rule)
    game.do("use", "Oil", [face])
    assert game.state.supply("Oil").die == after


def test_an_empty_die_is_refused_until_it_is_restocked():
    game = stocked(die=4)
    game.do("use", "Oil", [1])
    with pytest.raises(Refusal, match="empty"):
        game.do("use", "Oil", [1])
    game.do("restock", "Oil")
    assert game.state.supply("Oil").die == 4


def test_a_rule_that_can_never_end_is_refused():
    with pytest.raises(Refusal, match="never end"):
        Game().do("set_usage_rule", name="endless", rule={"moves": [{"faces": [1], "by": -1, "on": [4, 6, 8]}]})


def test_a_deleted_owners_supplies_pass_to_the_party():
    game = stocked(die=6, owner="Brann")
    assert game.state.supply("Oil").owner == game["Brann"].id
    game.do("remove_creature", "Brann")
    assert game.state.supply("Oil").owner is None
