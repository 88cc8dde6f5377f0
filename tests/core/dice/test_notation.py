import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.base.refusal import Refusal
from core.dice.notation import Amount, check_amount, parse, stored

repeatable = settings(derandomize=True, database=None, deadline=None, max_examples=200)


@pytest.mark.parametrize(
    ("typed", "amount"),
    [
        (5, Amount(bonus=5)),
        (" 5 ", Amount(bonus=5)),
        ("d6", Amount((6,))),
        ("2D6 + 1", Amount((6, 6), bonus=1)),
        ("1d4 + -1", Amount((4,), bonus=-1)),
        ("1d6+1d4", Amount((6, 4))),
        ("1d6-1d4", Amount((6, -4))),
        ("1d6x10", Amount((6,), times=10)),
        ("1d6 × 10 + 5", Amount((6,), 10, 5)),
        ("(1d6+1)*10", Amount((6,), 10, 10)),
        ("d%", Amount((100,))),
        ("1d8–1", Amount((8,), bonus=-1)),
        ("1d8\xa0−\xa01", Amount((8,), bonus=-1)),
    ],
)
def test_dice_are_read_as_people_type_them(typed, amount):
    assert parse(typed) == amount


@pytest.mark.parametrize(
    "typed", ["", "d", "2d", "d0", "1d6+", "1d6 1", "1.5", "1,000", "six", "101d6", "d1001", "1d6x10+1d4", "9" * 5000]
)
def test_what_is_not_dice_is_refused(typed):
    with pytest.raises(Refusal):
        parse(typed)


def test_a_range_is_not_taken_for_a_subtraction():
    with pytest.raises(Refusal, match="damage cannot be negative"):
        check_amount("1-6", "damage")


def test_what_is_stored_is_tidy():
    assert [stored(typed) for typed in ("D6 + -1", "2+3", "d6+d6")] == ["1d6-1", 5, "2d6"]


@repeatable
@given(
    st.lists(st.sampled_from([2, 4, 6, 100, -4, -6]), min_size=1, max_size=8), st.integers(1, 100), st.integers(-99, 99)
)
def test_any_amount_reads_back_as_it_is_written(dice, times, bonus):
    amount = Amount(tuple(dice), times, bonus)
    assert parse(str(amount)) == amount


@repeatable
@given(st.text("0123456789dD%x+-–() ²٣", max_size=10))
def test_any_text_is_refused_or_keeps_its_meaning_when_stored(typed):
    try:
        amount = parse(typed)
    except Refusal:
        return
    again = parse(stored(typed))
    assert (again.dice, again.bonus) == (amount.dice, amount.bonus)
    assert again.times == amount.times or not amount.dice
