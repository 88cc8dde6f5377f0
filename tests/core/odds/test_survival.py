from itertools import islice

import icepool
import pytest

from core.analysis.questions import SurvivalQuestion
from core.analysis.stated_threat import threat_to
from core.campaign.assumption import ThreatAssumption
from core.combat.attack import land
from core.dice.outcomes import every_outcome
from core.odds import survival as engine
from core.odds.simulation import simulated
from core.odds.threat import Swing, Threat
from core.rules.blow import Attack
from core.rules.end_of_turn import end_turn
from core.rules.play import Play
from core.systems.registry import survival_case
from tests.playing import ALDOUS, BRANN, GOBLIN, HARVEY, ISOLDE, OSRIC, Game, spread

SHORT_TABLE = [
    {"upto": 5, "conditions": [{"name": "stunned", "rounds": 2, "disabling": True}, "bruised"]},
    {"upto": 8, "bleed": 1, "lost": "ear"},
    {"upto": 10, "trauma": 1},
    {"upto": 13, "dies_in": "1d2"},
    {"upto": 14, "dead": True},
]
FRAIL = BRANN | {"hp": 1, "hit_die": 4}


def survival(creature, book, threat, rounds, **keys):
    return engine.survival(survival_case({creature: 1.0}, book, threat, rounds), **keys)


def second_estimate(creature, book, threat, rounds):
    return next(islice(filter(None, simulated(survival_case({creature: 1.0}, book, threat, rounds))), 1, None))


def threat_of(damage, chance, **keys):
    return Threat((Swing(Attack(damage=damage), chance),), **keys)


def round_by_round(creature, book, threat, rounds):
    """The reference: whole rounds, with whole sheets, total by total."""
    (swing,) = threat.swings

    def one_round(body, struck):
        def rule(dice):
            play = Play(book, dice)
            return end_turn(land(swing.attack, "foes", body, play) if struck else body, play)

        return every_outcome(rule, use_bands=False)

    bodies, dead, down = {creature: 1.0}, [], []
    for _ in range(rounds):
        bodies = spread(
            (after, weight * share * chance)
            for body, weight in bodies.items()
            for lands in [0.0 if body.dead else threat.chance_to_land(swing, body, book)]
            for struck, share in ((True, lands), (False, 1 - lands))
            if share
            for after, chance in one_round(body, struck)
        )
        dead.append(sum(chance for body, chance in bodies.items() if body.status == "dead"))
        down.append(sum(chance for body, chance in bodies.items() if body.status == "down"))
    return dead, down


@pytest.mark.parametrize(
    ("sheet", "keys", "threat", "rounds"),
    [
        (FRAIL, {"tables": {"edged": SHORT_TABLE, "bleeding": SHORT_TABLE}}, threat_of("1d3+1", 0.6), 2),
        (FRAIL, {"tables": {"edged": SHORT_TABLE}}, threat_of(4, 0.6, spares_fallen=True), 2),
        (FRAIL, {"rules": {"death_tokens": {"addons": ["death_spiral", "trauma"]}}}, threat_of(9, 0.5), 3),
        (FRAIL | {"tokens": {"pain": 2}}, {}, Threat((Swing(Attack(damage=18), 1.0, bonus=1),)), 1),
        (ALDOUS | {"doom": 6}, {}, threat_of(1, 0.7), 3),
        (GOBLIN, {}, threat_of("1d4-2", 0.5), 5),
        (OSRIC | {"hp": 2, "save_death": 14}, {}, threat_of("1d2*5", 0.6), 2),
        (OSRIC, {"rules": {"save_or_die": {"massive_damage": False, "recuperation": False}}}, threat_of(20, 0.5), 2),
        (ISOLDE | {"heroics": 3}, {}, threat_of("1d8", 0.55), 6),
        (ISOLDE | {"worn": 12, "armor_from": "end"}, {}, Threat((Swing(Attack(), 1.0, bonus=1),)), 6),
        (ISOLDE, {"rules": {"delve": {"vulnerable_threshold": True}}}, threat_of("1d6", 0.7), 6),
    ],
)
def test_exact_odds_equal_a_plain_enumeration_of_whole_rounds(sheet, keys, threat, rounds):
    game = Game(sheet, **keys)
    dead, down = round_by_round(game[sheet["name"]], game.state.book, threat, rounds)
    odds = survival(game[sheet["name"]], game.state.book, threat, rounds)
    assert (odds.trials, 0 < dead[-1] < 1) == (0, True)
    assert odds.dead == pytest.approx(dead, abs=1e-6)
    assert odds.down == pytest.approx(down, abs=1e-6)


