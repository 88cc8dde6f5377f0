import pytest

from core.rules.classes import SAVES, built_in_classes
from tests.playing import Game

CLASSES = {
    "Cleric": (6, "1: 11 12 14 16 15; 5: 9 10 12 14 12; 9: 6 7 9 11 9; 13: 3 5 7 8 7"),
    "Dwarf": (8, "1: 8 9 10 13 12; 4: 6 7 8 10 10; 7: 4 5 6 7 8; 10: 2 3 4 4 6"),
    "Elf": (6, "1: 12 13 13 15 15; 4: 10 11 11 13 12; 7: 8 9 9 10 10; 10: 6 7 8 8 8"),
    "Fighter": (8, "1: 12 13 14 15 16; 4: 10 11 12 13 14; 7: 8 9 10 10 12; 10: 6 7 8 8 10; 13: 4 5 6 5 8"),
    "Halfling": (6, "1: 8 9 10 13 12; 4: 6 7 8 10 10; 7: 4 5 6 7 8"),
    "Magic-user": (4, "1: 13 14 13 16 15; 6: 11 12 11 14 12; 11: 8 9 8 11 8"),
    "Thief": (4, "1: 13 14 13 16 15; 5: 12 13 11 14 13; 9: 10 11 9 12 10; 13: 8 9 7 10 8"),
}


@pytest.mark.parametrize("name", CLASSES)
def test_a_built_in_class_gives_its_die_saves_and_bonus_at_every_level(name):
    die, text = CLASSES[name]
    ranks = [[int(word) for word in rank.replace(":", "").split()] for rank in text.split(";")]
    for level in range(1, 16):
        reached = [saves for start, *saves in ranks if start <= level]
        sheet = built_in_classes()[name].defaults(level)
        assert [sheet[f"save_{save}"] for save in SAVES] == reached[-1]
        assert (sheet["hit_die"], sheet["attack_bonus"]) == (die, (0, 2, 5, 7, 9)[len(reached) - 1])


def test_a_campaigns_own_class_replaces_the_built_in_one_until_it_is_dropped():
    game = Game()
    game.do(
        "set_class", name="thief", defaults={"hit_die": 6, "ranks": [{"level": 1, "attack_bonus": 1, "saves": [9] * 5}]}
    )
    assert ("Thief" in game.state.all_classes, game.state.all_classes["thief"].defaults(3)["max_hp"]) == (False, 13)
    game.do("set_class", name="THIEF")
    assert game.state.all_classes == built_in_classes()
