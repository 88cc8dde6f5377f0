import random

import pytest

from core.analysis.lab.systems import SystemStudy
from core.analysis.lab.usage import UsageDesign
from core.base.refusal import Refusal
from core.odds.figure import Figure, Series
from core.odds.study import Subject
from core.odds.threat import Swing, Threat
from core.rules.blow import Attack
from core.rules.classes import built_in_classes
from core.rules.doom_track import DoomOptions
from core.rules.usage import CHAIN, presets
from core.systems.death_tokens.study import AddonStudy
from core.systems.doom.study import DoomStudy
from core.systems.registry import CampaignRulebook
from core.systems.save_or_die.study import SaveStudy


def findings(study):
    figures = next(filter(None, study.answers())).figures
    return {figure.title: {series.name: series for series in figure.series} for figure in figures}


def test_one_character_meets_the_same_blows_under_each_system():
    threat = Threat((Swing(Attack(damage=8), 1.0),))
    alive = findings(SystemStudy(Subject(hp=8, save_death=11), CampaignRulebook(), threat, 3))["Still alive"]
    assert alive["Classic hit points"].chances == (1, 0, 0, 0)
    assert alive["Save or Die!"].chances == pytest.approx([1, 1 / 2, 1 / 4, 1 / 8])
    assert alive["Delve"].chances == (1, 1, 1, 0)
    assert len(alive) == 6


def test_each_add_on_has_a_curve_and_names_what_goes_with_it():
    threat = Threat((Swing(Attack(damage="1d8"), 0.6, 5),), spares_fallen=True)
    alive = findings(AddonStudy(Subject(), CampaignRulebook(), threat, 10))["Still alive"]
    ends = {name: series.chances[-1] for name, series in alive.items()}
    assert ends["Hit Points off"] < ends["As you play it"] < ends["Death Spiral off (and Trauma and So Much Blood)"]
    assert ends["Stay Down used"] > ends["As you play it"] + 0.2
    assert (len(alive), alive["First Aid used"].note[0], alive["Trauma off"].note[0].isdigit()) == (9, "~", True)


def test_the_novice_dies_and_the_veteran_is_maimed():
    found = findings(SaveStudy(CampaignRulebook(), built_in_classes()))
    fighters = [next(one for name, one in found[fate].items() if "Fighter" in name) for fate in list(found)[:3]]
    first, last = ([series.chances[at] for series in fighters] for at in (0, -1))
    assert (first, last) == ([0.55, 0, 0.45], [0.15, 0.4, 0.45])
    net = found["Net loss of an ability"]["After recuperation"]
    assert (net.note, len(net.chances), net.chances[0]) == ("mean 2", 11, pytest.approx(1 / 32))
    assert found["The price of a raising"]["CON 11"].chances[:2] == pytest.approx([0.69, 0.31 * 0.65])


def test_the_rolls_until_vigil_follow_from_one_roll():
    found = findings(DoomStudy(DoomOptions(), pool=1, peril=1, hour=7))
    assert found["Rolls until Vigil, by formula"]["Add"].chances[:3] == pytest.approx([0, 1 / 6, 11 / 36])
    by_age = [series.chances[20] for series in found["Young against old"].values()]
    assert by_age == sorted(set(by_age))


def test_doubt_that_is_spent_is_gone_for_the_next_roll():
    curves = findings(DoomStudy(DoomOptions(), pool=5, peril=3, doubts=(2,)))["Rolls until Vigil, by formula"]
    assert [series.note for series in curves.values()] == ["median 8", "median 4", "median 4", "median 7"]


def test_a_track_that_can_never_reach_vigil_says_so():
    curve = findings(DoomStudy(DoomOptions(literal_hours=True), hour=6))["Rolls until Vigil, by formula"]["Spend"]
    assert (max(curve.chances), curve.note) == (0, "median over 200")


@pytest.mark.parametrize("seed", range(20))
def test_a_design_becomes_a_rule_that_does_what_was_drawn(seed):
    rng = random.Random(seed)
    design = UsageDesign.of(rng.choice(list(presets().values())))
    for _ in range(rng.randint(0, 3)):
        die = rng.choice(CHAIN)
        design = design.setting(die, rng.randint(2, die), rng.choice(["empty", -2, -1, 1]), rng.random() < 0.5)
    assert UsageDesign.of(design.rule()) == design


def test_a_design_that_never_ends_is_refused():
    with pytest.raises(Refusal, match="never end"):
        UsageDesign.of(presets()["down-1"]).setting(4, 1, 0, every_die=False).rule()


def test_a_name_in_a_csv_is_text_and_never_a_formula():
    figure = Figure("", "round", "chance", (0, 1), (Series("=cmd(), é", (1, 0.25)), Series("-1", (0, 0))))
    assert figure.as_csv().decode("utf-8-sig").splitlines() == ["round,\"'=cmd(), é\",'-1", "0,1,0", "1,0.25,0"]
