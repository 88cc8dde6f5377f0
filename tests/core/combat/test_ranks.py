import pytest

from core.combat.ranks import line
from core.rules.weapons import as_alternatives, swung_together
from tests.playing import BOW, GOBLIN, SWORD, Game, numbered

ARCHER = GOBLIN | {"name": "Archer", "rank": "back", "attacks": [BOW]}
DAGGER = {"name": "dagger", "damage": "1d4", "routine": "dagger", "made": "silver"}


def hero(name, *attacks, **keys):
    return {"name": name, "hp": 20, "attacks": list(attacks)} | keys


def blows(step):
    return [one.text for one in step.results if " attacks " in one.text]


def test_the_line_is_the_standing_front_rank_or_else_the_back_cut_to_the_width():
    game = Game(hero("A", rank="back"), hero("B"), hero("C", rank="back"), hero("D", rank="back"), abreast=2)
    assert [one.name for one in line(game.state, "party")] == ["B"]
    game.do("damage", "B", amount=20)
    assert [one.name for one in line(game.state, "party")] == ["A", "C"]


def test_in_a_corridor_two_fight_the_archers_shoot_and_the_rest_wait():
    game = Game(hero("A"), hero("B"), hero("C", rank="back"), *numbered(GOBLIN, 4), *numbered(ARCHER, 3), abreast=2)
    foes = [one.id for one in game.state.on_side("foes")]
    step = game.do("attacks", by=foes, targets=["A", "B", "C"], by_lines=True, dice=[1] * 5)
    assert blows(step) == [
        "Goblin 1 attacks A (spear).",
        "Goblin 2 attacks B (spear).",
        *(f"Archer {number} attacks {name} (bow)." for number, name in enumerate("ABC", 1)),
    ]


def test_the_next_in_line_steps_up_as_one_falls():
    game = Game(hero("A", hp=1), hero("B", rank="back"), *numbered(GOBLIN, 2))
    step = game.do("attacks", by=["Goblin 1", "Goblin 2"], targets=["A", "B"], by_lines=True, dice=[20, 1, 1])
    assert blows(step)[1] == "Goblin 2 attacks B (spear)."


@pytest.mark.parametrize(
    ("target", "keys", "weapon"),
    [("Goblin", {}, "sword"), ("Archer", {}, "bow"), ("Wight", {}, "dagger"), ("Goblin", {"weapon": "Bow"}, "bow")],
)
def test_one_routine_is_made_and_it_suits_the_target(target, keys, weapon):
    game = Game(hero("A", SWORD, DAGGER, BOW), GOBLIN, ARCHER, GOBLIN | {"name": "Wight", "harmed_only_by": ["silver"]})
    assert blows(game.do("attacks", by=["A"], targets=[target], dice=[1], **keys)) == [
        f"A attacks {target} ({weapon})."
    ]


def test_an_older_sheet_swings_both_and_is_pointed_out():
    game = Game(hero("A", SWORD, {"name": "short bow"}), GOBLIN)
    assert len(blows(game.do("attacks", by=["A"], targets=["Goblin"], dice=[1, 1]))) == 2
    assert swung_together(game["A"]) == ["sword", "short bow"]
    mended = game["A"].but(attacks=as_alternatives(game["A"].attacks))
    assert (swung_together(mended), [one.missile for one in mended.attacks]) == ([], [False, True])


@pytest.mark.parametrize(("weapon", "total", "damage"), [("sword", 19, 7), ("bow", 14, 4)])
def test_weapon_ability_condition_and_situation_all_add(weapon, total, damage):
    blessed = [{"name": "blessed", "attack": 1, "damage": 1}]
    sheet = hero("A", SWORD | {"bonus": 1}, BOW, attack_bonus=2, abilities={"str": 18, "dex": 8}, conditions=blessed)
    game = Game(sheet | {"adds_abilities": True}, GOBLIN | {"hp": 20})
    step = game.do("attacks", by=["A"], targets=["Goblin"], weapon=weapon, bonus=2, dice=[10, 3])
    assert (f"{total} against AC 10" in step.text, 20 - game["Goblin"].hp) == (True, damage)


def test_ranks_outlast_a_fight_and_an_encounter_brings_its_width():
    game = Game(hero("A"), hero("B"), rules={"combat": {"initiative": "party_first"}})
    game.do("rank", targets=["B"], rank="back")
    game.do("start_encounter", encounter={"name": "Stair", "abreast": 1, "groups": [{"creature": GOBLIN}]})
    assert game.state.width == 1
    game.do("end_fight")
    assert (game.state.width, game["B"].rank) == (None, "back")


@pytest.mark.parametrize(("chances", "surprised"), [([4, 4], True), ([4, 2], False)])
def test_a_side_surprises_as_often_as_its_loudest(chances, surprised):
    foes = [GOBLIN | {"name": f"Foe {place}", "surprises": one} for place, one in enumerate(chances)]
    game = Game(hero("A"), *foes, rules={"combat": {"initiative": "party_first"}})
    game.do("start_fight", surprise="roll", dice=[3, 3])
    assert game["A"].off_guard == surprised
