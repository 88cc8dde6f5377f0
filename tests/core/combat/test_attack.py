import pytest

from core.base.refusal import Refusal
from tests.playing import BRANN, GOBLIN, Game


@pytest.mark.parametrize(
    ("bonus", "ac", "face", "hits"), [(2, 15, 13, True), (2, 15, 12, False), (0, 30, 20, True), (20, 10, 1, False)]
)
def test_an_attack_hits_at_or_above_ac_and_naturals_decide(bonus, ac, face, hits):
    game = Game(BRANN | {"ac": ac}, GOBLIN | {"attack_bonus": bonus})
    game.do("attack", "Brann", [face, 4] if hits else [face], by="Goblin")
    assert game["Brann"].hp == (6 if hits else 10)


def test_a_hit_deals_at_least_one():
    game = Game(BRANN, GOBLIN | {"attacks": [{"damage": "1d4-2"}]})
    assert game.do("attack", "Brann", [15, 1], by="Goblin").text.endswith("1 damage. Brann loses 1 HP: 9 of 10 left.")


def test_pain_lowers_attack_rolls_but_not_damage():
    game = Game(BRANN | {"tokens": {"pain": 2}, "attacks": [{"name": "axe"}]}, GOBLIN)
    game.do("attack", "Goblin", [11], by="Brann")
    game.do("attack", "Goblin", [12, 5], by="Brann")
    assert (game["Goblin"].hp, game["Goblin"].status) == (0, "dead")


def test_one_who_stays_down_is_attacked_as_surprised():
    game = Game(BRANN | {"tokens": {"pain": 1}, "staying_down": True}, GOBLIN)
    assert "8 against AC 9: a miss" in game.do("attack", "Brann", [6], by="Goblin").text


def test_the_unconscious_are_hit_without_a_roll_and_cannot_attack():
    game = Game(BRANN | {"tokens": {"pain": 1}, "unconscious": True, "attacks": [{"name": "axe"}]}, GOBLIN)
    game.do("attack", "Brann", [3], by="Goblin")
    assert game["Brann"].hp == 7
    with pytest.raises(Refusal, match="Brann is down"):
        game.do("attack", "Goblin", by="Brann")
