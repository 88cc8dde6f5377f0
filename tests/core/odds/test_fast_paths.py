"""Every fast form against the plain rules, over random tables, options, threats and starting states."""

import random

import pytest

from core.base.refusal import Refusal
from core.base.validation import checked
from core.dice.outcomes import every_outcome
from core.odds.effort import WorkBudget
from core.odds.simulation import simulated
from core.odds.survival import survival
from core.odds.threat import Swing, Threat
from core.odds.transitions import MOST_REMEMBERED, TransitionCache
from core.rules.blow import Attack
from core.rules.end_of_turn import end_turn
from core.rules.play import Rehearsal
from core.rules.riders import read_rider
from core.systems.registry import survival_case
from tests.playing import BRANN, HOUSE_RULES, LEGAL_ADDON_SETS, RIDERS, SHEETS, Game, some_defences, spread


def some_condition(rng):
    return {"name": rng.choice("ab"), "disabling": rng.random() < 0.6} | rng.choice([{}, {"rounds": 1}, {"rounds": 2}])


def some_table(rng):
    rows = []
    for upto in sorted(rng.sample(range(2, 26), rng.randint(1, 4))):
        row = {key: rng.choice([1, 2, "1d2"]) for key in ("pain", "bleed", "trauma") if rng.random() < 0.3}
        extra = [{"dies_in": rng.choice([0, 1, 3, "1d3-1"])}, {"dead": True}, {"conditions": [some_condition(rng)]}]
        rows.append({"upto": upto} | row | rng.choice([*extra, {"lost": "ear"}, {"ability": "str"}, {}]))
    return rows


def some_sheet(rng, harm, rule="every_moment"):
    own = {
        "death_tokens": {
            "hp": rng.choice([0, 0, 1, 4]),
            "hit_die": rng.choice([4, 6, 20]),
            "tokens": {kind: rng.choice([0, 0, 0, 1, 2]) for kind in ("generic", "pain", "bleed", "trauma")},
            "dies_in": rng.choice([None, None, None, 1, 2, 5]),
            **{key: rng.random() < 0.15 for key in ("unconscious", "staying_down", "raging")},
        },
        "save_or_die": {"hp": rng.randint(0, 4), "max_hp": 4, "save_death": rng.randint(1, 21)},
        "hit_die": {"hit_die": rng.choice([4, 6]), "armour": rng.randint(0, 2)},
        "delve": {"hp": rng.randint(0, 4), "abilities": {"end": rng.randint(0, 4)}, "heroics": rng.randint(0, 2)},
        "doom": {"doom": rng.randint(4, 7), "pool": rng.randint(1, 2)},
        "classic": {"hp": rng.randint(1, 9)},
        "house": {"hp": rng.randint(0, 4), "max_hp": 4, "rule": rule, "abilities": {"str": 4}},
    }[harm]
    conditions = [some_condition(rng)] if rng.random() < 0.2 else []
    return SHEETS[harm] | {"name": "One", "ac": rng.randint(8, 18), "conditions": conditions} | own


def some_case(seed, harm):
    rng = random.Random(f"{seed} {harm}")
    rules = {
        "death_tokens": {"addons": rng.choice([*LEGAL_ADDON_SETS[::-1], *LEGAL_ADDON_SETS[-1:] * 60])},
        "save_or_die": {"massive_damage": rng.random() < 0.5, "recuperation": False},
        "hit_die": {"scaled": rng.random() < 0.7, "fixed_damage": rng.random() < 0.3},
        "delve": {"vulnerable_threshold": rng.random() < 0.5},
        "doom": {"steps": rng.choice(["spend", "multiply", "add", "dynamic"])},
        "combat": {"surprise_bonus": rng.randint(0, 4)},
    }
    tables = {name: some_table(rng) for name in ("edged", "fire", "bleeding", "injury")}
    rule = list(HOUSE_RULES)[seed % len(HOUSE_RULES)]
    games = [Game(some_sheet(rng, harm, rule), rules=rules, tables=tables) for _ in range(rng.choice([1, 1, 2]))]
    swings = []
    for _ in range(rng.choice([0, 1, 1, 1, 2])):
        rider = rng.choice(
            [None, None, None, {}, {"condition": some_condition(rng), "lasts": rng.choice([None, "1d2"])}]
        )
        keys = {"damage": rng.choice([0, 3, 9, "1d2", "1d3-1", "1d2x5"]), "type": rng.choice(["edged", "fire"])}
        attack = checked(keys | ({} if rider is None else {"rider": rider}), Attack)
        swings.append(Swing(attack, rng.choice([1.0, 0.5, 0.2]), rng.choice([None, 0, 5])))
    starts = spread((game["One"], 1 / len(games)) for game in games)
    return survival_case(
        dict(starts), games[0].state.book, Threat(tuple(swings), rng.random() < 0.3), 2 if swings[1:] else 3
    )


def plainly(case, bands=True):
    """Whole sheets through the rules that are played. Only the list of injuries is forgotten."""

    def through(bodies, rule, chance_of):
        def onward(body):
            chance = 0 if body.dead else chance_of(body)
            yield body, 1 - chance
            for after, share in (
                every_outcome(lambda dice: rule(body, Rehearsal(case.book, dice)), bands) if chance else ()
            ):
                yield after.but(injuries=(), cause=""), chance * share

        return spread((one, weight * share) for body, weight in bodies.items() for one, share in onward(body) if share)

    bodies, found = case.starts, []
    for _ in range(case.rounds):
        for swing in case.threat.swings:
            bodies = through(
                bodies, swing.land, lambda body, swing=swing: case.threat.chance_to_land(swing, body, case.book)
            )
        bodies = through(bodies, lambda body, play: end_turn(body, play), lambda _: 1)
        found.append([sum(chance for body, chance in bodies.items() if holds(body)) for holds in TALLIES])
    return [chance for tally in zip(*found, strict=True) for chance in tally]


