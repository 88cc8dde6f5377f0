import pytest

from core.dice.notation import parse
from core.rules.condition import Condition
from core.rules.tables import DAMAGE_TYPES, Row, built_in, check_table, row_for


def tokens_added(row):
    """The fewest and the most."""
    amounts = [parse(amount) for amount in (row.pain, row.bleed, row.trauma)]
    return sum(one.value(len(one.dice)) for one in amounts), sum(one.value(sum(one.dice)) for one in amounts)


@pytest.mark.parametrize("name", ["edged", "blunt", "piercing", "claws", "fire", "cold", "bleeding"])
def test_a_built_in_table_follows_the_curve(name):
    table = built_in(name)
    check_table(name, table)
    assert 18 <= len(table) <= 24
    for totals, fewest, most in ((range(7), 0, 1), (range(7, 16), 1, 3), (range(16, 25), 3, 6)):
        for row in (row_for(table, total) for total in totals):
            assert fewest <= tokens_added(row)[0] <= tokens_added(row)[1] <= most, row
            assert (row.dead, row.dies_in) == (False, None)
    for row in (row_for(table, total) for total in range(25, 36)):
        assert not row.dead
        assert row.dies_in or row.trauma >= 3
    assert all(row_for(table, total).dead for total in range(36, 200))


def test_every_row_has_words_of_its_own():
    texts = [row.text for name in DAMAGE_TYPES for row in built_in(name)]
    assert all(texts)
    assert len(set(texts)) == len(texts)


@pytest.mark.parametrize(
    ("name", "total", "mechanics"),
    [
        ("edged", 4, {}),
        ("edged", 13, {"bleed": 2, "conditions": (Condition("blind", until="first_aid"),)}),
        ("edged", 32, {"dies_in": "1d6"}),
    ],
)
def test_the_rows_of_the_published_example_are_fixed(name, total, mechanics):
    assert row_for(built_in(name), total).but(upto=0, text="") == Row(0, **mechanics)


def test_bleeding_sixteen_is_pain_bleed_and_prone():
    row = row_for(built_in("bleeding"), 16)
    assert row.but(upto=0, text="", conditions=()) == Row(0, pain=2, bleed="1d4")
    assert [(one.name, one.disabling) for one in row.conditions] == [("prone", False)]
