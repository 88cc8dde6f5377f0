import random
from collections import Counter
from itertools import permutations, product

import pytest

from core.base.refusal import Refusal
from core.base.validation import plain
from core.campaign.actions.registry import read_action
from core.dice.outcomes import every_outcome
from core.dice.sources import GivenDice, RandomDice
from core.rules.field_marks import needs_of
from core.rules.hits import why_harmless
from core.rules.play import Play, Rehearsal
from core.rules.spellbook import built_in_powers
from core.storage.history.changes import applied, undoing
from core.storage.history.step import take_step
from core.systems.registry import CREATURE_TYPES, report_on
from tests.playing import (
    GOBLIN,
    HOUSE_RULES,
    ISOLDE,
    LEGAL_ADDON_SETS,
    OSRIC,
    SHEETS,
    Game,
    library,
    some_defences,
    some_weapons,
)

NEEDED = {"max_hp": 6, "hit_die": 8, "save_death": 9, "essence": 2}


def switches(*names):
    return [dict(zip(names, values, strict=True)) for values in product([True, False], repeat=len(names))]


OPTION_SETS = {
    "classic": [{}],
    "house": [{"rule": name} for name in HOUSE_RULES],
    "death_tokens": [
        {"addons": list(addons), "rescue": rescue} for addons in LEGAL_ADDON_SETS for rescue in (True, False)
    ],
    "save_or_die": switches("massive_damage", "recuperation", "costly_restoration"),
    "hit_die": switches("scaled", "fixed_damage"),
    "delve": switches("vulnerable_threshold"),
    "doom": [
        {"steps": steps} | literal
        for steps in ("spend", "multiply", "add", "dynamic")
        for literal in switches("literal_hours")
    ],
}


def an_event(body, rng):
    pick = rng.choice
    own = {
        "classic": [{"action": "attack", "by": "Foe"}],
        "death_tokens": [{"action": action} for action in ("stay_down", "get_up", "rage", "end_turn")],
        "save_or_die": [
            *({"action": action} for action in ("recuperate", "begin_recuperation")),
            {"action": "restore", "part": pick(body.lost() or ["ear"])},
            {"action": "damage", "amount": 6, "save_bonus": 5},
        ],
        "house": [
            {"action": "end_turn"},
            *({"action": "house", "name": name} for name in ("Bind", "Stabilise")),
        ],
        "hit_die": [{"action": "attack", "by": "Foe", "cover": pick([0, 2])}],
        "delve": [
            *({"action": action} for action in ("exert", "heroic_save")),
            {"action": "damage", "amount": 4, "heroic_save": True},
            {"action": "decide", "fate": pick(["dies", "comes_round", "banished", "dying"])},
            {"action": "edit", "set": {"nature": pick(["living", "amortal"]), "heroics": 3, "attuned": pick([0, 2])}},
        ],
        "doom": [
            {"action": "peril", "pool": 2, "peril": pick([1, 3]), "motifs": [one.name for one in body.motifs]},
            {"action": "place", "doubt": "Limp"},
        ],
    }
    hits = [{"action": "damage", "amount": amount} for amount in (2, 9, "1d4+3")]
    heal = {"action": "heal", "amount": "1d4", "essence": pick([0, 1, 2])}
    event = pick([*own[body.harm], *hits, heal, {"action": "rest"}] + [{"action": "raise"}] * 9 * body.dead)
    return {"action": "pass_time", "days": 7} if rng.random() < 0.1 else event | {"target": body.id}


def numbers(value):
    if isinstance(value, dict | list):
        return [number for item in (value.values() if isinstance(value, dict) else value) for number in numbers(item)]
    return [value] if isinstance(value, int) else []


def total_chance(action, state):
    return sum(chance for _, chance in every_outcome(lambda dice: action.apply(state, Rehearsal(state.book, dice))))


