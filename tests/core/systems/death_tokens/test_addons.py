import random

import pytest

from core.base.refusal import Refusal
from core.campaign.actions.registry import read_action
from core.dice.outcomes import every_outcome
from core.dice.sources import GivenDice, RandomDice
from core.rules.play import Play, Rehearsal
from core.rules.tables import DAMAGE_TYPES
from core.storage.history.changes import applied, undoing
from core.storage.history.step import take_step
from core.systems.death_tokens.options import ADDONS, DeathTokenOptions
from core.systems.registry import report_on
from tests.playing import ADDON_SETS, BRANN, LEGAL_ADDON_SETS, Game, is_legal


def test_every_impossible_set_of_addons_is_refused():
    for addons in set(ADDON_SETS) - set(LEGAL_ADDON_SETS):
        with pytest.raises(Refusal, match="needs"):
            DeathTokenOptions(addons)


def test_switching_an_addon_brings_what_it_needs_or_takes_what_needed_it():
    for addons in LEGAL_ADDON_SETS:
        for addon in ADDONS:
            on, off = (set(DeathTokenOptions(addons).switched(addon, on).addons) for on in (True, False))
            assert is_legal(on)
            assert is_legal(off)
            assert on >= {*addons, addon}
            assert off <= set(addons) - {addon}
    assert DeathTokenOptions(()).switched("knockout", True).addons == ("pain", "knockout")


def legal_events(brann, addons, rng):
    if brann.dead:
        return [{"action": "raise"}]
    events = [{"action": "damage", "amount": "1d8", "type": rng.choice(DAMAGE_TYPES)}, {"action": "end_turn"}] * 3
    events.append({"action": "heal", "amount": "1d4"})
    if "first_aid" in addons and brann.tokens.total:
        events.append({"action": "first_aid", "skill": 3})
    if "pain" in addons:
        events.append({"action": "rage", "on": not brann.raging})
    if brann.staying_down:
        events.append({"action": "get_up"})
    elif "stay_down" in addons and brann.tokens.total and not brann.unconscious:
        events.append({"action": "stay_down"})
    return events


def branches(action, state):
    return every_outcome(lambda dice: action.apply(state, Rehearsal(state.book, dice)))


@pytest.mark.parametrize("addons", LEGAL_ADDON_SETS, ids="+".join)
def test_every_legal_set_of_addons_plays_soundly(addons):
    rng, dice = random.Random(str(addons)), RandomDice(LEGAL_ADDON_SETS.index(addons))
    state = Game(BRANN | {"hp": 3}, rules={"death_tokens": {"addons": list(addons)}}).state
    for _ in range(30):
        action = read_action(rng.choice(legal_events(state.creatures[0], addons, rng)) | {"target": "Brann"})
        outcomes, chances = zip(*branches(action, state), strict=True)
        after, step = take_step(state, action, Play(state.book, dice))
        assert sum(chances) == pytest.approx(1)
        assert after in outcomes
        assert action.apply(state, Play(state.book, GivenDice(step.dice))) == after
        assert applied(after, undoing(step.changes)) == state

        brann, state = after.creatures[0], after
        assert 0 <= brann.hp <= brann.max_hp
        assert min(report_on(brann).json_keys()["tokens"].values()) >= 0
        assert not (brann.tokens.generic if "pain" in addons else brann.tokens.pain)
        assert "so_much_blood" in addons or not brann.tokens.bleed
        assert "trauma" in addons or not brann.tokens.trauma
        assert not brann.unconscious or ("knockout" in addons and brann.tokens.pain)
        assert not brann.staying_down or brann.tokens.total
