import pytest

from core.analysis.forecast.questions import Tuning
from core.analysis.forecast.setup import FightSetup
from core.analysis.forecast.tally import LOST, RAN, UNDECIDED, WON
from core.base.refusal import Refusal
from core.campaign.tactics import Tactics
from tests.core.analysis.forecast.skirmishes import ARMED, SURE, fast, setup
from tests.playing import BRANN, GOBLIN, Game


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
    assert fast(field, 2000, cures=9, aid_skill=4).deaths[0] > plain.deaths[0] + 100
    assert fast(field, 2000, retreat=True).ends[RAN] > plain.ends[RAN] == 0
    assert fast(field, 2000, foes_focus=True).deaths[0] < plain.deaths[0] - 50


def test_a_fight_that_nobody_can_win_stops_at_fifty_rounds():
    tally = fast(setup([BRANN], {"creature": GOBLIN | {"attacks": []}}), 10)
    assert (tally.ends[UNDECIDED], tally.rounds[50]) == (10, 10)


def test_nobody_to_fight_is_refused():
    with pytest.raises(Refusal, match="no foes"):
        setup([BRANN]).check()


def test_tuning_finds_the_most_that_keep_the_risk_under_the_limit():
    field = setup([BRANN | ARMED | {"hp": 30, "max_hp": 30}], {"creature": GOBLIN})
    most = list(filter(None, Tuning(field, Tactics(), 0).answers()))[-1].most
    risks = [fast(field.but(foes=(field.foes[0].but(count=count),))).costly / 4000 for count in (most, most + 1)]
    assert risks[0] < 0.1 < risks[1]
