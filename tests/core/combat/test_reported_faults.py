"""Faults that GMs have reported in other trackers."""

from contextlib import closing

import pytest

from core.campaign.player_view import player_view
from core.rules.combat_options import INITIATIVE
from core.storage.history.campaign import Campaign
from tests.playing import ALDOUS, BRANN, GOBLIN, Game, numbered, perform, waiting

VETERAN = GOBLIN | {"name": "Veteran"}


def foes(campaign):
    with closing(Campaign(campaign.store.path)) as reopened:
        return [one.name for one in reopened.state.on_side("foes")]


def under(mode, *sheets, **options):
    return Game(*sheets, rules={"combat": {"initiative": mode, **options}})


def test_starting_the_next_encounter_keeps_the_partys_damage(campaign):
    perform(campaign, "start_fight")
    perform(campaign, "damage", target="Brann", amount=4)
    perform(campaign, "tokens", target="Brann", kind="pain", count=1)
    hurt = campaign.state.creature("Brann")
    perform(campaign, "end_fight")
    perform(campaign, "add_creature", creature=VETERAN)
    perform(campaign, "start_fight")
    assert (campaign.state.creature("Brann"), hurt.hp) == (hurt, 6)


def test_veterans_keep_their_numbers_on_reload(campaign):
    perform(campaign, "add_creature", creature=VETERAN, count=3)
    assert foes(campaign) == ["Goblin", "Veteran 1", "Veteran 2", "Veteran 3"]


def test_a_uniquely_named_creature_gains_no_number(campaign):
    perform(campaign, "add_creature", creature=GOBLIN | {"name": "Grask"})
    perform(campaign, "start_fight")
    assert foes(campaign) == ["Goblin", "Grask"]


def test_numbers_stay_put_when_one_dies(campaign):
    perform(campaign, "add_creature", creature=VETERAN, count=3)
    perform(campaign, "damage", target="Veteran 1", amount=9)
    assert foes(campaign)[1:] == ["Veteran 1", "Veteran 2", "Veteran 3"]
    perform(campaign, "remove_creature", target="Veteran 1")
    perform(campaign, "add_creature", creature=VETERAN)
    assert foes(campaign)[1:] == ["Veteran 2", "Veteran 3", "Veteran 4"]


@pytest.mark.parametrize("mode", ["foes_first", "hand"])
def test_removing_the_active_creature_skips_no_turn(mode):
    game = under(mode, *numbered(GOBLIN, 3))
    game.do("start_fight")
    game.do("next_turn")
    game.do("remove_creature", "Goblin 2")
    assert (game.state.fight.round, waiting(game.state)) == (1, ["Goblin 3"])
    game.do("remove_creature", "Goblin 3")
    game.do("next_turn")
    assert (game.state.fight.round, waiting(game.state)) == (2, ["Goblin 1"])


def test_killing_the_active_creature_skips_no_turn():
    game = under("foes_first", BRANN, *numbered(GOBLIN, 2))
    game.do("start_fight")
    game.do("damage", "Goblin 1", amount=9)
    game.do("next_turn")
    assert waiting(game.state) == ["Goblin 2", "Brann"]


@pytest.mark.parametrize("mode", INITIATIVE)
def test_reordering_does_not_stop_the_round_counter(campaign, mode):
    perform(campaign, "set_rules", rules={"combat": {"initiative": mode}})
    perform(campaign, "start_fight", initiative={"party": 6, "foes": 1})
    for round_number in (1, 2):
        acted = []
        for _ in range(3):
            perform(campaign, "move", target="Aldous", to="Brann")
            assert campaign.state.fight.round == round_number
            acted.append(waiting(campaign.state)[0])
            perform(campaign, "next_turn")
        assert sorted(acted) == ["Aldous", "Brann", "Goblin"]
    assert campaign.state.fight.round == 3


@pytest.mark.parametrize(("dice", "order"), [([5, 2], ["Brann", "Goblin"]), ([2, 5], ["Goblin", "Brann"])])
def test_the_side_that_wins_initiative_goes_first(dice, order):
    game = Game(BRANN, GOBLIN)
    game.do("start_fight", dice=dice)
    assert waiting(game.state) == order


