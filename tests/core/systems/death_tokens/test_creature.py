import pytest

from core.base.refusal import Refusal
from core.systems.death_tokens.options import ADDONS
from core.systems.death_tokens.tokens import Tokens
from tests.playing import BRANN, Game


def wounded(addons=ADDONS, row=None, rescue=False, **sheet):
    """Brann at 0 HP. Every edged hit reads `row`, and the bleeding table adds nothing."""
    return Game(
        BRANN | {"hp": 0} | sheet,
        rules={"death_tokens": {"addons": list(addons), "rescue": rescue}},
        tables={"edged": [{"upto": 1} | (row or {})], "bleeding": [{"upto": 1}]},
    )


def test_the_chassis_rolls_a_d6_a_token_with_the_new_one_and_adds_the_damage():
    game = wounded([], {"pain": 3}, hp=10, tokens={"generic": 2})
    assert "3d6+2 = 11" in game.do("damage", "Brann", [(1, 3, 5)], amount=2).text
    assert (game["Brann"].hp, game["Brann"].tokens) == (10, Tokens(generic=3))


def test_hit_points_absorb_damage_and_the_rest_goes_to_the_table():
    game = wounded(hp=10)
    game.do("damage", "Brann", amount=6)
    assert (game["Brann"].hp, game["Brann"].tokens.total) == (4, 0)
    assert "1d6+2 = 5" in game.do("damage", "Brann", [3], amount=6).text
    assert "2d6+6 = 9" in game.do("damage", "Brann", [3], amount=6).text


def test_a_hit_that_lands_on_exactly_zero_adds_a_token_and_rolls_with_nothing_added():
    game = wounded(hp=4)
    assert "1d6+0 = 3" in game.do("damage", "Brann", [3], amount=4).text
    assert game["Brann"].tokens == Tokens(pain=1)


@pytest.mark.parametrize(
    ("addons", "tokens"),
    [
        ([], Tokens(generic=1)),
        (["pain"], Tokens(pain=1)),
        (["death_spiral"], Tokens(generic=15)),
        (["death_spiral", "pain"], Tokens(pain=15)),
        (["death_spiral", "trauma"], Tokens(generic=7, trauma=8)),
        (["death_spiral", "so_much_blood"], Tokens(generic=11, bleed=4)),
        (ADDONS, Tokens(pain=3, bleed=4, trauma=8)),
    ],
)
def test_a_token_is_generic_unless_an_addon_gives_it_a_kind(addons, tokens):
    game = wounded(addons, {"pain": 2, "bleed": 4, "trauma": 8})
    game.do("damage", "Brann", [1], amount=1)
    assert game["Brann"].tokens == tokens


def test_a_rows_dice_are_rolled_as_pain_bleed_trauma_and_countdown():
    game = wounded(row=dict.fromkeys(["dies_in", "trauma", "bleed", "pain"], "1d6") | {"lost": "left ear"})
    game.do("damage", "Brann", [6, 1, 3, 4, 5], amount=1)
    brann = game["Brann"]
    assert (brann.tokens, brann.dies_in, brann.injuries[0].lost) == (Tokens(0, 2, 3, 4), 5, "left ear")


@pytest.mark.parametrize(("raging", "ac"), [(False, 7), (True, 13)])
def test_pain_lowers_ac_and_rage_turns_it_round(raging, ac):
    game = wounded(tokens={"pain": 3, "bleed": 2})
    if raging:
        game.do("rage", "Brann")
    assert game["Brann"].armour_class(game.state.book) == ac


@pytest.mark.parametrize(("kind", "face", "status"), [("pain", 3, "down"), ("pain", 4, "up"), ("trauma", 3, "dead")])
def test_the_hit_die_fails_at_or_under_the_count(kind, face, status):
    game = wounded(tokens={kind: 3})
    game.do("end_turn", "Brann", [face])
    assert game["Brann"].status == status


def test_the_end_of_turn_is_countdown_knockout_trauma_and_one_bleed():
    game = wounded(tokens={"pain": 2, "bleed": 3, "trauma": 1}, dies_in=3)
    step = game.do("end_turn", "Brann", [1, 2, 30])
    brann = game["Brann"]
    assert (brann.dies_in, brann.unconscious, brann.dead, brann.tokens) == (2, True, False, Tokens(0, 3, 3, 1))
    assert "Bleeding table, 7d6+3 = 33" in step.text


def test_the_unconscious_skip_knockout_and_nothing_is_rolled_after_death():
    game = wounded(tokens={"pain": 2, "bleed": 3, "trauma": 1}, unconscious=True)
    game.do("end_turn", "Brann", [1])
    assert (game["Brann"].cause, game["Brann"].tokens.total) == ("Trauma", 6)


def test_bleeding_comes_off_hit_points_like_any_hit():
    game = wounded(hp=5, tokens={"bleed": 2})
    game.do("end_turn", "Brann")
    assert (game["Brann"].hp, game["Brann"].tokens.total) == (3, 2)


def test_tokens_do_no_work_without_their_addons():
    game = wounded([], tokens={"pain": 9, "bleed": 9, "trauma": 9})
    assert game.do("end_turn", "Brann").changes == ()
    assert game["Brann"].armour_class(game.state.book) == 10


def test_staying_down_skips_the_checks_but_not_the_countdown():
    game = wounded(tokens={"pain": 9, "bleed": 9, "trauma": 9}, dies_in=2)
    game.do("stay_down", "Brann")
    game.do("end_turn", "Brann")
    assert game["Brann"].status == "down"
    game.do("end_turn", "Brann")
    assert game["Brann"].status == "dead"


