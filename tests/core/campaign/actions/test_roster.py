import pytest

from core.base.refusal import Refusal
from core.rules.classes import built_in_classes
from tests.playing import ALDOUS, BRANN, GOBLIN, Game


def test_a_group_rolls_its_own_hit_points_and_numbers_carry_on():
    game = Game(GOBLIN)
    game.do("add_creature", dice=[1, 6], creature=GOBLIN, count=2, roll_hp="1d8-1")
    assert [(one.name, one.hp) for one in game.state.creatures] == [("Goblin", 5), ("Goblin 2", 1), ("Goblin 3", 5)]


def test_an_id_is_never_used_twice():
    game = Game(GOBLIN)
    first = game["Goblin"].id
    game.do("remove_creature", "Goblin")
    game.do("add_creature", creature=GOBLIN)
    assert game["Goblin"].id != first


def test_a_shared_name_needs_an_id_unless_one_is_retired():
    game = Game(BRANN, BRANN)
    with pytest.raises(Refusal, match="Use an id: c1 or c2"):
        game.do("damage", "Brann", amount=1)
    game.do("retire", "c1")
    assert game["brann"].id == "c2"


def test_an_edit_says_what_changed_and_keeps_hit_points_within_the_maximum():
    step = Game(BRANN).do("edit", "Brann", set={"max_hp": 6})
    assert step.text == "Brann's sheet is changed by hand: HP 10 to 6, maximum HP 10 to 6."


@pytest.mark.parametrize("key", ["hp", "max_hp"])
def test_one_who_had_no_hit_points_is_not_killed_by_gaining_them(key):
    game = Game(ALDOUS)
    game.do("edit", "Aldous", set={"harm": "classic", key: 7})
    assert (game["Aldous"].status, game["Aldous"].hp, game["Aldous"].max_hp) == ("up", 7, 7)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"set": {"hp": 9}}, "above the maximum"),
        ({"set": {"id": "x"}}, "id cannot be changed"),
        ({"set": {"dead": False}}, "would still be dead"),
        ({"set": {"moral": 7}}, "Did you mean “morale”"),
        ({"clear": ["moral"]}, "Did you mean “morale”"),
    ],
)
def test_an_edit_that_does_not_fit_is_refused(keys, cause):
    with pytest.raises(Refusal, match=cause):
        Game(GOBLIN | {"hp": 0, "max_hp": 5}).do("edit", "Goblin", **keys)


@pytest.mark.parametrize(
    ("name", "level", "numbers"),
    [
        ("Fighter", 3, (8, 0, 12, 16)),
        ("Fighter", 13, (8, 9, 4, 8)),
        ("Cleric", 5, (6, 2, 9, 12)),
        ("Dwarf", 10, (8, 7, 2, 6)),
        ("Elf", 7, (6, 5, 8, 10)),
        ("Halfling", 4, (6, 2, 6, 10)),
        ("Magic-user", 11, (4, 5, 8, 8)),
        ("Thief", 8, (4, 2, 12, 13)),
    ],
)
def test_a_class_fills_in_a_sheet_for_its_level(name, level, numbers):
    defaults = built_in_classes()[name].defaults(level)
    assert tuple(defaults[key] for key in ("hit_die", "attack_bonus", "save_death", "save_spells")) == numbers
