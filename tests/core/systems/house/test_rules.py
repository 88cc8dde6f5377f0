"""House rules at the table."""

import pytest

from core.base.refusal import Refusal
from core.base.validation import plain
from core.campaign.commands.reading import read_command
from core.odds.survival import survival
from core.odds.threat import Swing, Threat
from core.prep.importers.table import read_table
from core.prep.rule_file import read_rules, written
from core.rules.blow import Attack
from core.storage.session_file.read import parse_session
from core.systems.house.checking import mistakes
from core.systems.house.creature import HouseCreature
from core.systems.house.from_table import dice_for, rule_from_table
from core.systems.house.rule import HouseRule, presets
from core.systems.registry import survival_case
from tests.playing import GOBLIN, Game

HERO = {"name": "Hero", "harm": "house", "hp": 8, "save_death": 12, "ac": 14, "armour": 1}
ALLY = {"name": "Ally", "hp": 5, "first_aid": 2}


def under(rule, *others, tables=None, **sheet):
    return Game(HERO | sheet, *others, house_rules={"mine": rule}, tables=tables or {})


def preset(name, *others, **sheet):
    return under(plain(presets()[name].rule), *others, tables=plain(presets()[name].tables), **sheet)


def curve(game, damage, fallen_spared=False):
    threat = Threat((Swing(Attack(damage=damage), 1.0, 2),), fallen_spared)
    found = survival(survival_case({game["Hero"]: 1.0}, game.state.book, threat, 8))
    assert not found.trials
    return [*found.dead, *found.down]


RESTATED = {
    "classic": {"hit": ['if hp == 0: die "Brought to 0 HP"']},
    "save_or_die": {
        "hit": [
            "if hp > 0: stop",
            'if excess > max_hp: die "Massive damage"',
            "roll = d20",
            'if roll < save_death: die "A failed save"',
            "table injury at roll",
        ]
    },
}


@pytest.mark.parametrize("damage", ["1d8", "3d6"])
@pytest.mark.parametrize("harm", RESTATED)
def test_a_built_in_system_restated_has_the_same_odds(harm, damage):
    built_in = Game({key: value for key, value in HERO.items() if key != "armour"} | {"harm": harm})
    assert curve(under(RESTATED[harm]), damage) == pytest.approx(curve(built_in, damage), abs=1e-9)


def test_a_slip_in_the_restatement_would_be_seen():
    slipped = {"hit": [line.replace("roll <", "roll <=") for line in RESTATED["save_or_die"]["hit"]]}
    assert curve(under(slipped), "1d8") != pytest.approx(curve(under(RESTATED["save_or_die"]), "1d8"), abs=1e-3)


def test_a_hit_knows_its_damage_before_and_excess_and_hit_points_stop_at_the_floor():
    rule = {"floor": "-level * 3", "soak": "armour", "tracks": {"a": 99, "b": 99, "c": 99}}
    game = under(rule | {"hit": ["a = damage; b = before + 10; c = excess"]})
    seen = []
    for amount in (1, 6, 6, 5):
        game.do("damage", "Hero", amount=amount)
        seen.append((game["Hero"].hp, *game["Hero"].tracks.values()))
    assert seen == [(8, 0, 0, 0), (3, 5, 18, 0), (-2, 5, 13, 2), (-3, 4, 8, 4)]


def test_dice_are_rolled_left_to_right_and_only_when_reached():
    game = under(
        {"tracks": {"a": 99}, "turn": ["if 0 and d20: stop", "if 1 or d20: a = 10 * d6 + dice(2, 4) + dice(0, 8)"]}
    )
    game.do("end_turn", "Hero", dice=[3, 7])
    assert game["Hero"].tracks == {"a": 37}


