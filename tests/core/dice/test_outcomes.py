from collections import Counter
from itertools import product

import pytest

from core.dice.outcomes import every_outcome, hands, totals
from core.rules.blow import Blow
from core.rules.play import Play, Rehearsal
from core.rules.tables import DAMAGE_TYPES
from tests.playing import BRANN, Game, spread


@pytest.mark.parametrize("dice", [(6,), (6, 6, 6), (8, 4), (6, -4), (-4, -4), (1, 2)])
def test_totals_are_those_of_every_throw(dice):
    throws = list(product(*(range(1, die + 1) if die > 0 else range(die, 0) for die in dice)))
    counts = Counter(map(sum, throws))
    assert dict(totals(dice)) == pytest.approx({total: count / len(throws) for total, count in counts.items()})


def test_hands_are_those_of_every_throw():
    counts = Counter(tuple(sorted(faces, reverse=True)) for faces in product(range(1, 7), repeat=4))
    assert dict(hands(4, 6)) == pytest.approx({faces: count / 6**4 for faces, count in counts.items()})


@pytest.mark.parametrize("damage_type", DAMAGE_TYPES)
def test_branching_by_band_without_a_record_equals_branching_by_total(damage_type):
    game = Game(BRANN | {"hp": 1, "hit_die": 4, "tokens": {"pain": 1, "bleed": 1, "trauma": 1}})
    brann, book = game["Brann"], game.state.book
    for rule in (lambda play: brann.take_hit(Blow(13, damage_type), play), brann.end_turn):
        fast = spread(every_outcome(lambda dice, rule=rule: rule(Rehearsal(book, dice))))
        plain = spread(every_outcome(lambda dice, rule=rule: rule(Play(book, dice)), use_bands=False))
        assert len(plain) > 5
        assert fast == pytest.approx(plain)
