import pytest

from core.analysis.forecast.choices import alternatives, dilemma_of, is_at_stake, table_forecast
from core.analysis.forecast.curves import dying_by_round
from core.analysis.forecast.fast.run import TABLE_FIGHTS
from core.analysis.forecast.gaps import gaps_in
from core.analysis.forecast.setup import FightSetup, FirstMove
from core.analysis.forecast.tally import LOST
from core.analysis.forecast.verdict import verdict, warned
from core.analysis.prices import Shift, changes, price_said, price_tone
from core.campaign.actions.registry import read_action
from core.campaign.tactics import SENSIBLE, Tactics
from core.prep.sample import SAMPLE
from core.storage.session_file.replay import replay_file
from tests.playing import BRANN, GOBLIN, HARVEY, Game, library, numbered

ARMED = {"attacks": [{"damage": "1d6"}]}
BLEEDING = BRANN | ARMED | {"hp": 0, "tokens": {"bleed": 2}}
TAM = ARMED | {"name": "Tam", "hp": 4, "powers": [library("Sleep", uses=1)]}
ODO = ARMED | {"name": "Odo", "hp": 8, "powers": [library("Cure light wounds", uses=1)]}


def last(question):
    return list(filter(None, question.answers()))[-1]


def now(state, tactics=SENSIBLE):
    return last(table_forecast(FightSetup.at_the_table(state), tactics))


def fighting(*sheets):
    game = Game(*sheets, rules={"combat": {"initiative": "party_first"}})
    game.do("start_fight")
    return game


def weighed(game, **keys):
    dilemma = dilemma_of(FirstMove(read_action(keys)), game.state)
    return dilemma, last(dilemma.weighing(SENSIBLE))


def test_staying_down_is_set_against_fighting_on_though_the_tactics_would_do_it_anyway():
    game = fighting(BLEEDING, TAM | {"powers": []}, ODO | {"powers": []}, GOBLIN)
    dilemma, both = weighed(game, action="stay_down", target="Brann")
    assert both.taken == now(game.state)
    assert both.otherwise.dies(0) > both.taken.dies(0) + 0.1 * TABLE_FIGHTS
    assert price_said(dilemma, both, game["Brann"].id).startswith(
        f"dies <0.1% ({both.taken.chance(both.otherwise.dies(0))} fighting on)"
    )


def test_a_spell_is_set_against_going_without_it():
    game = fighting(TAM, BRANN | ARMED, *numbered(GOBLIN, 4))
    dilemma, both = weighed(
        game, action="power", by="Tam", power="Sleep", targets=[f"Goblin {n}" for n in (1, 2, 3, 4)]
    )
    assert (dilemma.instead, both.taken) == ("without it", now(game.state))
    assert both.otherwise == now(fighting(TAM | {"powers": []}, BRANN | ARMED, *numbered(GOBLIN, 4)).state)
    assert both.otherwise.ends[LOST] > 3 * both.taken.ends[LOST]


def test_only_the_cure_that_the_tactics_would_give_is_set_against_waiting():
    game = fighting(ODO, BLEEDING, TAM | {"hp": 3, "max_hp": 4}, GOBLIN)
    cure = {"action": "power", "by": "Odo", "power": "Cure light wounds"}
    assert weighed(game, **cure, targets=["Brann"])[0].otherwise.care_waits == (game["Odo"].id,)
    assert weighed(game, **cure, targets=["Tam"])[1].otherwise == now(game.state)


def test_a_choice_that_changes_nothing_has_exactly_no_price():
    game = fighting(BRANN | ARMED, *numbered(GOBLIN, 2))
    _, both = weighed(game, action="heal", target="Brann", amount="1d6")
    assert both.taken == both.otherwise


@pytest.mark.parametrize(
    ("after", "said"), [(0.121, "dies 12% → 12%"), (0.124, "dies 12.0% → 12.4%"), (0.2, "dies 12% → 20%")]
)
def test_a_small_difference_is_given_a_decimal_place(after, said):
    assert Shift("dies", 0.12, after).as_change() == said


