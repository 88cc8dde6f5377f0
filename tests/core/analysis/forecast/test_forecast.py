import random
from math import sqrt

import pytest

from core.analysis.forecast.plain import one_at_a_time
from core.analysis.forecast.questions import Forecast, Tuning
from core.analysis.forecast.setup import FightSetup, Tactics
from core.analysis.forecast.tally import LOST, RAN, UNDECIDED, WON
from core.base.refusal import Refusal
from core.base.validation import checked
from core.campaign.encounter import Encounter
from tests.playing import ALDOUS, BRANN, GHOUL, GOBLIN, ISOLDE, SHEETS, Game

ARMED = {"side": "party", "attacks": [{"damage": "1d6"}], "ac": 12}
SURE = {"attack_bonus": 30, "attacks": [{"damage": 50}]}


def setup(party, *groups, surprise="nobody", **keys):
    encounter = checked({"name": "Test", "groups": list(groups), "surprise": surprise}, Encounter)
    return FightSetup.against(encounter, Game(*party, **keys).state)


def fast(setup, fights=4000, seed=1, **tactics):
    return list(filter(None, Forecast(setup, Tactics(**tactics), fights, seed).answers()))[-1]


def assert_alike(one, other):
    """Every count of the two tallies, within 4.5 standard errors."""
    for key in one.__struct_fields__[1:]:
        ours, theirs = (
            count if isinstance(count := getattr(tally, key), tuple) else (count,) for tally in (one, other)
        )
        for place, (a, b) in enumerate(zip(ours, theirs, strict=True)):
            share = (a + b + 2) / (one.fights + other.fights + 4)
            error = sqrt(share * (1 - share) * (1 / one.fights + 1 / other.fights))
            assert abs(a / one.fights - b / other.fights) <= 4.5 * error + 1 / other.fights, (key, place)


def some_tactics(rng):
    switches = ("foes_focus", "party_focus", "finish_fallen", "stay_down", "morale", "retreat")
    return {key: rng.random() < 0.4 for key in switches} | {
        "aid_skill": rng.choice([0, 3]),
        "cures": rng.choice([0, 2]),
    }


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("harm", SHEETS)
def test_the_fast_form_agrees_with_the_plain_rules(harm, seed):
    rng = random.Random(f"{harm} {seed}")
    frail = {"doom": 6} if harm == "doom" else {"hit_die": 4} if harm == "hit_die" else {"hp": 3}
    party = [SHEETS[harm] | ARMED | frail | {"name": name} for name in "AB"] + [BRANN | ARMED | {"hp": 1}] * (seed > 0)
    groups = [
        {"creature": GOBLIN | {"morale": 7}, "count": rng.choice([2, "1d3"]), "roll_hp": "1d6"},
        {
            "creature": rng.choice([GHOUL, SHEETS[harm] | ARMED | frail])
            | {"side": "foes", "arrives": rng.choice([1, 3])}
        },
    ]
    field = setup(party, *groups, surprise=rng.choice(["nobody", "roll", "party", "foes"]))
    tactics = some_tactics(rng) if seed else {}
    assert_alike(fast(field, **tactics), one_at_a_time(field, Tactics(**tactics), 500, seed))


def test_a_fight_under_way_is_taken_up_where_it_stands():
    game = Game(
        ALDOUS | ARMED | {"pool": 20}, ISOLDE | ARMED | {"hp": 0}, GOBLIN, GOBLIN | {"name": "Other", "morale": 6}
    )
    game.do("start_fight", initiative={"party": 1, "foes": 6})
    game.do("next_turn")
    field = FightSetup.at_the_table(game.state)
    assert_alike(fast(field, 1000), one_at_a_time(field, Tactics(), 400, 1))


def test_whoever_is_acting_strikes_first():
    game = Game(GOBLIN | ARMED | SURE | {"name": "Hero"}, GOBLIN | SURE)
    even = fast(FightSetup.at_the_table(game.state))
    game.do("start_fight", initiative={"party": 6, "foes": 1})
    first = fast(FightSetup.at_the_table(game.state))
    assert (even.ends[WON] / 4000, first.ends[WON] / 4000) == pytest.approx((0.5, 0.95 + 0.05 * 0.05 * 0.5), abs=0.025)


def test_a_morale_check_that_is_due_is_still_rolled():
    game = Game(BRANN, *(GOBLIN | {"name": f"Goblin {number}", "morale": 1} for number in range(1, 6)))
    game.do("start_fight", initiative={"party": 1, "foes": 6})
    game.do("damage", "Goblin 1", amount=9)
    assert fast(FightSetup.at_the_table(game.state), 20).ends[WON] == 20
    game.do("stand_firm")
    assert fast(FightSetup.at_the_table(game.state), 20).ends[WON] == 0


def test_the_same_seed_gives_the_same_result_and_another_does_not():
    field = setup([BRANN | ARMED], {"creature": GOBLIN, "count": "1d4"})
    assert fast(field, 3000) == fast(field, 3000) != fast(field, 3000, seed=2)


def test_those_who_bleed_out_afterwards_are_counted_apart_and_staying_down_saves_them():
    field = setup([BRANN | ARMED | SURE | {"hp": 0, "tokens": {"trauma": 1}}], {"creature": GOBLIN | {"attacks": []}})
    tally = fast(field)
    assert tally.dead[0] < 50 < 3900 < tally.bled_out[0] == tally.bleed_outs
    assert (fast(field, stay_down=True).ends[LOST], fast(field, stay_down=True).deaths[0]) == (4000, 4000)


def test_a_party_that_gets_away_at_once_risks_only_its_wounds():
    field = setup([BRANN | {"hp": 0, "dies_in": 2}, GOBLIN | ARMED | {"name": "Hale"}], {"creature": GOBLIN | SURE})
    tally = fast(field.but(fleeing=True), 50)
    assert (tally.ends[RAN], tally.bled_out, tally.deaths) == (50, (50, 0), (0, 50, 0))


def test_each_tactic_does_what_it_says():
    party = [BRANN | ARMED | {"name": name, "hp": 4} for name in "ABC"]
    field = setup(party, {"creature": GOBLIN | {"morale": 5}, "count": 4})
    plain = fast(field, 2000)
    assert fast(field, 2000, morale=False).ends[WON] < plain.ends[WON] - 200
    assert fast(field, 2000, finish_fallen=True).wipe_outs > plain.wipe_outs
    assert fast(field, 2000, cures=9, aid_skill=4).deaths[0] > plain.deaths[0] + 200
    assert fast(field, 2000, retreat=True).ends[RAN] > plain.ends[RAN] == 0
    assert fast(field, 2000, foes_focus=True).deaths[0] < plain.deaths[0] - 50


def test_a_fight_that_nobody_can_win_stops_at_fifty_rounds():
    tally = fast(setup([BRANN], {"creature": GOBLIN | {"attacks": []}}), 10)
    assert (tally.ends[UNDECIDED], tally.rounds[50]) == (10, 10)


def test_nobody_to_fight_is_refused():
    with pytest.raises(Refusal, match="no foes"):
        fast(setup([BRANN]))


def test_tuning_finds_the_most_that_keep_the_risk_under_the_limit():
    field = setup([BRANN | ARMED | {"hp": 30, "max_hp": 30}], {"creature": GOBLIN})
    most = list(filter(None, Tuning(field, Tactics(), 0).answers()))[-1].most
    risks = [fast(field.but(foes=(field.foes[0].but(count=count),))).costly / 4000 for count in (most, most + 1)]
    assert risks[0] < 0.1 < risks[1]