def test_a_rows_lines_share_the_moments_names_and_may_end_it():
    rows = [
        {"upto": 1, "text": "An ear.", "lost": "ear", "do": ["x += damage", "if x > 5: stop"]},
        {"upto": 2, "dead": True},
    ]
    game = under({"tracks": {"a": 99}, "hit": ["x = 2; table Scars at d2; a = x"]}, tables={"scars": rows})
    for amount in (3, 4):
        game.do("damage", "Hero", amount=amount, dice=[1])
    assert (game["Hero"].tracks, game["Hero"].lost(), "scars" in game.state.damage_types()) == (
        {"a": 5},
        ["ear"],
        False,
    )
    game.do("damage", "Hero", amount=1, dice=[2])
    assert game["Hero"].dead


def test_a_penalty_is_taken_off_ac_attacks_and_saves_and_always_hit_needs_no_roll():
    game = under({"tracks": {"pain": 5}, "penalty": "pain"}, GOBLIN, tracks={"pain": 2}, attacks=[{"damage": 1}])
    game.do("attack", "Goblin", by="Hero", dice=[game["Goblin"].ac + 1])
    assert (game["Hero"].armour_class(game.state.book), game["Goblin"].hp) == (12, game["Goblin"].max_hp)
    game = under({"always_hit": True}, GOBLIN)
    game.do("attack", "Hero", by="Goblin", dice=[3])
    assert game["Hero"].hp == 5


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        ({"tracks": {"wounds": 3}, "hit": ["stop", "if wonds: stop"]}, "mine: hit: line 2 .*Did you mean “wounds”"),
        ({"turn": ["if damage: stop"]}, "not known at this moment"),
        ({"hit": ["if x: stop", "x = 1"]}, "line 1 .*no name “x”"),
        ({"hit": ["table scras at 1"]}, "Did you mean “scars”"),
        ({"hit": ["table scars at 1"]}, "table scars: row 1: a table's row cannot read another"),
        ({"hit": ["max_hp -= 1"]}, "cannot be set"),
        ({"hit": ['dei "x"']}, "Did you mean “die”"),
        ({"down": "d6 > 3"}, "down: dice cannot"),
        ({"floor": "-hp"}, "cannot depend on hp"),
        ({"tracks": {"a": 1, "b": "a"}}, "track b: a cap cannot depend on a"),
        ({"tracks": {"str": 1}}, "means something else"),
        ({"tracks": {f"t{n}": 1 for n in range(13)}}, "at most 12 tracks"),
        ({"hit": ["stop"] * 61}, "at most 60 lines"),
        ({"actions": [{"name": "Aid", "do": ["hp = skil"]}]}, "action Aid: line 1 .*“skill”"),
    ],
)
def test_a_mistake_is_refused_on_loading_with_its_place_and_the_nearest_word(rule, said):
    with pytest.raises(Refusal, match=said):
        under(rule, tables={"scars": [{"upto": 1, "do": ["table scars at 1"]}]})


def test_dice_that_grow_past_the_limits_are_refused_and_nothing_changes():
    game = under({"hit": ["hp -= dice(damage * 1000, 6)"]})
    with pytest.raises(Refusal, match="at most 100 dice"):
        game.do("damage", "Hero", amount=2)


def test_too_many_states_are_simulated():
    game = under(
        {"tracks": dict.fromkeys("abc", 999), "hit": ["a += d100; b += d100; c += d100", 'if a > 200: die "x"']}
    )
    threat = Threat((Swing(Attack(damage=1), 1.0),))
    assert survival(survival_case({game["Hero"]: 1.0}, game.state.book, threat, 5), budget=20_000).trials


def test_a_changed_rule_keeps_what_carries_over():
    game = under({"floor": -10, "tracks": {"a": 9, "b": 9}}, hp=-8, max_hp=8, tracks={"a": 7, "b": 1})
    game.do("set_house_rule", name="mine", rule={"floor": -3, "tracks": {"a": 4, "c": 2}, "down": "a == 4"})
    assert (game["Hero"].hp, game["Hero"].tracks, game["Hero"].status) == (-3, {"a": 4, "c": 0}, "down")
    with pytest.raises(Refusal, match="still on the sheet of Hero"):
        game.do("set_house_rule", name="mine")