def test_with_no_foe_only_wounds_are_at_stake_and_nobody_finishes_the_fallen():
    assert not is_at_stake(FightSetup.at_the_table(Game(BRANN, GOBLIN | {"dead": True}).state))
    state = Game(BRANN | {"hp": 0, "tokens": {"trauma": 2}, "unconscious": True}).state
    setup = FightSetup.at_the_table(state)
    tally = now(state, Tactics(finish_fallen=True))
    assert (is_at_stake(setup), tally.dead[0]) == (True, 0)
    # Two Trauma kill on 2 in 8 at each end of turn.
    curve = dying_by_round("", setup, tally).series[0].chances
    assert curve[:4] == pytest.approx([0, 1 / 4, 1 - (3 / 4) ** 2, 1 - (3 / 4) ** 3], abs=0.02)


def test_each_curve_rises_to_the_figure_on_the_card():
    state = replay_file(SAMPLE).state
    setup, tally = FightSetup.at_the_table(state), now(state)
    curves = [one.chances for one in dying_by_round("", setup, tally).series]
    assert [one[-1] for one in curves] == [tally.risk(at, one) / TABLE_FIGHTS for at, one in enumerate(setup.party)]
    assert all(list(one) == sorted(one) for one in curves)


def test_the_sample_hangs_in_the_balance_and_a_choice_moves_it():
    state = replay_file(SAMPLE).state
    tally, others = now(state), alternatives(state, SENSIBLE)
    fights_on = last(table_forecast(others["Brann fights on, whatever it costs"], SENSIBLE))
    assert 0.1 < tally.ends[LOST] / TABLE_FIGHTS < 0.6
    assert 0.1 * TABLE_FIGHTS < tally.dies(0) < fights_on.dies(0) - 0.15 * TABLE_FIGHTS
    assert last(table_forecast(others["Run now, if nothing gives chase"], SENSIBLE)).with_a_death < 0.01 * TABLE_FIGHTS
    assert not warned(gaps_in(FightSetup.at_the_table(state), state.all_classes))


@pytest.mark.parametrize(
    ("hero", "foe", "warning"),
    [
        ({}, {"special": ["Spells"]}, "Goblin's Spells not played"),
        ({}, {"special": ["Night eyes"]}, ""),
        ({}, {"powers": [{"name": "Wish", "text": "Anything."}]}, "Goblin's Wish not played"),
        ({}, {"attacks": []}, "Goblin has no attack"),
        ({"powers": [{"name": "Doze", "condition": "dozy"}]}, {}, "Brann's Doze not played"),
        (
            {},
            {"conditions": [{"name": "stunned", "disabling": True, "rounds": 1}]},
            "Goblin counts as beaten, but is up again in 1 round",
        ),
        ({"attacks": []}, {}, "Brann has no attack"),
        ({"class": "Magic-user"}, {}, "Brann has no spells prepared"),
    ],
)
def test_the_verdict_opens_with_whatever_is_not_played(hero, foe, warning):
    state = Game(BRANN | ARMED | hero, GOBLIN | foe).state
    setup = FightSetup.at_the_table(state)
    said = verdict(setup, now(state), gaps_in(setup, state.all_classes))
    assert said.startswith(f"{warning}. Leaving that aside, " if warning else "The party ")


def test_a_party_that_cannot_die_is_not_called_safe():
    state = Game(HARVEY | ARMED, *numbered(GOBLIN, 6)).state
    assert "Harvey ends Out of Action in " in verdict(FightSetup.at_the_table(state), now(state))


def test_after_the_fight_staying_down_is_still_set_against_not_doing_so():
    game = Game(BLEEDING)
    dilemma, both = weighed(game, action="stay_down", target="Brann")
    assert (both.taken.dies(0), both.otherwise.dies(0) > 0.9 * TABLE_FIGHTS, dilemma.instead) == (
        0,
        True,
        "on their feet",
    )
    game.do("tend")
    assert (game["Brann"].staying_down, game["Brann"].tokens.bleed) == (True, 2)


def test_a_blow_that_keeps_someone_out_of_a_lost_fight_is_never_called_good():
    state = replay_file(SAMPLE).state
    dilemma = dilemma_of(
        FirstMove(read_action({"action": "damage", "target": "Tam", "amount": 9, "heroic_save": False})), state
    )
    both, tam = last(dilemma.weighing(SENSIBLE)), state.creature("Tam").id
    assert [one.sign for one in changes(dilemma, both, tam)] == [-1, 1]
    assert (price_tone(dilemma, both, tam), "the fallen are struck less" in price_said(dilemma, both, tam)) == (
        "muted",
        True,
    )
