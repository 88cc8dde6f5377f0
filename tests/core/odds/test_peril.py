from itertools import product

import pytest

from core.dice.sources import GivenDice
from core.odds.peril import peril_odds
from core.rules.perilous_roll import Hand, perilous_roll
from core.rules.play import Play
from tests.playing import ALDOUS, Game, spread


@pytest.mark.parametrize("steps", ["spend", "multiply", "add", "dynamic"])
@pytest.mark.parametrize(
    ("hand", "hour", "literal"),
    [(Hand(2, 2, 1), 2, False), (Hand(0, 3, 3), 1, False), (Hand(2, 0, 0), 4, False), (Hand(1, 2, 0), 5, True)],
)
def test_the_odds_are_those_of_playing_every_throw(steps, hand, hour, literal):
    motifs = [{"name": "Horse", "doubt": 2}, {"name": "Limp", "doubt": 1}]
    game = Game(ALDOUS | {"doom": hour, "motifs": motifs}, rules={"doom": {"steps": steps, "literal_hours": literal}})
    ends = []
    for faces in product(range(1, 7), repeat=hand.heroic + hand.perilous):
        dice = GivenDice([part for part in (faces[: hand.heroic], faces[hand.heroic :]) if part])
        ends.append(perilous_roll(game["Aldous"], hand, ["Horse", "Limp"], Play(game.state.book, dice)))
    odds = peril_odds(hand, hour, (2, 1), game.state.rules.doom)
    assert {name: chance for name, chance in odds.outcome.items() if chance} == pytest.approx(
        spread((end.outcome, 1 / len(ends)) for end in ends)
    )
    assert odds.hours == pytest.approx([sum(end.doom == at for end in ends) / len(ends) for at in range(1, 9)])