def test_a_rule_never_replaces_another_table_of_the_campaigns():
    with pytest.raises(Refusal, match="another table called injury"):
        Game(ALLY).do("set_house_rule", name="r", rule={"hit": ["table injury at 1"]}, tables={"injury": [{"upto": 1}]})


def test_an_action_is_typed_with_the_likeliest_helper_and_refused_when_it_is_not_open():
    game = preset("death_saves", ALLY, hp=0, max_hp=8)
    game.do(**plain(read_command("do hero stab", game.state, []).action), dice=[8])
    assert (game["Hero"].tracks["stable"], game["Hero"].danger()) == (1, "")
    with pytest.raises(Refusal, match="needs HP is 0 and not stable"):
        game.do("house", "Hero", name="stabilise")


def hit(amount, *dice):
    return {"action": "damage", "target": "Hero", "amount": amount, "dice": list(dice)}


def turn(*dice):
    return {"action": "end_turn", "target": "Hero", "dice": list(dice)}


def act(name, *dice):
    return {"action": "house", "target": "Hero", "name": name, "dice": list(dice)}


TEN_MINUTES, FIGHT, REST = {"action": "pass_turn"}, {"action": "start_fight"}, {"action": "rest", "target": "Hero"}


@pytest.mark.parametrize(
    ("name", "events", "status", "hp"),
    [
        ("death_saves", [hit(8), turn(9), turn(1)], "dead", 0),
        ("death_saves", [hit(8), turn(10), turn(20)], "up", 1),
        ("death_saves", [hit(16)], "dead", 0),
        ("mausritter", [hit(12, 8), *[TEN_MINUTES] * 5], "down", 0),
        ("mausritter", [hit(12, 8), *[TEN_MINUTES] * 6], "dead", 0),
        ("mausritter", [hit(12, 8), act("Tend"), act("Short rest", 3)], "up", 4),
        ("cairn", [hit(12, 7)], "up", 0),
        ("cairn", [hit(12, 8), act("Stabilise"), act("Breather")], "up", 8),
        ("cairn", [hit(12, 8), REST], "dead", 0),
        ("mausritter", [hit(12, 8), REST], "dead", 0),
        ("worlds_without_number", [hit(9), act("Stabilise", 9), REST], "up", 1),
        ("basic_fantasy_save", [hit(9, 12, 2), act("Bind wounds"), *[REST] * 6], "up", 0),
        ("basic_fantasy_save", [hit(9, 12, 2), act("Bind wounds"), *[REST] * 7], "up", 1),
        ("knave", [hit(8)], "down", 0),
        ("knave", [hit(9)], "dead", 0),
        ("worlds_without_number", [hit(9), *[turn()] * 6], "dead", 0),
        ("worlds_without_number", [hit(9), turn(), act("Stabilise", 9), TEN_MINUTES, hit(1)], "dead", 0),
        ("basic_fantasy_save", [hit(9, 12, 2), turn(), turn()], "dead", 0),
        ("basic_fantasy_save", [hit(9, 12, 2), turn(), act("Bind wounds"), turn()], "up", 0),
        ("basic_fantasy_negative", [hit(16), turn(), act("Bind wounds"), turn()], "down", -9),
        ("osric", [hit(9), hit(1)], "dead", -2),
        ("osric", [hit(9), {"action": "heal", "target": "Hero", "amount": 3, "dice": [1]}, TEN_MINUTES], "up", 2),
        ("black_hack", [FIGHT, hit(9), {"action": "end_fight", "dice": [5, 3]}], "up", 3),
        ("black_hack", [FIGHT, hit(9), {"action": "end_fight", "dice": [6]}], "dead", 0),
        ("mortal_wounds", [hit(8), act("Treat", 9)], "up", 1),
        ("mortal_wounds", [hit(12), turn(), act("Treat", 10), turn()], "dead", -4),
        ("death_timer", [hit(9), turn(2), turn(19), turn(19)], "dead", 0),
    ],
)
def test_a_preset_plays_as_its_source_says(name, events, status, hp):
    game = preset(name, ALLY)
    for event in events:
        game.do(**event)
    assert (game["Hero"].status, game["Hero"].hp) == (status, hp)


