import pytest

from core.analysis.action_odds import ActionOddsQuery
from core.campaign.actions.many import Volley
from core.campaign.actions.registry import read_action
from tests.playing import ALDOUS, BRANN, GOBLIN, HARVEY, ISOLDE, OSRIC, Game

TABLE = [
    {"upto": 3},
    {"upto": 4, "pain": 1},
    {"upto": 5, "lost": "ear"},
    {"upto": 6, "conditions": [{"name": "stunned", "rounds": 1, "disabling": True}]},
    {"upto": 7, "dies_in": 3},
    {"upto": 8, "dead": True},
]


def odds_of(game, name, action, **keys):
    question = ActionOddsQuery.of(read_action({"action": action, "target": name, **keys}), game[name], game.state)
    return list(filter(None, question.but(with_next_turn=True).answers()))[-1]


def test_a_blow_is_priced_by_the_worst_that_it_does():
    game = Game(BRANN | {"hp": 0}, tables={"edged": TABLE})
    severities = odds_of(game, "Brann", "damage", amount=2).severities
    assert severities == pytest.approx(
        dict.fromkeys(("scratch", "wound", "maiming", "knockout", "dying", "death"), 1 / 6)
    )


@pytest.mark.parametrize(
    ("sheet", "keys", "severities"),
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
def test_every_system_has_its_severities(sheet, keys, severities):
    assert odds_of(Game(sheet), sheet["name"], "damage", **keys).severities == pytest.approx(severities)


def test_first_aid_can_kill_and_its_price_weighs_every_face():
    game = Game(BRANN | {"hp": 0, "tokens": {"trauma": 2}}, tables={"bleeding": [{"upto": 1, "dead": True}]})
    priced = odds_of(game, "Brann", "first_aid", skill=2)
    assert priced.severities["death"] == pytest.approx(1 / 6)
    assert priced.next_turn.dead[0] == pytest.approx((1 / 8 + 0 + 3 * 2 / 8 + 1) / 6)


def test_an_action_under_way_is_priced_from_the_dice_that_have_fallen_and_the_answer_given():
    game = Game(ISOLDE | {"hp": 0, "stage": "unconscious", "heroics": 1}, GOBLIN)
    volley = ActionOddsQuery(game.state, Volley(("Isolde",), ("Goblin",)), game["Isolde"].id, rolled=((5,),))
    severities = [
        next(filter(None, volley.but(decided={"heroic_save 1": yes}).answers())).severities for yes in (True, False)
    ]
    assert severities == [{"unhurt": 1}, {"death": 1}]


def test_a_blow_with_too_many_outcomes_is_sampled_and_says_so():
    priced = odds_of(Game(GOBLIN | {"hp": 5050}), "Goblin", "damage", amount="100d100")
    assert priced.severities["death"] == pytest.approx(0.5, abs=0.04)
    assert priced.method == priced.next_turn.method == "simulated, ±2%"
