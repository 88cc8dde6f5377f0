import pytest

from core.base.refusal import Refusal
from core.rules.calendar import WANDERING
from tests.playing import ALDOUS, BRANN, HARVEY, OSRIC, Game


def test_turns_call_for_timed_supplies_and_wandering_monsters_until_they_are_rolled():
    game, due = Game(BRANN, HARVEY | {"benched": True}), []
    game.do("add_usage", usage={"id": "torch", "name": "Torch", "die": 6, "every": 3})
    game.do("add_usage", usage={"name": "Empty", "die": 0, "every": 1})
    game.do("add_usage", usage={"name": "Away", "die": 6, "every": 1, "owner": "Harvey"})
    for _ in range(4):
        game.do("pass_turn")
        due.append(game.state.due)
    assert due == [(), (WANDERING,), (WANDERING, "torch"), (WANDERING, "torch", WANDERING)]
    game.do("wandering", dice=[2])
    assert game.state.due == ("torch", WANDERING)
    game.do("use", "Torch", [6])
    game.do("wandering", dice=[2])
    with pytest.raises(Refusal, match="no roll is due"):
        game.do("skip_due")


def test_wandering_monsters_follow_the_options():
    game = Game(rules={"downtime": {"wandering_every": 0, "wandering_chance": 2}})
    game.do("pass_turn")
    assert game.state.due == ()
    assert ["coming" in game.do("wandering", dice=[face]).text for face in (2, 3)] == [True, False]


def test_the_last_turn_of_the_year_begins_the_next():
    game = Game(year=1200, day=365, turn=143)
    game.do("pass_turn")
    assert (game.state.year, game.state.day, game.state.turn) == (1201, 1, 0)


def test_a_year_cannot_turn_in_a_campaign_that_has_none():
    with pytest.raises(Refusal, match="no year"):
        Game(day=365).do("pass_time", days=1)


def test_time_ends_timed_conditions_even_on_the_bench():
    timed = [{"name": "dazed", "rounds": 50}, {"name": "fever", "days": 3}, "cursed"]
    game, left = Game(HARVEY | {"conditions": timed, "benched": True}), []
    for days in (2, 1):
        game.do("pass_time", days=days)
        left.append([str(one) for one in game["Harvey"].conditions])
    assert left == [["Fever for 1 day", "Cursed"], ["Cursed"]]


def test_years_raise_the_lowest_hour_of_the_living_alone():
    game = Game(ALDOUS | {"born": 1170}, HARVEY | {"born": 1170, "dead": True}, year=1200)
    game.do("pass_time", years=20)
    assert (game.state.year, game["Aldous"].doom, game["Harvey"].doom) == (1220, 4, 2)


def test_a_rest_heals_each_hurt_member_present_by_their_own_rule():
    away = OSRIC | {"name": "Away", "hp": 1, "benched": True}
    game = Game(
        BRANN | {"tokens": {"pain": 3}, "raging": True}, ALDOUS, OSRIC | {"hp": 0}, HARVEY | {"die_now": 0}, away
    )
    game.do("rest", dice=[2, 3, 3])
    assert (game["Brann"].tokens.pain, game["Brann"].raging) == (1, False)
    assert (game["Osric"].hp, game["Harvey"].die, game["Away"].hp, game.state.day) == (3, 4, 1, 1)


@pytest.mark.parametrize("event", [{"action": "rest"}, {"action": "pass_turn"}, {"action": "pass_time", "days": 1}])
def test_there_is_no_downtime_in_a_fight(event):
    game = Game(BRANN)
    game.do("start_fight")
    with pytest.raises(Refusal, match="fight is under way"):
        game.do(**event)
