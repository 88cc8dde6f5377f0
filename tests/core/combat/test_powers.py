import pytest

from core.analysis.forecast.setup import FightSetup
from core.base.refusal import Refusal
from core.base.validation import checked
from core.campaign.encounter import Encounter
from core.rules.play import ChoiceNeeded
from core.rules.spellbook import slots
from core.rules.turning import turning_needs
from tests.playing import ALDOUS, BRANN, GOBLIN, HARVEY, ISOLDE, SHEETS, Game, library, numbered, waiting

SKELETON = GOBLIN | {"name": "Skeleton", "kinds": ["undead"]}


def caster(*powers, **keys):
    return {
        "name": "Tam",
        "hp": 9,
        "powers": [library(one, uses=1) if isinstance(one, str) else one for one in powers],
    } | keys


def cast(game, power, *targets, dice=(), **keys):
    return game.do("power", by="Tam", power=power, targets=list(targets), dice=dice, **keys)


def test_sleep_takes_the_weakest_first_and_stops_at_the_first_who_does_not_fit():
    levels = {"Ogre": 4, "Troll": 5, "Gnoll": 2, "Rat": 0}
    game = Game(caster("Sleep"), SKELETON, *(GOBLIN | {"name": name, "level": level} for name, level in levels.items()))
    step = cast(game, "Sleep", "Skeleton", *levels, dice=[6, 4, 16])
    assert [one.name for one in game.state.creatures if one.status == "down"] == ["Gnoll", "Rat"]
    assert (game["Rat"].conditions[0].rounds, game["Gnoll"].conditions[0].rounds) == (240, 960)
    assert "Skeleton (undead)" in step.text
    assert "Troll (above level 4)" in step.text


def test_a_spent_spell_is_refused_until_a_rest_and_a_potion_for_good():
    game = Game(caster("Shield", "Potion of healing"))
    cast(game, "Shield", "Tam")
    cast(game, "Potion of healing", "Tam", dice=[1])
    with pytest.raises(Refusal, match="no use of Shield left until"):
        cast(game, "Shield", "Tam")
    game.do("rest")
    assert [one.left for one in game["Tam"].powers] == [1, 0]


def test_a_user_who_is_not_up_is_refused():
    with pytest.raises(Refusal, match="Tam is down"):
        cast(Game(caster("Shield", conditions=[{"name": "held", "disabling": True}])), "Shield")


def test_a_wound_wakes_a_sleeper_and_the_helpless_can_be_slain():
    game = Game(caster("Sleep"), *numbered(GOBLIN, 2))
    cast(game, "Sleep", "Goblin 1", "Goblin 2", dice=[2, 4, 4])
    game.do("damage", "Goblin 1", amount=1)
    with pytest.raises(Refusal, match="not helpless"):
        game.do("slay", targets=["Goblin 1"])
    game.do("slay", targets=["Goblin 1", "Goblin 2"])
    assert (game["Goblin 1"].status, game["Goblin 2"].status) == ("up", "dead")


def test_a_save_halves_and_then_a_resistance_halves_again():
    game = Game(
        caster("Fire ball", level=5),
        GOBLIN | {"hp": 30, "resists": ["fire"]},
        GOBLIN | {"name": "Imp", "immune": ["Fire"]},
    )
    cast(game, "Fire ball", "Goblin", "Imp", dice=[23, 20, 1])
    assert (game["Goblin"].hp, game["Imp"].hp) == (25, 5)


def test_a_breath_deals_present_hit_points_and_an_unknown_type_reads_edged():
    game = Game(caster("Acid breath", max_hp=40, hp=11), BRANN)
    assert "Edged table" in cast(game, "Acid breath", "Brann", dice=[1, 1]).text
    assert (game["Brann"].hp, game["Brann"].tokens.total) == (0, 1)


@pytest.mark.parametrize(
    ("level", "targets", "dice", "left"), [(5, 1, [6], [23]), (6, 1, [18], [9]), (6, 2, [2, 6], [26, 23])]
)
def test_darts_come_with_level_and_are_shared_out(level, targets, dice, left):
    game = Game(
        caster("Magic missile", level=level), *numbered(GOBLIN | {"hp": 30, "harmed_only_by": ["magic"]}, targets)
    )
    cast(game, "Magic missile", *(one.id for one in game.state.on_side("foes")), dice=dice)
    assert [one.hp for one in game.state.on_side("foes")] == left


def test_hold_person_is_harder_to_resist_alone():
    game = Game(caster("Hold person"), GOBLIN | {"kinds": ["person"], "save_spells": 15})
    cast(game, "Hold person", "Goblin", dice=[16])
    assert game["Goblin"].status == "down"


