import pytest

from core.base.refusal import Refusal
from core.rules.doom_track import DoomOptions
from core.rules.perilous_roll import Hand, advance, read_outcome
from tests.playing import ALDOUS, BRANN, Game


def test_peril_above_the_pool_is_rolled_and_cut():
    assert Hand.of(pool=2, peril=4, cut=1) == Hand(heroic=0, perilous=4, cut=3)


@pytest.mark.parametrize(
    ("faces", "cut", "outcome"),
    [
        ((3, 1), 0, "disaster"),
        ((1, 4), 0, "struggle"),
        ((5, 6), 1, "struggle"),
        ((6, 6, 1), 1, "success"),
        ((6, 2), 2, "disaster"),
        ((6, 6), 3, "struggle"),
    ],
)
def test_the_outcome_is_the_highest_die_left_after_the_cut(faces, cut, outcome):
    assert read_outcome(faces, cut) == outcome


@pytest.mark.parametrize(
    ("steps", "perilous", "rise", "doubt"),
    [
        ("spend", (6, 1, 1), 3, [0, 1]),
        ("spend", (6, 5, 4), 4, [0, 0]),
        ("multiply", (6, 1, 1), 3, [1, 2]),
        ("multiply", (6, 5, 4), 7, [1, 2]),
        ("add", (6, 1, 1), 3, [1, 2]),
        ("add", (6, 5, 4), 5, [1, 2]),
        ("dynamic", (6, 1, 1), 3, [0, 1]),
        ("dynamic", (4, 6, 5), 4, [0, 0]),
        ("dynamic", (6, 4, 4), 3, [0, 1]),
    ],
)
def test_each_formula_gives_its_worked_figures(steps, perilous, rise, doubt):
    assert advance(1, [1, 2], 0, perilous, DoomOptions(steps)) == (1 + rise, doubt)


@pytest.mark.parametrize(("hour", "heroic", "perilous", "after"), [(3, 4, 4, 4), (3, 5, 4, 3), (3, 1, 3, 3)])
def test_doom_needs_a_perilous_die_that_is_highest_or_tied_and_above_the_track(hour, heroic, perilous, after):
    assert advance(hour, [], heroic, [perilous], DoomOptions())[0] == after


@pytest.mark.parametrize(("literal", "hours"), [(False, [6, 7, 8]), (True, [6, 6, 7])])
def test_a_six_counts_from_nones_on_unless_hours_are_literal(literal, hours):
    assert [advance(hour, [], 0, [6], DoomOptions(literal_hours=literal))[0] for hour in (5, 6, 7)] == hours


def test_doom_is_judged_before_the_cut_and_only_invoked_motifs_count():
    game = Game(ALDOUS | {"motifs": [{"name": "Horse", "doubt": 2}, {"name": "Limp", "doubt": 2}]})
    game.do("peril", "Aldous", [(1, 2), (6,)], pool=3, peril=1, cut=1, motifs=["horse"])
    aldous = game["Aldous"]
    assert (aldous.outcome, aldous.doom, [motif.doubt for motif in aldous.motifs]) == ("disaster", 4, [1, 2])


def test_fame_and_doubt_are_placed_as_a_step_of_their_own():
    game = Game(ALDOUS | {"motifs": ["Horse"]})
    game.do("peril", "Aldous", [(5, 1, 1)], peril=0)
    assert (game["Aldous"].fame_to_place, game["Aldous"].doubt_to_place) == (1, 1)
    game.do("place", "Aldous", fame="Horse", doubt="Scar")
    assert [(one.name, one.fame, one.doubt) for one in game["Aldous"].motifs] == [("Horse", 1, 0), ("Scar", 0, 1)]
    assert (game["Aldous"].fame_to_place, game["Aldous"].doubt_to_place) == (0, 0)


def test_a_hit_on_a_creature_of_doom_is_a_perilous_roll():
    game = Game(ALDOUS)
    game.do("damage", "Aldous", [(1,), (3, 1)], amount=50, peril=2)
    assert (game["Aldous"].doom, game["Aldous"].status) == (3, "up")


def test_vigil_kills_beside_any_harm_system():
    game = Game(BRANN | {"doom": 7})
    game.do("peril", "Brann", [6], pool=1)
    assert (game["Brann"].status, game["Brann"].hp) == ("dead", 10)


@pytest.mark.parametrize(
    ("age", "hour"), [(15, 1), (16, 2), (34, 2), (35, 3), (49, 3), (50, 4), (64, 4), (65, 5), (None, 2)]
)
def test_a_new_character_starts_at_the_lowest_hour_for_their_age(age, hour):
    assert Game(ALDOUS | ({"born": 1200 - age} if age else {}), year=1200)["Aldous"].doom == hour


def test_growing_older_raises_only_those_below_their_new_lowest_hour():
    game = Game(ALDOUS | {"born": 1166}, ALDOUS | {"name": "Wren", "born": 1166, "doom": 6}, year=1200)
    game.do("set_year", year=1216)
    assert (game["Aldous"].doom, game["Wren"].doom) == (4, 6)


def test_the_track_is_moved_back_by_hand_but_never_below_the_lowest_hour():
    game = Game(ALDOUS | {"born": 1160, "doom": 6}, year=1200)
    game.do("set_hour", "Aldous", hour=3)
    assert game["Aldous"].doom == 3
    with pytest.raises(Refusal, match="below Terce"):
        game.do("set_hour", "Aldous", hour=2)
    with pytest.raises(Refusal, match="below Terce"):
        game.do("edit", "Aldous", set={"doom": 2})


@pytest.mark.parametrize(
    ("target", "keys", "cause"),
    [
        ("Brann", {}, "no Doom track"),
        ("Aldous", {"motifs": ["Hose"]}, "Did you mean “Horse”"),
        ("Aldous", {"motifs": ["Horse", "horse"]}, "only once"),
        ("Aldous", {"pool": 0, "peril": 0}, "from 1 to 20 dice"),
    ],
)
def test_a_roll_that_cannot_be_made_is_refused(target, keys, cause):
    with pytest.raises(Refusal, match=cause):
        Game(BRANN, ALDOUS | {"motifs": ["Horse"]}).do("peril", target, **keys)