@pytest.mark.parametrize("harm", CREATURE_TYPES)
def test_random_play_under_every_option_set_keeps_counts_chances_and_undo_sound(harm):
    rng, dice, statuses = random.Random(harm), RandomDice(1), Counter()
    for options in OPTION_SETS[harm]:
        sheet, rules = (options, {}) if harm in ("classic", "house") else ({}, {harm: options})
        state = Game(SHEETS[harm] | sheet, GOBLIN | {"name": "Foe"}, year=1200, rules=rules).state
        for _ in range(max(10, 600 // len(OPTION_SETS[harm]))):
            action = read_action(an_event(state.creatures[0], rng))
            try:
                after, step = take_step(state, action, Play(state.book, dice))
            except Refusal:
                continue
            body = after.creatures[0]
            floored = body.but(hp=max(0, body.hp)) if harm == "house" else body
            assert min(numbers([plain(floored), report_on(floored).json_keys()])) >= 0
            assert body.settled(after.book) == body
            assert total_chance(action, state) == pytest.approx(1)
            assert applied(after, undoing(step.changes)) == state
            statuses[body.status] += 1
            state = after
    assert statuses["up"] > 50
    assert statuses["down" if harm == "hit_die" else "dead"] > 5


def change_to(game, harm):
    keys = {
        key: one
        for key, one in NEEDED.items()
        if key in needs_of(CREATURE_TYPES[harm]) or ("hp" in key and CREATURE_TYPES[harm].HAS_HP)
    }
    before = game.state = HOUSE_RULES["death_saves"].within(game.state)
    step = game.do("edit", "c1", set={"harm": harm} | keys)
    assert applied(game.state, undoing(step.changes)) == before
    return game["c1"]


@pytest.mark.parametrize(("old", "new"), list(permutations(CREATURE_TYPES, 2)))
@pytest.mark.parametrize("dead", [False, True])
def test_a_change_of_harm_system_keeps_what_carries_over_and_can_be_undone(old, new, dead):
    shared = {"ac": 14, "injuries": [{"lost": "ear"}], "conditions": ["cursed"], "doom": 4, "dead": dead}
    body = change_to(Game(SHEETS[old] | shared), new)
    assert (body.harm, body.status) == (new, "dead" if dead else "up")
    assert (body.ac, body.lost(), len(body.conditions), body.doom) == (14, ["ear"], 1, 4)


def test_armor_worked_out_from_worn_armour_carries_over_as_ac():
    game = Game(ISOLDE | {"worn": 11, "armor_from": "end", "hp": 0})
    assert change_to(game, "save_or_die").ac == 15


@pytest.mark.parametrize("between", ["hit_die", "doom"])
def test_0_hp_from_before_a_system_with_none_does_not_kill_on_the_way_back(between):
    game = Game(OSRIC | {"hp": 0})
    change_to(game, between)
    body = change_to(game, "classic")
    assert (body.status, body.hp) == ("up", 6)


@pytest.mark.parametrize("harm", CREATURE_TYPES)
def test_the_raised_are_up_at_their_lowest_hour_in_every_system(harm):
    game = Game(SHEETS[harm] | {"doom": 8, "retired": True}, rules={"save_or_die": {"costly_restoration": False}})
    game.do("raise", "c1")
    body = game["c1"]
    assert (body.status, body.doom, body.present) == ("up", 2, True)
    assert (report_on(body).json_keys().get("hp", 1), report_on(body).json_keys().get("hit_die", 4)) == (1, 4)


def an_armed_event(state, rng):
    pick = rng.choice
    one, other = rng.sample(state.creatures, 2)
    if one.dead or (other.dead and rng.random() < 0.5):
        return {"action": "raise", "target": (one if one.dead else other).id}
    everyone = [each.id for each in state.creatures]
    use = {"action": "power", "by": one.id, "power": pick(one.powers).name, "targets": pick([[other.id], everyone])}
    others = [
        {"action": "attacks", "by": [one.id], "targets": [other.id], "by_lines": pick([True, False])},
        {
            "action": "damage",
            "target": one.id,
            "amount": 4,
            "type": pick(["fire", "edged"]),
            "made": pick([None, "silver"]),
        },
        {"action": "edit", "target": one.id, "clear": ["conditions", "fled"]},
        {"action": pick(["start_fight", "next_turn", "next_turn", "next_turn"])},
        {"action": "end_turn", "target": one.id},
    ]
    return pick([use, use, use, *others])


@pytest.mark.parametrize("harm", CREATURE_TYPES)
def test_random_play_with_every_power_and_defence_keeps_sheets_dice_and_undo_sound(harm):
    rng, dice, used = random.Random(harm), RandomDice(2), Counter()
    powers = [library(name) for name in built_in_powers()]
    for _ in range(30):
        sheets = [
            SHEETS[harm]
            | some_defences(rng)
            | {"name": name, "side": side, "attacks": some_weapons(rng), "powers": rng.sample(powers, 8)}
            for name, side in (("One", "party"), ("Two", "party"), ("Three", "foes"))
        ]
        state = Game(
            *sheets, abreast=rng.choice([None, 1]), rules={"combat": {"slow_spells": rng.random() < 0.3}}
        ).state
        for _ in range(40):
            action = read_action(an_armed_event(state, rng))
            try:
                after, step = take_step(state, action, Play(state.book, dice))
            except Refusal:
                continue
            again = GivenDice(step.dice)
            assert take_step(state, action, Play(state.book, again))[0] == after
            again.finish()
            assert applied(after, undoing(step.changes)) == state
            for was, body in zip(state.creatures, after.creatures, strict=True):
                assert body.settled(after.book) == body
                assert 0 <= body.hp <= body.max_hp
                assert all(one.left is None or one.used <= one.uses for one in body.powers)
                assert not any(body.immune_to(one.name) for one in body.conditions)
                if (
                    step.action["action"] == "damage"
                    and why_harmless(was, action.type, action.made)
                    and was.id == action.target
                ):
                    assert body == was
            used[step.action.get("power")] += 1
            state = after
    assert len(used) > 0.8 * len(powers)