@pytest.mark.parametrize("name", presets())
def test_a_preset_is_credited_has_no_slips_and_comes_back_whole_from_its_file(name, tmp_path):
    shared = presets()[name]
    assert all((shared.rule.source, shared.rule.about, shared.rule.rulings, shared.rule.left_to_the_gm))
    assert mistakes(shared.rule, shared.within(Game().state.book)) == []
    (path := tmp_path / "rule.toml").write_bytes(written(shared))
    assert read_rules(path) == [shared]
    assert parse_session(path.read_text("utf-8")).opening.creatures == ()


def from_a_paste(text):
    spans = read_table(text).rows
    table = tuple(one.row for one in spans)
    return rule_from_table("t", table, dice_for(text, spans[0].low, table))


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("1-9 Dead.\n10-20 Winded.", "d20"),
        ("2-5 Dead.\n6-12 Out for 1d4 rounds.", "2d6"),
        ("3-5 Dead.\n6-18 Winded.", "3d6"),
        ("11-26 Dead.\n27-66 Winded.", "10 * d6 + d6"),
        ("0-5 Dead.\n6-9 Winded.", "d10 - 1"),
        ("2 or less Dead.\n3-11 Winded.\n12+ Unhurt.", "2d6"),
        ("1-15 Dead.\n16+ Winded.", "d20"),
        ("Roll 2d6\n4 or less Dead.\n5-9 Winded.\n10+ Unhurt.", "2d6"),
        ("| 1d12 | Result |\n| --- | --- |\n| 1-4 | Dead. |\n| 5+ | Winded. |", "1d12"),
    ],
)
def test_a_tables_heading_or_range_names_its_dice(text, dice):
    assert from_a_paste(text).rule.hit == (f"if hp == 0: table death_table at {dice}",)


@pytest.mark.parametrize(
    ("row", "dice", "passing"), [("Dead in 2 rounds.", [2], turn()), ("Die in 1d6 turns.", [2, 2], TEN_MINUTES)]
)
def test_a_pasted_table_is_a_whole_rule_with_its_countdowns(row, dice, passing):
    shared = from_a_paste(f"1 Slain. Dead.\n2-3 A vein. {row}\n4-6 Winded.")
    game = under(plain(shared.rule), tables=plain(shared.tables))
    for event, status in ((hit(8, *dice), "down"), (passing, "down"), (passing, "dead")):
        game.do(**event)
        assert game["Hero"].status == status


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("if hp == 0 and d6 == 1 or 2: stop", "“or 2” compares nothing"),
        ("if gasps == 3: stop", "counts only up to 2"),
        ("if gasps > 2: stop", "counts only up to 2"),
        ("if hp is 0: stop", "== for is"),
        ("dead", 'die "'),
    ],
)
def test_a_likely_slip_is_pointed_out(line, said):
    (found,) = mistakes(HouseRule(tracks={"gasps": 2}, hit=(line,)), Game().state.book)
    assert said in found.words


def test_a_track_falls_with_the_score_that_caps_it():
    game = under({"tracks": {"wounds": "con"}, "hit": ["wounds += 10", "con -= 4"]})
    game.do(**hit(1))
    assert game["Hero"].tracks == {"wounds": 6}


def test_the_working_gives_the_number_that_a_roll_is_held_to():
    lines = ('if hp > 0 and d20 - level < save_death: say "Ow"', "if d6 <= max(1, con / 4): stop")
    told = [one.text for one in under({"hit": lines}).do(**hit(1, 13, 3)).results]
    assert told[-2:] == ["D20 − level (1) is under the save against death (12)? No.", "D6 is at most 2? No."]


@pytest.mark.parametrize("name", presets())
def test_the_odds_are_the_same_without_taking_blows_alike(name, monkeypatch):
    quick = curve(preset(name), "1d12")
    monkeypatch.setattr(HouseCreature, "most_felt", lambda *_: None)
    assert quick == pytest.approx(curve(preset(name), "1d12"), abs=1e-6)