@pytest.mark.parametrize(("action", "keys"), [("get_up", {}), ("heal", {"amount": 1})])
def test_staying_down_ends_on_getting_up_or_with_the_last_token(action, keys):
    game = wounded(tokens={"bleed": 1})
    game.do("stay_down", "Brann")
    assert game["Brann"].status == "down"
    game.do(action, "Brann", **keys)
    assert game["Brann"].status == "up"


@pytest.mark.parametrize(("face", "left"), [(2, 2), (6, 4)])
def test_of_two_countdowns_the_shorter_stands(face, left):
    game = wounded(row={"dies_in": "1d6"}, dies_in=4)
    game.do("damage", "Brann", [1, face], amount=1)
    assert game["Brann"].dies_in == left


@pytest.mark.parametrize(("rescue", "amount", "left"), [(False, 9, 3), (True, 1, 3), (True, 2, None)])
def test_only_rescue_of_the_last_token_stops_a_countdown(rescue, amount, left):
    game = wounded(rescue=rescue, tokens={"pain": 2}, dies_in=3)
    game.do("heal", "Brann", amount=amount)
    assert game["Brann"].dies_in == left


@pytest.mark.parametrize(("addons", "amount", "hp"), [(ADDONS, 5, 2), (ADDONS, 50, 10), (["pain"], 5, 0)])
def test_healing_removes_tokens_and_the_rest_restores_hit_points(addons, amount, hp):
    game = wounded(addons, tokens={"pain": 3})
    game.do("heal", "Brann", amount=amount)
    assert (game["Brann"].hp, game["Brann"].tokens.total) == (hp, 0)


@pytest.mark.parametrize(
    ("amount", "first", "left"),
    [(3, [], Tokens(2, 2, 1, 0)), (5, [], Tokens(2, 1, 0, 0)), (3, ["pain"], Tokens(2, 0, 2, 1))],
)
def test_healing_takes_trauma_bleed_pain_then_generic_unless_the_healer_chooses(amount, first, left):
    game = wounded(tokens={"generic": 2, "pain": 2, "bleed": 2, "trauma": 2})
    game.do("heal", "Brann", amount=amount, first=first)
    assert game["Brann"].tokens == left


def test_the_unconscious_wake_when_their_last_pain_goes():
    game = wounded(tokens={"pain": 2, "bleed": 1}, unconscious=True)
    game.do("tokens", "Brann", kind="pain", count=-1)
    assert game["Brann"].status == "down"
    game.do("tokens", "Brann", kind="pain", count=-1)
    assert game["Brann"].status == "up"


@pytest.mark.parametrize(("skill", "face", "left"), [(3, 2, 2), (3, 3, 1), (3, 4, 4), (6, 5, 0)])
def test_first_aid_removes_as_many_tokens_as_the_die_shows_and_ends_its_conditions(skill, face, left):
    game = wounded(tokens={"pain": 4}, conditions=[{"name": "blind", "until": "first_aid"}, "cursed"])
    game.do("first_aid", "Brann", [face], skill=skill)
    assert game["Brann"].tokens.total == left
    assert [one.name for one in game["Brann"].conditions] == (["cursed"] if left < 4 else ["blind", "cursed"])


def test_a_six_on_first_aid_harms_whatever_the_skill():
    game = wounded(tokens={"pain": 1})
    assert "Bleeding table, 2d6+1" in game.do("first_aid", "Brann", [6, 4], skill=6).text
    assert game["Brann"].tokens.total == 2


@pytest.mark.parametrize(("face", "left"), [(2, 3), (3, 5)])
def test_a_healers_own_pain_lowers_their_skill(face, left):
    game = Game(BRANN | {"tokens": {"bleed": 5}}, BRANN | {"name": "Odile", "tokens": {"pain": 2}})
    game.do("first_aid", "Brann", [face], skill=4, by="Odile")
    assert game["Brann"].tokens.total == left


@pytest.mark.parametrize("action", ["damage", "heal"])
@pytest.mark.parametrize(("dead", "amount"), [(False, 0), (True, 5)])
def test_an_amount_of_nothing_or_one_on_the_dead_does_nothing(action, dead, amount):
    assert wounded(tokens={"pain": 1}, dead=dead).do(action, "Brann", amount=amount).changes == ()


def test_the_raised_are_up_with_one_hit_point_and_no_tokens():
    game = wounded(row={"dead": True}, tokens={"trauma": 2}, dies_in=2, unconscious=True, doom=6)
    game.do("damage", "Brann", [3], amount=1)
    game.do("raise", "Brann")
    brann = game["Brann"]
    assert (brann.status, brann.hp, brann.tokens.total, brann.doom) == ("up", 1, 0, 2)


@pytest.mark.parametrize(
    ("setting", "action", "keys", "cause"),
    [
        ({}, "stay_down", {}, "no tokens"),
        ({"tokens": {"pain": 1}, "unconscious": True}, "stay_down", {}, "unconscious"),
        ({"addons": [], "tokens": {"pain": 1}}, "stay_down", {}, "switched off"),
        ({"addons": [], "tokens": {"pain": 1}}, "first_aid", {"skill": 3}, "switched off"),
        ({"addons": []}, "rage", {}, "switched off"),
        ({}, "get_up", {}, "not staying down"),
        ({}, "first_aid", {"skill": 3}, "no tokens"),
        ({}, "tokens", {"kind": "pain", "count": -1}, "holds 0 Pain"),
        ({}, "damage", {"amount": 1, "type": "blnut"}, "Did you mean “blunt”"),
    ],
)
def test_an_action_that_does_not_apply_is_refused(setting, action, keys, cause):
    with pytest.raises(Refusal, match=cause):
        wounded(**setting).do(action, "Brann", **keys)