TALLIES = (lambda body: body.dead, lambda body: body.status == "down", lambda body: body.at_worst())


@pytest.mark.parametrize(
    ("harm", "seed"), [(harm, seed) for harm in SHEETS for seed in range(120 if harm == "death_tokens" else 15)]
)
def test_the_fast_odds_are_those_of_the_plain_rules(harm, seed):
    case = some_case(seed, harm)
    odds = survival(case)
    assert (odds.trials, odds.dropped < 1e-6) == (0, True)
    assert [*odds.dead, *odds.down, *odds.worst] == pytest.approx(plainly(case), abs=odds.dropped + 1e-12)


@pytest.mark.parametrize(("harm", "seed"), [(harm, seed) for harm in SHEETS for seed in range(12)])
def test_the_fast_odds_play_defences_numbered_conditions_and_every_rider(harm, seed):
    rng, case = random.Random(f"{harm} {seed}"), some_case(seed, harm)
    shield = {"name": "shielded", "least_missile_ac": 17, "saves": 2, "rounds": 2}
    conditions = rng.choice([[], [shield], [{"name": "asleep", "disabling": True, "wakes": True}]])
    game = Game(some_sheet(rng, harm) | some_defences(rng) | {"conditions": conditions})
    keys = {"damage": "1d2x2", "type": rng.choice(["edged", "fire"]), "made": rng.choice([None, "silver"])}
    attack = checked(keys | {"missile": rng.random() < 0.5}, Attack).but(
        rider=read_rider(rng.choice(RIDERS).replace("d4", "d2"))
    )
    book = HOUSE_RULES["every_moment"].within(case.book)
    case = survival_case({game["One"]: 1.0}, book, Threat((Swing(attack, 1.0, 3),)), 2)
    odds = survival(case)
    assert [*odds.dead, *odds.down, *odds.worst] == pytest.approx(plainly(case), abs=odds.dropped + 1e-12)


@pytest.mark.parametrize(("harm", "seed"), [(harm, seed) for harm in SHEETS for seed in range(8)])
def test_branching_by_outcome_is_the_same_as_branching_by_total(harm, seed):
    case = some_case(seed, harm)
    case = case._replace(rounds=1, threat=case.threat.but(swings=case.threat.swings[:1]))
    assert plainly(case) == pytest.approx(plainly(case, bands=False))


@pytest.mark.parametrize("seed", range(6))
def test_a_simulation_is_within_twice_its_margin_of_the_exact_odds(seed):
    case = some_case(seed, "death_tokens")
    exact, estimate = survival(case), list(filter(None, simulated(case)))[-1]
    assert estimate.dead + estimate.down == pytest.approx(exact.dead + exact.down, abs=2 * estimate.margin)


@pytest.mark.parametrize("seed", range(6))
def test_what_is_dropped_is_counted_and_bounds_the_error(seed, monkeypatch):
    rng = random.Random(seed)
    game = Game(BRANN | {"hit_die": rng.choice([4, 8, 12])}, tables={"bleeding": some_table(rng)} if seed % 2 else {})
    threat = Threat((Swing(Attack(damage="1d8"), 0.55),) * rng.randint(1, 3), spares_fallen=seed > 3)
    case = survival_case({game["Brann"]: 1.0}, game.state.book, threat, 7)
    pruned = survival(case)
    monkeypatch.setattr("core.odds.survival.ALLOWANCE", 0)
    whole = survival(case, budget=1e9)
    assert (0 < pruned.dropped < 1e-6, whole.dropped) == (True, 0)
    assert pruned.dead + pruned.down == pytest.approx(whole.dead + whole.down, abs=pruned.dropped)


@pytest.mark.parametrize(
    ("sheet", "keys", "damage"),
    [
        (BRANN, {"tables": {name: [{"upto": 1, "pain": 99}] for name in ("edged", "bleeding")}}, "1d8"),
        (SHEETS["doom"] | {"pool": 20}, {}, 1),
        (BRANN, {}, "100d1000"),
    ],
)
def test_a_question_too_big_to_be_exact_ends_in_an_estimate_with_its_margin(sheet, keys, damage, monkeypatch):
    monkeypatch.setattr("core.odds.simulation.BUDGET", 200_000)
    game = Game(sheet, **keys)
    odds = survival(
        survival_case({game[sheet["name"]]: 1.0}, game.state.book, Threat((Swing(Attack(damage=damage), 1.0),)), 30)
    )
    assert odds.method.startswith("simulated, ±")
    assert 0 < odds.margin < 0.2


def test_an_unknown_damage_type_is_refused_even_while_hit_points_would_absorb_it():
    game = Game(BRANN)
    with pytest.raises(Refusal, match="acid"):
        survival(
            survival_case({game["Brann"]: 1.0}, game.state.book, Threat((Swing(Attack(damage=1, type="acid"), 1),)), 1)
        )


def test_the_memory_of_transitions_is_bounded(monkeypatch):
    monkeypatch.setattr("core.odds.transitions.MOST_REMEMBERED", MOST_REMEMBERED // 200)
    game = Game(SHEETS["classic"] | {"hp": 90})
    survival(survival_case({game["Goblin"]: 1.0}, game.state.book, Threat((Swing(Attack(damage="1d17"), 1),)), 9))
    assert 0 < len(TransitionCache(game.state.book, WorkBudget()).known) <= MOST_REMEMBERED // 200
