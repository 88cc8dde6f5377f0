import pytest

from core.analysis.action_odds import ActionOddsQuery
from core.analysis.prices import price_said
from core.analysis.questions import SurvivalQuestion
from core.campaign.actions.many import Volley
from core.campaign.actions.registry import read_action
from core.odds.threat import Threat
from tests.playing import ALDOUS, BRANN, GOBLIN, HARVEY, ISOLDE, OSRIC, Game

TABLE = [
    {"upto": 3},
    {"upto": 4, "pain": 1},
    {"upto": 5, "lost": "ear"},
    {"upto": 6, "conditions": [{"name": "stunned", "rounds": 1, "disabling": True}]},
    {"upto": 7, "dies_in": 3},
    {"upto": 8, "dead": True},
]


def outlook(game, name, action, **keys):
    prospect = ActionOddsQuery.of(read_action({"action": action, "target": name, **keys}), game[name], game.state)
    return list(filter(None, prospect.answers()))[-1]


def test_a_blow_is_priced_by_the_worst_that_it_does():
    game = Game(BRANN | {"hp": 0}, tables={"edged": TABLE})
    fates = outlook(game, "Brann", "damage", amount=2).fates
    assert fates == pytest.approx(dict.fromkeys(("scratch", "wound", "maiming", "knockout", "dying", "death"), 1 / 6))


@pytest.mark.parametrize(
    ("sheet", "keys", "fates"),
    [
        (GOBLIN, {"amount": "1d8"}, {"scratch": 0.5, "death": 0.5}),
        (OSRIC, {"amount": 6}, {"death": 0.35, "maiming": 0.2, "wound": 0.45}),
        (OSRIC, {"amount": 6, "save_bonus": 7}, {"maiming": 0.55, "wound": 0.45}),
        (OSRIC, {"amount": 13}, {"death": 1}),
        (HARVEY | {"hit_die": 4}, {"amount": 3, "cover": 3}, {"unhurt": 1}),
        (ISOLDE, {"amount": "1d10"}, {"scratch": 0.7, "dying": 0.3}),
        (ISOLDE | {"hp": 0}, {"amount": "1d6"}, {"unhurt": 0.5, "knockout": 0.5}),
        (ALDOUS | {"doom": 7, "pool": 1}, {}, {"unhurt": 5 / 6, "death": 1 / 6}),
    ],
)
def test_every_system_has_its_fates(sheet, keys, fates):
    assert outlook(Game(sheet), sheet["name"], "damage", **keys).fates == pytest.approx(fates)


def test_staying_down_stops_the_bleeding_from_killing():
    game = Game(BRANN | {"hp": 0, "tokens": {"trauma": 4}})
    *_, now = SurvivalQuestion.about(game["Brann"], game.state).answers()
    priced = outlook(game, "Brann", "stay_down")
    assert (now.dead[2], priced.soon.dead[2]) == (pytest.approx(7 / 8), 0)
    assert price_said(priced, now, game["Brann"]) == "dead in 3 rounds: 88% → 0%"


def test_first_aid_can_kill_and_its_price_weighs_every_face():
    game = Game(BRANN | {"hp": 0, "tokens": {"trauma": 2}}, tables={"bleeding": [{"upto": 1, "dead": True}]})
    priced = outlook(game, "Brann", "first_aid", skill=2)
    assert priced.fates["death"] == pytest.approx(1 / 6)
    assert priced.soon.dead[2] == pytest.approx((1 - (7 / 8) ** 3 + 0 + 3 * (1 - (6 / 8) ** 3) + 1) / 6)


def test_an_action_under_way_is_priced_from_the_dice_that_have_fallen_and_the_answer_given():
    game = Game(ISOLDE | {"hp": 0, "stage": "unconscious", "heroics": 1}, GOBLIN)
    volley = ActionOddsQuery(
        game.state, Volley(("Isolde",), ("Goblin",)), game["Isolde"].id, Threat(()), rolled=((5,),)
    )
    fates = [next(filter(None, volley.but(decided={"heroic_save 1": yes}).answers())).fates for yes in (True, False)]
    assert fates == [{"unhurt": 1}, {"death": 1}]


def test_a_blow_with_too_many_outcomes_is_sampled_and_says_so():
    priced = outlook(Game(GOBLIN | {"hp": 5050}), "Goblin", "damage", amount="100d100")
    assert priced.fates["death"] == pytest.approx(0.5, abs=0.04)
    assert priced.method == priced.soon.method == "simulated, ±2%"
