"""The parser and the interpreter, against Python's own arithmetic and against nonsense."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.base.refusal import Refusal
from core.dice.outcomes import every_outcome
from core.dice.sources import RandomDice
from core.rules.blow import Blow, Healing
from core.rules.end_of_turn import end_turn
from core.rules.hits import take_hit
from core.rules.play import Play, Rehearsal
from core.rules.rulebook import Rulebook
from core.systems.house.checking import mistakes
from core.systems.house.creature import HouseCreature
from core.systems.house.evaluation import value_of
from core.systems.house.language import read_line, read_term
from core.systems.house.rule import HouseRule
from core.systems.house.wording import said_line

BODY = HouseCreature(name="Hero", hp=5, max_hp=9, level=3)
seeded = settings(derandomize=True, deadline=None, max_examples=200, database=None)


def paired(inner):
    """Each is the rule's text, and the value that it must have."""

    def two(sign, left, right):
        (a, x), (b, y) = left, right
        values = {"+": x + y, "-": x - y, "*": x * y, "/": x // y if y else 0, "==": x == y, "!=": x != y, "<": x < y}
        values |= {"<=": x <= y, ">": x > y, ">=": x >= y, "and": bool(x and y), "or": bool(x or y)}
        return f"({a} {sign} {b})", int(values[sign])

    signs = st.sampled_from(["+", "-", "*", "/", "==", "!=", "<", "<=", ">", ">=", "and", "or"])
    return st.one_of(
        st.builds(two, signs, inner, inner),
        inner.map(lambda one: (f"(-{one[0]})", -one[1])),
        inner.map(lambda one: (f"(not {one[0]})", int(not one[1]))),
        st.builds(lambda a, b: (f"max({a[0]}, {b[0]})", max(a[1], b[1])), inner, inner),
    )


LEAVES = st.integers(0, 9).map(lambda n: (str(n), n)) | st.sampled_from([("hp", 5), ("LEVEL", 3), ("armour", 0)])


@seeded
@given(st.recursive(LEAVES, paired, max_leaves=7))
def test_an_expression_has_the_value_that_the_page_gives_it(pair):
    assert value_of(pair[0], BODY.numbers()) == pair[1]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 + 2 * 3 - 4", 3),
        ("10 - 3 - 2", 5),
        ("-7 / 2", -4),
        ("not 1 == 2", 1),
        ("not 0 and 0", 0),
        ("1 or 0 and 0", 1),
        ("2 + 1 > 2 * 1", 1),
        ("mod(16) − mod(5) × 2", 6),
        ("save_death + hit_die + str", 22),
    ],
)
def test_precedence_is_pythons(text, value):
    assert value_of(text, BODY.numbers()) == value


WORDS = [
    "if",
    ":",
    ";",
    "hp",
    "wounds",
    "x",
    "str",
    "damage",
    "=",
    "+=",
    "-=",
    "==",
    "<",
    ">",
    "+",
    "-",
    "*",
    "/",
    "(",
    ")",
    ",",
    "0",
    "1",
    "3",
    "999999",
    "d4",
    "2d2",
    "dice",
    "min",
    "mod",
    "not",
    "and",
    "or",
    "stop",
    "die",
    "say",
    "lose",
    "injure",
    '"a"',
    '"',
    "table",
    "injury",
    "at",
    "#",
    "__import__",
    ".",
    "[",
    "]",
]


@seeded
@given(st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join) | st.text(max_size=30))
def test_any_text_is_either_read_or_refused(text):
    try:
        assert said_line(read_line(text))
    except Refusal as refusal:
        assert str(refusal)  # noqa: PT017


TERMS = st.recursive(
    st.sampled_from(["hp", "wounds", "str", "2", "0", "999999", "d4", "2d2", "dice(wounds, 2)"]),
    lambda inner: st.tuples(inner, st.sampled_from([*"+-*/<>", "==", "and", "or"]), inner).map(
        lambda one: f"({' '.join(one)})"
    ),
    max_leaves=3,
)
STATEMENTS = st.tuples(st.sampled_from(["hp", "wounds", "str"]), st.sampled_from(["=", "+=", "-="]), TERMS).map(
    " ".join
)
STATEMENTS |= st.sampled_from(["stop", 'die "x"', 'lose "ear"', 'injure "limp"'])
LINES = st.lists(STATEMENTS | st.tuples(TERMS, STATEMENTS).map(lambda one: f"if {one[0]}: {one[1]}"), max_size=3).map(
    tuple
)


def under(rule):
    book = Rulebook(house_rules={"r": rule})
    assert not [one for one in mistakes(rule, book) if one.refuses]
    return BODY.settled(book), book


@seeded
@given(LINES, LINES, LINES, st.integers(0, 99))
def test_whatever_the_lines_do_the_numbers_stay_in_their_bounds(hit, turn, healed, seed):
    body, book = under(HouseRule(tracks={"wounds": "level"}, floor=-4, hit=hit, turn=turn, healed=healed))
    play = Play(book, RandomDice(seed))
    for _ in range(3):
        body = end_turn(take_hit(body, Blow(4), play), play).take_healing(Healing(2), play)
        assert (-4 <= body.hp <= 9, 0 <= body.tracks["wounds"] <= 3, 0 <= body.abilities.strength <= 99) == (True,) * 3
        assert {type(body.hp), type(body.tracks["wounds"])} == {int}


@settings(seeded, max_examples=60)
@given(LINES.map(lambda lines: lines[:2]))
def test_following_only_whether_a_roll_passes_gives_the_odds_of_following_every_face(hit):
    body, book = under(HouseRule(tracks={"wounds": 2}, hit=hit))

    def chances(use_bands):
        found = {}
        for after, chance in every_outcome(lambda dice: take_hit(body, Blow(3), Rehearsal(book, dice)), use_bands):
            found[after] = found.get(after, 0) + chance
        return found

    assert chances(True) == pytest.approx(chances(False))


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("(" * 30 + "1" + ")" * 30, "nested"),
        ("-" * 30 + "1", "nested"),
        ("1+" * 100 + "1", "at most 150"),
        ("1" * 100_000, "at most 500"),
        ("1000001", "at most 1,000,000"),
        ("101d6", "at most 100 dice"),
        ("d0", "one side"),
        ("1 < hp < 3", "do not chain"),
        ("hp = 0", "write =="),
        ("__import__('os')", "no function"),
        ("hp.real", "should come before"),
        ("2 ** 9", "should come before"),
    ],
    ids=lambda one: one[:20],
)
def test_what_is_past_the_limits_or_not_the_language_is_refused(text, why):
    with pytest.raises(Refusal, match=why):
        read_term(text)
