import pytest

from core.base.refusal import Refusal
from core.rules.play import ChoiceNeeded
from core.systems.registry import report_on
from tests.playing import GOBLIN, ISOLDE, Game

DYING = {"hp": 0}
UNCONSCIOUS = {"hp": 0, "stage": "unconscious"}
WIGHT = ISOLDE | {"name": "Wight", "side": "foes", "heroics": 1}


def isolde(*others, rules=None, **sheet):
    return Game(ISOLDE | sheet, *others, rules=rules or {})


def after(game, action, **keys):
    game.do(action, "Isolde", **keys)
    report = report_on(game["Isolde"]).json_keys()
    return report["stage"], report["hp"], report["essence"]


@pytest.mark.parametrize(
    ("sheet", "action", "keys", "expected"),
    [
        ({}, "damage", {"amount": 7}, ("standing", 1, 3)),
        ({}, "damage", {"amount": 99}, ("dying", 0, 3)),
        ({"attuned": 3}, "damage", {"amount": 8}, ("dead", 0, 0)),
        (DYING, "damage", {"amount": 3}, ("dying", 0, 3)),
        (DYING, "damage", {"amount": 99}, ("unconscious", 0, 3)),
        (DYING | {"abilities": {}}, "damage", {"amount": 1}, ("unconscious", 0, 3)),
        (UNCONSCIOUS, "damage", {"amount": 3}, ("unconscious", 0, 3)),
        (UNCONSCIOUS, "damage", {"amount": 4}, ("dead", 0, 3)),
        ({"hp": 1}, "heal", {"amount": 2, "essence": 9}, ("standing", 3, 0)),
        (DYING, "heal", {"amount": 0}, ("dying", 0, 3)),
        (DYING, "heal", {"amount": 3}, ("dying", 0, 2)),
        (DYING, "heal", {"amount": 4, "essence": 0}, ("standing", 4, 3)),
        (DYING | {"essence": 1}, "heal", {"amount": 99}, ("standing", 8, 0)),
        (DYING | {"essence": 1}, "heal", {"amount": 3}, ("dead", 0, 0)),
        (UNCONSCIOUS, "heal", {"amount": 99}, ("dying", 0, 2)),
        (UNCONSCIOUS | {"essence": 1}, "heal", {"amount": 99}, ("dead", 0, 0)),
        ({}, "exert", {}, ("standing", 8, 3)),
        (DYING, "exert", {}, ("unconscious", 0, 3)),
        (DYING, "sacrifice", {}, ("permanently_dead", 0, 3)),
        (UNCONSCIOUS, "decide", {"fate": "dies"}, ("dead", 0, 3)),
        (UNCONSCIOUS, "decide", {"fate": "comes_round"}, ("standing", 1, 3)),
        ({"hp": 1, "essence_spent": 2, "items": ["Ring"]}, "rest", {}, ("standing", 8, 2)),
        (DYING | {"essence_spent": 1}, "rest", {}, ("dying", 0, 2)),
        (UNCONSCIOUS | {"dead": True}, "raise", {}, ("standing", 1, 3)),
        (DYING | {"essence_spent": 3}, "raise", {}, ("standing", 1, 1)),
        (DYING | {"attuned": 3}, "raise", {}, ("standing", 1, 1)),
        (DYING | {"essence": 0}, "raise", {}, ("standing", 1, 1)),
    ],
)
def test_each_stage_answers_as_the_rule_says(sheet, action, keys, expected):
    assert after(isolde(**sheet), action, **keys) == expected


@pytest.mark.parametrize(
    ("sheet", "action", "keys", "reason"),
    [
        (UNCONSCIOUS, "exert", {}, "no state to act"),
        (UNCONSCIOUS, "sacrifice", {}, "no state to act"),
        ({"permanently_dead": True}, "raise", {}, "permanently dead"),
        (DYING, "decide", {"fate": "dies"}, "not a call"),
        (DYING | {"nature": "amortal"}, "heal", {"amount": 5}, "first decide"),
        ({}, "damage", {"amount": 1, "heroic_save": True}, "costs 1 Heroics"),
        ({}, "surge", {}, "at least 1 Heroics"),
        ({"heroics": 1}, "surge", {}, "no turn"),
        ({}, "check", {"attribute": "agi"}, "needs a number"),
        ({}, "edit", {"set": {"attuned": 4}}, "more than all 3"),
        ({}, "edit", {"set": {"stage": "dying"}}, "with 8 Hits"),
    ],
)
def test_what_does_not_apply_is_refused_with_the_reason(sheet, action, keys, reason):
    with pytest.raises(Refusal, match=reason):
        isolde(**sheet).do(action, "Isolde", **keys)


def test_the_dying_are_up_and_the_unconscious_down():
    assert [isolde(**sheet)["Isolde"].status for sheet in (DYING, UNCONSCIOUS)] == ["up", "down"]


def test_small_hits_do_not_add_up_and_the_option_lowers_the_threshold():
    game = isolde(**DYING)
    assert {after(game, "damage", amount=2)[0] for _ in range(3)} == {"dying"}
    game.do("set_rules", rules={"delve": {"vulnerable_threshold": True}})
    assert [after(game, "damage", amount=amount)[0] for amount in (1, 2)] == ["dying", "unconscious"]