def test_a_cure_ends_paralysis_or_else_heals():
    numb = {"name": "Pip", "hp": 1, "max_hp": 9, "conditions": [{"name": "Paralysed", "disabling": True}]}
    game = Game(caster(library("Cure light wounds")), numb)
    cast(game, "Cure light wounds", "Pip", dice=[3])
    assert (game["Pip"].status, game["Pip"].hp) == ("up", 1)
    cast(game, "Cure light wounds", "Pip", dice=[3])
    assert game["Pip"].hp == 5


def test_oil_must_hit_is_not_magic_and_burns_once_more():
    game = Game(caster(library("Burning oil", uses=3)), GOBLIN | {"hp": 20})
    cast(game, "Burning oil", "Goblin", dice=[4, 2])
    cast(game, "Burning oil", "Goblin", dice=[4, 19])
    game.do("end_turn", "Goblin", dice=[5])
    assert (game["Goblin"].hp, game["Goblin"].conditions) == (11, ())
    game.do("edit", "Goblin", set={"harmed_only_by": ["magic"]})
    cast(game, "Burning oil", "Goblin", dice=[4, 19])
    assert game["Goblin"].hp == 11


@pytest.mark.parametrize(
    ("level", "hit_dice", "needs"),
    [
        (1, 1, 7),
        (1, 2, 9),
        (1, 3, None),
        (2, 3, 11),
        (2, 1, 0),
        (4, 3, 7),
        (5, 6, 11),
        (6, 9, 11),
        (8, 7, 7),
        (9, 8, 0),
    ],
)
def test_the_number_needed_to_turn(level, hit_dice, needs):
    assert turning_needs(level, Game(SKELETON | {"level": hit_dice})["Skeleton"]) == needs


def test_turning_routs_the_weakest_and_always_at_least_one():
    game = Game(
        caster(library("Turn undead")), *numbered(SKELETON, 4), GOBLIN, rules={"combat": {"initiative": "party_first"}}
    )
    game.do("start_fight")
    everyone = [one.id for one in game.state.on_side("foes")]
    cast(game, "Turn undead", *everyone, dice=[6])
    cast(game, "Turn undead", *everyone, dice=[7, 3])
    assert waiting(game.state) == ["Tam", "Skeleton 4", "Goblin"]
    game = Game(caster(library("Turn undead"), level=9), SKELETON | {"level": 5})
    cast(game, "Turn undead", "Skeleton", dice=[2])
    assert game["Skeleton"].dead


def test_a_power_that_is_only_words_counts_its_use_and_says_them():
    game = Game(caster("Silence"))
    assert "No sound is made" in cast(game, "Silence").text
    assert game["Tam"].powers[0].left == 0


@pytest.mark.parametrize("harm", SHEETS)
def test_a_trap_needs_no_creature_and_kills_under_every_system(harm):
    game = Game(SHEETS[harm] | {"name": "One"})
    game.do("trap", targets=["One"], power=library("Poison needle"), dice=[1, 2])
    game.do("pass_turn")
    assert game["One"].danger() == "poisoned"
    game.do("pass_turn")
    assert (game["One"].dead, game["One"].cause) == (True, "Poisoned")


def test_each_system_meets_a_blast_in_its_own_way():
    game = Game(ALDOUS, HARVEY, ISOLDE | {"heroics": 1}, rules={"hit_die": {"fixed_damage": True}})
    blast = {"name": "Blast", "damage": "2d6", "peril": 3, "condition": "dazed"}
    step = game.do(
        "trap", targets=["Aldous", "Harvey", "Isolde"], power=blast, heroic_saves=[3], dice=[2, (6, 1, 1), (1, 8, 8)]
    )
    assert (game["Aldous"].doom, game["Harvey"].die, game["Isolde"].hp, game["Isolde"].conditions) == (3, 6, 8, ())
    assert "Harvey takes 7" in step.text


@pytest.mark.parametrize(
    ("meanwhile", "hp"),
    [
        ({}, 1),
        ({"action": "damage", "amount": 1}, 5),
        ({"action": "condition", "condition": {"name": "out", "disabling": True}}, 5),
    ],
)
def test_a_slow_spell_waits_for_the_end_of_the_round_and_can_be_lost(meanwhile, hp):
    game = Game(caster("Magic missile"), GOBLIN, rules={"combat": {"initiative": "party_first", "slow_spells": True}})
    game.do("start_fight")
    cast(game, "Magic missile", "Goblin")
    game.do("next_turn")
    if meanwhile:
        game.do(target="Tam", **meanwhile)
    assert game["Goblin"].hp == 5
    game.do("next_turn", dice=[] if meanwhile else [3])
    assert (game["Goblin"].hp, game["Tam"].casting, game["Tam"].powers[0].left) == (hp, None, 0)