def test_the_bare_chassis_agrees_with_icepool():
    def hit(tokens):
        if tokens < 0:
            return tokens
        struck = ((tokens + 1) @ icepool.d6 + icepool.d8 + 10 >= 36).if_else(-1, tokens + 1)
        return icepool.coin(11, 20).if_else(struck, tokens)

    table = [{"upto": 35}, {"upto": 36, "dead": True}]
    game = Game(BRANN, rules={"death_tokens": {"addons": []}}, tables={"edged": table})
    expected = [float(icepool.Die([0]).map(hit, repeat=rounds).probability(-1)) for rounds in range(1, 9)]
    assert survival(game["Brann"], game.state.book, threat_of("1d8+10", 0.55), 8).dead == pytest.approx(expected)


def test_simulation_agrees_with_the_exact_odds_within_its_margin():
    game = Game(FRAIL)
    threat = Threat((Swing(Attack(damage="1d4+4"), 0.8, bonus=2),), spares_fallen=True)
    exact = survival(game["Brann"], game.state.book, threat, 3)
    estimate = second_estimate(game["Brann"], game.state.book, threat, 3)
    assert estimate.dead == pytest.approx(exact.dead, abs=estimate.margin)
    assert estimate.down == pytest.approx(exact.down, abs=estimate.margin)
    assert exact.dropped < 1e-6


def test_a_question_too_big_to_be_exact_is_simulated_and_says_so():
    game = Game(GOBLIN)
    odds = survival(game["Goblin"], game.state.book, threat_of("1d8", 1.0), 1, budget=2)
    assert odds.dead == pytest.approx([0.5], abs=0.02)
    assert (odds.method, odds.said(0.0)) == ("simulated, ±1%", "<1%")


@pytest.mark.parametrize(("source", "chance"), [("focus", 0.55 / 2), ("custom", 0.55 * 5 / 8)])
def test_a_stated_threat_is_the_present_foes_or_an_attack(source, chance):
    game = Game({"name": "Tam", "hp": 4}, BRANN, GOBLIN, GOBLIN | {"name": "Fallen", "dead": True})
    *_, answer = SurvivalQuestion.about(game["Tam"], game.state.but(threat=ThreatAssumption(source))).answers()
    assert (answer.dead[0], answer.method) == (pytest.approx(chance), "exact")


@pytest.mark.parametrize("options", [{}, {"scaled": False}, {"fixed_damage": True}])
def test_for_the_hit_die_the_worst_is_being_out_of_action(options):
    game, threat = Game(HARVEY | {"armour": 1}, rules={"hit_die": options}), threat_of("1d8", 0.8)
    _, down = round_by_round(game["Harvey"], game.state.book, threat, 5)
    odds = survival(game["Harvey"], game.state.book, threat, 5)
    assert (odds.dead, down[-1] > 0) == ((0,) * 5, True)
    assert odds.worst == odds.down == pytest.approx(down)
    estimate = second_estimate(game["Harvey"], game.state.book, threat, 5)
    assert estimate.worst == pytest.approx(down, abs=estimate.margin)


def test_for_others_the_worst_is_death_and_not_being_down():
    game = Game(ISOLDE)
    odds = survival(game["Isolde"], game.state.book, threat_of(8, 1.0), 3)
    assert (odds.down, odds.worst) == ((0, 1, 0), (0, 0, 1))


def test_repeated_perilous_rolls_threaten_anyone_with_a_track_and_nobody_else():
    game = Game(HARVEY | {"doom": 7, "pool": 1}, OSRIC, threat={"source": "peril", "attacks": 2})
    odds = survival(game["Harvey"], game.state.book, threat_to(game["Harvey"], game.state), 2)
    assert odds.worst == odds.dead == pytest.approx([1 - (5 / 6) ** 2, 1 - (5 / 6) ** 4])
    assert threat_to(game["Osric"], game.state).swings == ()
