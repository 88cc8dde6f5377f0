"""Hidden foes, surprise and the fallen, where they meet initiative, morale and the command bar."""

import pytest

from core.campaign.commands.reading import read_command
from core.campaign.player_view import player_view
from tests.playing import ALDOUS, BRANN, GOBLIN, Game


def test_initiative_typed_for_the_sides_waits_out_a_round_of_surprise():
    game = Game(BRANN, GOBLIN)
    game.do("start_fight", surprise="foes", initiative={"party": 2, "foes": 5})
    assert "the foes win initiative, 5 to 2" in game.do("next_turn").text
    game.do("next_turn")
    assert "the party wins" in game.do("next_turn", dice=[6, 1]).text


def test_the_dead_count_against_morale_after_they_are_cleared_away():
    game = Game(BRANN, *(GOBLIN | {"name": f"Goblin {number}", "morale": 7} for number in range(1, 5)))
    game.do("start_fight", dice=[6, 1])
    game.do("damage", "Goblin 1", amount=9)
    game.do("stand_firm")
    game.do("remove_creature", "Goblin 1")
    assert game.state.fight.morale_due == ()
    game.do("damage", "Goblin 2", amount=9)
    assert game.state.fight.morale_due == ("foes",)


def test_a_fight_against_only_the_hidden_does_not_show_and_more_of_them_come_hidden():
    game = Game(BRANN)
    game.do("add_creature", creature=GOBLIN | {"hidden": True})
    game.do("start_fight", dice=[6, 1])
    view = player_view(game.state, [])
    assert (view.round, view.turns) == (None, ())
    assert read_command("add 2 gob", game.state, []).action.creature.hidden


def test_the_end_of_a_fight_names_trauma_beside_bleeding():
    game = Game(BRANN | {"tokens": {"bleed": 1, "trauma": 4}})
    game.do("start_fight")
    assert "Brann is still bleeding, with Trauma." in game.do("end_fight").text


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("cond sir aldous blind 2", "Sir Aldous: Blind for 2 rounds"),
        ("fame sir aldous old horse", "Sir Aldous places Fame on old horse, a new Motif"),
        ("add gob hidden", "Add 1 Goblin, hidden from the players"),
        ("5", "Goblin takes 5 edged damage"),
        ("5 fire", "Goblin takes 5 fire damage"),
        ("R2-D2", "Select R2-D2"),
    ],
)
def test_a_line_is_read_as_it_was_meant(line, said):
    game = Game(ALDOUS | {"name": "Sir Aldous"}, BRANN | {"name": "R2-D2"}, GOBLIN)
    assert read_command(line, game.state, [game["Goblin"]]).said == said