def test_initiative_is_not_rerolled_every_turn():
    game = Game(BRANN, ALDOUS, GOBLIN)
    game.do("start_fight", dice=[1, 6])
    assert [game.do("next_turn").dice for _ in range(2)] == [(), ()]
    assert game.do("next_turn", dice=[6, 1]).dice == (6, 1)


def test_starting_the_fight_keeps_a_sides_roll_that_was_typed_in():
    game = Game(BRANN, GOBLIN)
    assert "the foes win initiative, 3 to 2" in game.do("start_fight", dice=[3], initiative={"party": 2}).text


@pytest.mark.parametrize("mode", ["creature", "creature_each_round"])
@pytest.mark.parametrize("surprise", [[6, 6], [1, 1]])
def test_starting_the_fight_keeps_creatures_rolls_that_were_typed_in(mode, surprise):
    game = under(mode, BRANN, ALDOUS, GOBLIN)
    game.do("initiative", "Brann", roll=2)
    game.do("start_fight", dice=[*surprise, 4], surprise="roll", initiative={"Goblin": 5})
    assert [one.initiative for one in game.state.creatures] == [2, 4, 5]
    assert waiting(game.state) == ["Goblin", "Aldous", "Brann"]


@pytest.mark.parametrize(("on", "turns"), [({}, 2), ({"on": "Goblin"}, 3)])
def test_a_condition_ends_on_its_turn_and_not_at_the_top_of_the_round(on, turns):
    game = under("party_first", BRANN, ALDOUS, GOBLIN)
    game.do("start_fight")
    game.do("end_side")
    game.do("condition", "Aldous", condition={"name": "dazed", "rounds": 1 + bool(on)} | on)
    game.do("next_turn")
    assert game.state.fight.round == 2
    for _ in range(turns):
        assert game["Aldous"].conditions
        game.do("next_turn")
    assert not game["Aldous"].conditions


def test_stepping_back_restores_a_condition_that_ended(campaign):
    perform(campaign, "start_fight", initiative={"party": 6, "foes": 1})
    perform(campaign, "condition", target="Goblin", condition={"name": "dazed", "rounds": 1, "on": "Brann"})
    before = campaign.state
    perform(campaign, "next_turn")
    assert not campaign.state.creature("Goblin").conditions
    campaign.undo()
    assert campaign.state == before


@pytest.mark.parametrize("hidden", ["Goblin 1", "Goblin 2"])
@pytest.mark.parametrize("mode", ["party_first", "foes_first"])
def test_the_turn_marker_never_vanishes_for_a_hidden_foe(mode, hidden):
    game = under(mode, BRANN, *numbered(GOBLIN, 2))
    game.do("hide", targets=[hidden])
    game.do("start_fight")
    for _ in range(4):
        assert sorted(turn.acting for turn in player_view(game.state, ()).turns) == [False, True]
        game.do("next_turn")


@pytest.mark.parametrize(("face", "bonus", "ac", "hp"), [(15, 5, 21, 10), (3, -2, 1, 9)])
def test_a_modified_total_is_not_a_natural_1_or_20(face, bonus, ac, hp):
    game = Game(BRANN | {"ac": ac}, GOBLIN | {"attack_bonus": bonus, "attacks": [{"damage": 1}]})
    assert "natural" not in game.do("attack", "Brann", [face], by="Goblin").text
    assert game["Brann"].hp == hp


@pytest.mark.parametrize("descending", [False, True])
@pytest.mark.parametrize(("face", "hp"), [(11, 10), (12, 9)])
def test_the_attack_bonus_counts_once(descending, face, hp):
    foe = GOBLIN | {"attack_bonus": 3, "attacks": [{"damage": 1}]}
    game = under("side", BRANN | {"ac": 15}, foe, descending_ac=descending)
    game.do("attack", "Brann", [face], by="Goblin")
    assert game["Brann"].hp == hp
