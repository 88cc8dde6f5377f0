import pytest

from core.base.refusal import Refusal
from core.campaign.actions.kits import kits_for
from core.systems.hit_die.options import HitDieOptions
from tests.playing import GOBLIN, HARVEY, Game


def harvey(options=None, **sheet):
    return Game(HARVEY | sheet, GOBLIN, rules={"hit_die": options or {}})


def hit(game, amount, *dice, **keys):
    game.do("damage", "Harvey", dice, amount=amount, **keys)
    return game["Harvey"].die


@pytest.mark.parametrize(
    ("die", "rolls"),
    [(4, "AND222222222"), (6, "ANNDD2222222"), (8, "AANNDD222222"), (10, "AANNNDDD2222"), (12, "AAANNNDDDD22")],
)
def test_damage_from_1_to_12_calls_for_the_roll_in_the_table(die, rolls):
    letters = {(2, True): "A", (1, False): "N", (2, False): "D", (3, False): "2"}
    calls = [HitDieOptions().call_for(die, damage) for damage in range(1, 13)]
    assert "".join(letters[call.dice, call.best] for call in calls) == rolls


@pytest.mark.parametrize(
    ("amount", "faces", "die"),
    [(2, (1, 3), 8), (2, (2, 1), 6), (3, 3, 8), (3, 2, 6), (5, (8, 2), 6), (5, (3, 3), 8), (99, (1, 1, 1), 6)],
)
def test_the_die_drops_one_size_when_the_face_kept_is_1_or_2(amount, faces, die):
    assert hit(harvey(), amount, faces) == die


def test_the_best_or_worst_of_several_needs_each_face():
    with pytest.raises(Refusal, match="each face"):
        hit(harvey(), 5, 9)


def test_damage_is_compared_with_the_present_die():
    assert hit(harvey(hit_die=12, die_now=4), 4, (4, 4, 2)) == 0


def test_armour_and_cover_come_off_first_and_may_leave_no_roll():
    assert hit(harvey(armour=2), 5, cover=3) == 8
    assert hit(harvey(armour=2), 8, 1, cover=3) == 6


def test_unscaled_every_hit_that_gets_through_is_one_roll():
    game = harvey({"scaled": False}, armour=1)
    assert [hit(game, 1), hit(game, 2, 1), hit(game, 50, 2)] == [8, 6, 4]


@pytest.mark.parametrize(
    ("dice", "mean"), [("1d6", 3), ("1d10", 5), ("4d4", 10), ("1d6+2", 5), ("1d8-1d4", 2), ("1d4-9", 0)]
)
def test_fixed_damage_is_the_mean_rounded_down_with_no_roll(dice, mean):
    game = harvey({"fixed_damage": True}, armour=20)
    assert game.do("damage", "Harvey", amount=dice).label == f"Harvey is hit for {mean}"


def test_fixed_damage_holds_for_an_attack_but_not_against_other_systems():
    game = harvey({"fixed_damage": True})
    game.do("attack", "Harvey", [15, 2], by="Goblin")
    game.do("damage", "Goblin", [1], amount="1d6")
    assert (game["Harvey"].die, game["Goblin"].hp) == (6, 4)


def test_out_of_action_is_down_and_further_hits_change_nothing():
    game = harvey(hit_die=4)
    assert (hit(game, 2, 1), hit(game, 99), game["Harvey"].status) == (0, 0, "down")


def test_any_healing_is_one_size_and_never_above_the_starting_die():
    game, sizes = harvey(hit_die=6, die_now=0), []
    for amount in (0, 50, 1, 1):
        game.do("heal", "Harvey", amount=amount)
        sizes.append(game["Harvey"].die)
    assert sizes == [0, 4, 6, 6]


def test_the_starting_die_is_at_most_a_d12_and_caps_the_present_one():
    game = harvey(hit_die=12, die_now=10)
    game.do("edit", "Harvey", set={"hit_die": 6})
    assert (game["Harvey"].die, game["Harvey"].hurt()) == (6, False)
    with pytest.raises(Refusal, match="at most a d12"):
        harvey(hit_die=20)


def test_a_campaigns_own_bands_are_used_and_must_rise():
    assert hit(harvey({"bands": [[0, 20, 30]] * 5}), 20, 1) == 6
    with pytest.raises(Refusal, match="d4"):
        harvey({"bands": [[3, 2, 4]] * 5})


def test_occupations_have_the_core_games_dice():
    assert {name: kit.sheet["hit_die"] for name, kit in kits_for("hit_die").callings.items()} == {
        "Bruiser": 10,
        "Adventurer": 8,
        "Philanthropist": 8,
        "Ruffian": 6,
        "Scholar": 4,
    }