def test_preparing_replaces_spells_keeps_items_and_does_not_bring_back_what_was_cast():
    game = Game(caster("Shield", "Holy water", level=2, **{"class": "Magic-user"}))
    cast(game, "Shield", "Tam")
    assert "3 spells of level 1, with 2 slots" in game.do("prepare", "Tam", spells=["sleep", "Shield", "Sleep"]).text
    assert [(one.name, one.left) for one in game["Tam"].powers] == [("Sleep", 2), ("Shield", 0), ("Holy water", 1)]


@pytest.mark.parametrize(
    ("spells", "level", "expected"),
    [("cleric", 1, []), ("cleric", 6, [2, 2, 1, 1]), ("magic-user", 3, [2, 1]), ("magic-user", 0, []), (None, 5, [])],
)
def test_a_class_and_level_give_slots(spells, level, expected):
    assert slots(spells, level) == expected


def test_a_change_to_the_library_reaches_the_copies_that_were_not_changed_by_hand():
    game = Game(caster("Sleep"), caster(library("Sleep", up_to=9), name="Ulf"))
    game.do("set_power", name="Sleep", power=library("Sleep", up_to=2))
    assert [(game[name].powers[0].up_to, game[name].powers[0].uses) for name in ("Tam", "Ulf")] == [(2, 1), (9, None)]
    game.do("set_power", name="sleep")
    assert game.state.all_powers["Sleep"].up_to == 4


def test_one_dart_strikes_only_the_first_of_those_named():
    game = Game({"name": "Tam", "hp": 4, "powers": [library("Magic missile")]}, *numbered(GOBLIN, 2))
    step = game.do("power", by="Tam", power="Magic missile", targets=["Goblin 1", "Goblin 2"], dice=[1])
    assert (game["Goblin 1"].hp, game["Goblin 2"].hp, "no dart left for Goblin 2" in step.text) == (3, 5, True)


def test_slaying_takes_only_the_helpless_whom_a_blade_can_harm():
    held = {"conditions": [{"name": "held", "disabling": True}]}
    game = Game(
        GOBLIN | held, GOBLIN | {"name": "Awake"}, GOBLIN | held | {"name": "Wight", "harmed_only_by": ["silver"]}
    )
    game.do("slay", targets=["Goblin", "Awake", "Wight"])
    assert [one.name for one in game.state.creatures if one.dead] == ["Goblin"]
    game.do("slay", targets=["Wight"], answers={"anyway": True})
    assert game["Wight"].dead


def test_swapping_a_cast_spell_for_another_does_not_bring_its_slot_back_but_days_do():
    game = Game(
        {"name": "Tam", "hp": 4, "class": "Magic-user", "level": 2, "powers": [library("Sleep", uses=2, used=1)]}
    )
    game.do("prepare", "Tam", spells=["Shield", "Magic missile"])
    assert [one.left for one in game["Tam"].powers] == [0, 1]
    game.do("pass_time", days=1)
    assert [one.left for one in game["Tam"].powers] == [1, 1]


def test_the_benched_get_their_spells_back_when_the_party_rests():
    game = Game(
        {"name": "Odo", "hp": 4},
        {"name": "Tam", "hp": 4, "benched": True, "powers": [library("Sleep", uses=1, used=1)]},
    )
    game.do("rest")
    assert game["Tam"].powers[0].left == 1


def test_going_back_to_the_shipped_power_reaches_the_sheets_too():
    game = Game({"name": "Tam", "hp": 4, "powers": [library("Sleep", uses=1)]})
    before = game["Tam"]
    game.do("set_power", name="Sleep", power=library("Sleep") | {"up_to": 9})
    assert game["Tam"].powers[0].up_to == 9
    game.do("set_power", name="Sleep")
    assert game["Tam"] == before


@pytest.mark.parametrize("keys", [{"action": "rest"}, {"action": "pass_time", "days": 1}])
def test_time_that_would_let_a_poison_kill_is_warned_of(keys):
    game = Game({"name": "Tam", "hp": 4, "conditions": [{"name": "poisoned", "kills": True, "turns": 3}]})
    with pytest.raises(ChoiceNeeded, match="Tam will not live that long"):
        game.do(**keys, answers={})
    game.do(**keys)
    assert game["Tam"].dead


def test_a_drag_into_another_rank_leaves_the_turn_where_it_is():
    game = Game({"name": "Odo", "hp": 4}, {"name": "Tam", "hp": 4, "rank": "back"})
    game.do("start_fight")
    game.do("move", "Tam", to="Odo", with_rank=True)
    assert (game["Tam"].rank, game.state.active.name) == ("front", "Odo")


def test_an_encounter_with_no_width_is_fought_and_forecast_in_the_present_corridor():
    game, encounter = Game({"name": "Odo", "hp": 4}, abreast=2), {"name": "Rats", "groups": [{"creature": GOBLIN}]}
    assert FightSetup.against(checked(encounter, Encounter), game.state).abreast == 2
    game.do("start_encounter", encounter=encounter, dice=[2, 1])
    assert game.state.width == 2
