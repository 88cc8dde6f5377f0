from collections import Counter

import pytest

from core.base.refusal import Refusal
from core.campaign.actions.wounds import Damage
from core.dice.roll import Roll
from core.dice.sources import RandomDice, RollNeeded, TableDice
from core.rules.play import Play
from core.storage.history.step import take_step
from tests.playing import BRANN, GOBLIN, Game


def roll(*dice, by_face=False):
    return Roll("A roll", dice, "party", by_face=by_face)


@pytest.mark.parametrize(
    ("asked", "typed", "entry"),
    [
        (roll(6, 6), "11", 11),
        (roll(6, 6), " 5 6 ", (5, 6)),
        (roll(6, 6), "5, 6", (5, 6)),
        (roll(6, 6), "5+6", (5, 6)),
        (roll(8), "3", (3,)),
        (roll(100), "00", (100,)),
        (roll(6, -4), "-3", -3),
        (roll(-4), "3", (3,)),
        (roll(6, 6, 6, by_face=True), "352", (3, 5, 2)),
    ],
)
def test_a_real_roll_is_typed_as_its_total_or_its_faces(asked, typed, entry):
    assert asked.read(typed) == entry


@pytest.mark.parametrize(
    ("asked", "typed", "cause"),
    [
        (roll(8), "9", "d8 cannot show 9"),
        (roll(8), "0", "d8 cannot show 0"),
        (roll(6, 6), "1", "from 2 to 12"),
        (roll(6, 6), "13", "from 2 to 12"),
        (roll(6, 6), "1 2 3", "2 faces, not 3"),
        (roll(6, 4), "4 6", "d4 cannot show 6"),
        (roll(6), "2.5", "not a roll"),
        (roll(6, 6, 6, by_face=True), "12", "each face"),
    ],
)
def test_an_impossible_roll_is_refused(asked, typed, cause):
    with pytest.raises(Refusal, match=cause):
        asked.read(typed)


def test_the_apps_dice_are_fair():
    dice = RandomDice(1)
    faces = Counter(dice.throw(roll(6))[0] for _ in range(6000))
    assert dict(faces) == pytest.approx(dict.fromkeys(range(1, 7), 1000), abs=100)


def struck_at_the_table(real, answers):
    """A goblin's blow on Brann: the foes roll its damage, and the party the death table."""
    state, dice, asked = Game(BRANN | {"hp": 0}, GOBLIN).state, TableDice(real, RandomDice(3)), []
    while True:
        try:
            return asked, take_step(state, Damage("Brann", "1d4", by="Goblin"), Play(state.book, dice))[1]
        except RollNeeded as needed:
            asked.append(needed.roll.label)
            dice.answer(needed.roll, answers.pop(0))


def test_with_real_dice_for_everyone_each_roll_is_named_in_turn():
    asked, step = struck_at_the_table("everyone", ["2", "5"])
    assert asked == ["Damage: 1d4", "Edged table: 1d6, to which 2 is added"]
    assert step.dice == (2, 5)


def test_with_real_dice_for_the_party_the_apps_roll_is_not_made_again():
    asked, step = struck_at_the_table("party", ["6"])
    (first,) = RandomDice(3).throw(roll(4))
    assert asked == [f"Edged table: 1d6, to which {first} is added"]
    assert step.dice == (first, 6)


def test_typing_nothing_lets_the_app_roll():
    asked, by_the_app = struck_at_the_table("nobody", [])
    assert not asked
    assert struck_at_the_table("everyone", ["", " "])[1].dice == by_the_app.dice
