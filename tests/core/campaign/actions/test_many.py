import pytest

from core.base.refusal import Refusal
from core.rules.play import ChoiceNeeded
from tests.playing import BRANN, GHOUL, GOBLIN, ISOLDE, OSRIC, Game, numbered

GOBLINS = ["Goblin 1", "Goblin 2", "Goblin 3"]


def hit_points(game):
    return [one.hp for one in game.state.creatures]


def test_a_group_takes_its_targets_in_turn_and_each_attack_is_marked():
    game = Game(BRANN, OSRIC, *numbered(GOBLIN, 3))
    step = game.do("attacks", dice=[15, 1, 15, 2, 15, 3], targets=["Brann", "Osric"], by=GOBLINS)
    assert hit_points(game)[:2] == [6, 4]
    assert [result.text[:8] for result in step.results if result.opens] == GOBLINS


def test_attackers_move_on_from_the_dead_and_stop_when_none_is_left():
    game = Game(BRANN | {"attacks": [{"damage": 9}] * 3}, *numbered(GOBLIN, 2))
    game.do("attacks", dice=[15, 15], targets=GOBLINS[:2], by=["Brann"])
    assert hit_points(game) == [10, 0, 0]
    with pytest.raises(Refusal, match="nobody there is able"):
        game.do("attacks", targets=["Brann"], by=GOBLINS[:2])


def test_a_blast_is_rolled_once_and_halved_for_those_named_and_those_who_save():
    game = Game(*numbered(GOBLIN | {"hp": 20}, 3))
    game.do("damage_all", dice=[11, 15, 14], targets=GOBLINS, amount="3d6", half=GOBLINS[:1], save="breath")
    assert hit_points(game) == [15, 15, 9]
    game.do("damage_all", targets=GOBLINS, amount=1, half=GOBLINS)
    game.do("heal_all", dice=[2], targets=GOBLINS[1:], amount="1d4")
    assert hit_points(game) == [14, 16, 10]
    with pytest.raises(Refusal, match="not among those hit"):
        game.do("damage_all", targets=GOBLINS[1:], amount=1, half=GOBLINS[:1])


@pytest.mark.parametrize(
    ("keys", "dice", "hits"),
    [
        ({"action": "attacks", "targets": ["c1"], "by": ["Ghoul"]}, [15, 2, 20, 15, 3], [6, 8]),
        ({"action": "damage_all", "targets": ["c1", "c2"], "amount": 3}, [], [5, 8]),
    ],
)
def test_each_blow_offers_a_heroic_save_which_stops_its_rider_too_and_is_recorded(keys, dice, hits):
    sheets = [*numbered(ISOLDE | {"heroics": 3}, 2), GHOUL]
    game, again = Game(*sheets), Game(*sheets)
    with pytest.raises(ChoiceNeeded):
        game.do(**keys, dice=dice, answers={"heroic_save 1": False})
    step = game.do(**keys, dice=dice, answers={"heroic_save 1": False, "heroic_save 2": True})
    assert (list(step.action["heroic_saves"]), hit_points(game)[:2]) == ([2], hits)
    again.do(**step.action, dice=dice)
    assert again.state == game.state