def test_being_vulnerable_lowers_four_attributes_and_armor_but_not_a_bare_ac():
    scores = {"agi": 3, "ath": 1, "end": 4, "awa": 5, "cha": 2, "kno": 6}
    game = isolde(abilities=scores, worn=11, **DYING)
    body, book = game["Isolde"], game.state.book
    assert [body.score(name) for name in scores] == [1, 0, 2, 3, 2, 6]
    assert (body.defence("awa"), body.carrying, body.armour_class(book)) == (13, 10, 12)
    assert body.but(armor_from="end").armour_class(book) == 13
    assert body.but(worn=None, ac=15).armour_class(book) == 15


@pytest.mark.parametrize(("fate", "stage"), [("destroyed", "dead"), ("banished", "dead"), ("dying", "dying")])
@pytest.mark.parametrize("nature", ["non_living", "amortal"])
def test_the_unliving_wait_at_0_hits_for_the_gm(nature, fate, stage):
    game = isolde(nature=nature)
    assert [after(game, "damage", amount=99)[0] for _ in range(2)] == ["undecided"] * 2
    assert game["Isolde"].status == "down"
    assert after(game, "decide", fate=fate)[0] == stage


def test_heroic_saves_cost_one_more_each_time_until_a_rest():
    game, left = isolde(heroics=7), []
    for action, keys in [("damage", {"amount": 5, "heroic_save": True}), ("heroic_save", {})] * 2:
        if game["Isolde"].heroics_left < game["Isolde"].save_cost:
            game.do("rest")
        game.do(action, "Isolde", **keys)
        left.append(game["Isolde"].heroics_left)
    assert (left, game["Isolde"].hp) == ([6, 4, 1, 6], 8)


def test_a_save_is_offered_only_when_it_can_be_paid_and_the_answer_is_recorded():
    game = isolde(heroics=2)
    with pytest.raises(ChoiceNeeded, match="Spend 1 of 2 Heroics"):
        game.do("damage", "Isolde", amount=1, answers={})
    assert not game.do("damage", "Isolde", amount=1, answers={"heroic_save": False}).action.get("heroic_save")
    assert game.do("damage", "Isolde", amount=1, answers={"heroic_save": True}).action["heroic_save"] is True
    assert after(game, "damage", amount=1, answers={}) == ("standing", 6, 3)


def test_other_systems_have_no_heroic_save():
    with pytest.raises(Refusal, match="which has no Heroic Save"):
        Game(GOBLIN).do("damage", "Goblin", amount=1, heroic_save=True)


def test_a_healing_that_would_kill_is_put_to_the_table_and_no_means_no():
    game = isolde(essence=1, **UNCONSCIOUS)
    with pytest.raises(ChoiceNeeded, match="will kill Isolde"):
        game.do("heal", "Isolde", amount=5, answers={})
    with pytest.raises(Refusal, match="called off"):
        game.do("heal", "Isolde", amount=5, answers={"heal c1 anyway": False})
    assert after(game, "heal", amount=5, essence=0, answers={})[0] == "dying"
    assert after(game, "heal", amount=1, answers={"heal c1 anyway": True})[0] == "dead"


def test_a_dying_attacker_is_at_minus_2_and_faints_hit_or_miss():
    for dice, hp in (([11], 5), ([12, 3], 2)):
        game = isolde(GOBLIN, attacks=[{"damage": "1d6"}], **DYING)
        game.do("attack", "Goblin", dice, by="Isolde")
        assert (game["Goblin"].hp, game["Isolde"].stage) == (hp, "unconscious")


@pytest.mark.parametrize(
    ("keys", "needed"), [({"number": 9}, 9), ({"against": "Wight"}, 10), ({"against": "Wight", "defence": "end"}, 14)]
)
def test_a_check_must_reach_the_number_armor_or_defence(keys, needed):
    game = isolde(WIGHT)
    assert "a success" in game.do("check", "Isolde", [needed - 4], attribute="end", **keys).text
    assert "a failure" in game.do("check", "Isolde", [needed - 5], attribute="end", **keys).text


def test_only_a_risky_check_makes_the_dying_faint():
    game = isolde(**DYING)
    stages = [after(game, "check", dice=[9], attribute="kno", number=9, risky=risky)[0] for risky in (False, True)]
    assert stages == ["dying", "unconscious"]


def test_a_surge_goes_ahead_of_the_foes_for_nothing_unless_it_is_answered():
    game = isolde(WIGHT, heroics=1, rules={"combat": {"initiative": "foes_first"}})
    game.do("start_fight")
    with pytest.raises(ChoiceNeeded, match="Wight answer with Villainy"):
        game.do("surge", "Isolde", answers={})
    assert game.do("surge", "Isolde", answers={"answered": True}).action["answered"] is True
    assert game.state.fight.waiting == ("c2", "c1")
    game.do("surge", "Isolde", answers={"answered": False})
    assert (game.state.fight.waiting, game["Isolde"].heroics_left) == (("c1", "c2"), 1)
