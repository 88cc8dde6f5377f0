import pytest

from core.base.refusal import Refusal
from core.rules.abilities import ABILITIES
from core.rules.tables import built_in, row_for
from core.systems.registry import report_on
from tests.playing import BRANN, GOBLIN, OSRIC, Game

ROWS = [
    {"upto": 8, "text": "Gone.", "dead": True},
    {"upto": 9, "text": "An ear.", "lost": "ear"},
    {"upto": 10, "text": "An eye.", "lost": "eye"},
    {"upto": 11, "text": "You smell of lilies."},
    {"upto": 15, "text": "A limp.", "ability": "dex"},
    {"upto": 20, "text": "A cough.", "ability": "con"},
]


def osric(options=None, **sheet):
    return Game(OSRIC | sheet, GOBLIN, year=1200, day=40, tables={"injury": ROWS}, rules={"save_or_die": options or {}})


def hit(game, *dice, amount=6, **keys):
    game.do("damage", "Osric", dice, amount=amount, **keys)
    return game["Osric"]


def test_a_hit_that_leaves_hit_points_calls_for_no_save():
    assert hit(osric(), amount=5).hp == 1


def test_a_failed_save_is_death_with_its_date_and_cause():
    body = hit(osric(), 7, by="Goblin")
    assert (body.status, body.cause, body.died) == ("dead", "A failed save (Goblin)", "day 40 of 1200")


def test_a_survivor_is_up_at_0_saves_again_on_any_hit_and_heals_as_usual():
    game = osric(save_death=9)
    body = hit(game, 9)
    assert (body.status, body.hp) == ("up", 0)
    assert hit(game, amount=0) == body
    assert hit(game, 10, amount=1).lost() == ["ear", "eye"]
    game.do("heal", "Osric", amount=9)
    assert game["Osric"].hp == 6


def test_a_bonus_helps_to_pass_but_the_natural_roll_picks_the_row():
    assert hit(osric(save_death=12), 9, save_bonus=3).lost() == ["ear"]
    assert hit(osric(save_death=12), 9, save_bonus=2).dead
    assert hit(osric(), 20, save_bonus=-13).dead


def test_massive_damage_must_leave_more_than_the_maximum_over():
    assert not hit(osric(hp=2), 9, amount=8).dead
    assert hit(osric(hp=2), amount=9).cause.startswith("Massive damage")
    assert not hit(osric({"massive_damage": False}), 9, amount=900).dead


def test_an_injury_keeps_its_points_date_and_cause():
    body = hit(osric(), 12, 8, by="Goblin")
    (injury,) = body.injuries
    assert (body.abilities.dexterity, str(injury), injury.date, injury.cause) == (
        2,
        "DEX −8",
        "day 40 of 1200",
        "Goblin",
    )


def test_a_row_of_words_alone_stays_on_the_sheet_and_a_deadly_row_kills():
    assert [(str(one), one.date) for one in hit(osric(), 11).injuries] == [("You smell of lilies.", "day 40 of 1200")]
    assert hit(osric(), 8).dead


def test_a_part_is_listed_as_lost_once_and_can_be_lost_again_when_restored():
    game = osric({"costly_restoration": False})
    for face in (9, 10, 9):
        hit(game, face)
    assert game["Osric"].lost() == ["ear", "eye"]
    game.do("restore", "Osric", part="Ear")
    assert hit(game, 9).lost() == ["eye", "ear"]
    assert osric(injuries=[{"lost": "ear"}] * 2)["Osric"].lost() == ["ear"]


def test_without_recuperation_the_loss_is_a_d4_and_nothing_comes_back():
    game = osric({"recuperation": False})
    with pytest.raises(Refusal, match="d4 cannot show 5"):
        hit(game, 12, 5)
    assert hit(game, 12, 4).abilities.dexterity == 6
    for action in ("recuperate", "begin_recuperation"):
        with pytest.raises(Refusal, match="switched off"):
            game.do(action, "Osric")


def test_injuries_are_recuperated_once_each_oldest_first_within_1_to_18():
    game = osric(abilities={"dex": 3, "con": 17})
    hit(game, 9)
    assert hit(game, 12, 8).abilities.dexterity == 1
    hit(game, 20, 1)
    game.do("recuperate", "Osric", [2])
    assert (game["Osric"].abilities.dexterity, game["Osric"].abilities.constitution) == (3, 16)
    game.do("recuperate", "Osric", [4])
    assert game["Osric"].abilities.constitution == 18
    with pytest.raises(Refusal, match="no injury"):
        game.do("recuperate", "Osric")


@pytest.fixture
def abed():
    game = osric(injuries=[{"ability": "dex"}])
    game.do("begin_recuperation", "Osric")
    return game


def test_recuperation_is_fourteen_days_on_the_bench(abed):
    abed.do("pass_time", days=13)
    assert (abed["Osric"].present, abed["Osric"].recuperating) == (False, 1)
    abed.do("pass_time", dice=[3], days=1)
    assert (abed["Osric"].present, abed["Osric"].abilities.dexterity) == (True, 13)


@pytest.mark.parametrize(
    "event",
    [
        {"action": "bench", "target": "Osric", "on": False},
        {"action": "retire", "target": "Osric"},
        {"action": "set_rules", "rules": {"save_or_die": {"recuperation": False}}},
        {"action": "edit", "target": "Osric", "clear": ["injuries"]},
        {"action": "damage", "target": "Osric", "amount": 99},
    ],
)
def test_recuperation_that_is_cut_short_is_never_rolled(abed, event):
    abed.do(**event)
    assert report_on(abed["Osric"]).absence() == ""
    abed.do("pass_time", days=14)
    assert abed["Osric"].abilities.dexterity == 10


def test_one_who_died_in_bed_is_not_raised_still_recuperating(abed):
    hit(abed, amount=99)
    abed.do("raise", "Osric", [1])
    assert (abed["Osric"].present, abed["Osric"].recuperating) == (True, None)


def test_one_who_recuperates_during_a_fight_joins_it_unless_their_side_has_acted(abed):
    abed.do("set_rules", rules={"combat": {"initiative": "party_first"}})
    abed.do("start_fight")
    abed.do("edit", "Osric", set={"injuries": [{"ability": "dex"}] * 2})
    abed.do("recuperate", "Osric", [1])
    assert abed.state.fight.waiting == ("c2",)  # the party's turn is over
    abed.do("end_fight")
    abed.do("add_creature", creature=BRANN)
    abed.do("begin_recuperation", "Osric")
    abed.do("start_fight")
    abed.do("recuperate", "Osric", [1])
    assert abed.state.fight.waiting == ("c3", "c1")


@pytest.mark.parametrize(
    ("con", "dice", "left"), [(10, [65], 9), (10, [66, 62, 57], 7), (3, [100, 100], 1), (1, [], 1)]
)
def test_raising_costs_a_point_of_con_for_each_roll_until_one_takes(con, dice, left):
    game = osric(dead=True, abilities={"con": con}, injuries=[{"lost": "ear"}])
    game.do("raise", "Osric", dice)
    body = game["Osric"]
    assert (body.status, body.hp, body.abilities.constitution, body.lost()) == ("up", 1, left, ["ear"])


def test_restoring_a_part_costs_the_same_and_needs_it_to_be_lost():
    game = osric(injuries=[{"lost": "ear"}])
    game.do("restore", "Osric", [66, 1], part="ear")
    assert (game["Osric"].abilities.constitution, game["Osric"].lost(), len(game["Osric"].injuries)) == (8, [], 1)
    with pytest.raises(Refusal, match="ear"):
        game.do("restore", "Osric", part="ear")


def test_raising_is_free_with_the_option_off():
    game = osric({"costly_restoration": False}, dead=True)
    game.do("raise", "Osric")
    assert game["Osric"].abilities.constitution == 10


def test_a_campaigns_own_raise_table_is_used_and_must_give_chances():
    game = osric(dead=True)
    with pytest.raises(Refusal, match="chance"):
        game.do("set_table", name="raise", rows=[{"upto": 18}])
    game.do("set_table", name="raise", rows=[{"upto": 9, "chance": 100}, {"upto": 18, "chance": 0}])
    game.do("raise", "Osric", [1, 100])
    assert game["Osric"].abilities.constitution == 8


def test_the_built_in_injuries_maim_to_11_and_above_that_only_lower_each_ability():
    rows = built_in("injury")
    assert [row.upto for row in rows] == list(range(1, 21))
    assert len({row.text for row in rows if row.text}) == 20
    assert len({row.lost for row in rows[:11] if row.lost}) == 11
    assert {row.ability for row in rows[11:]} == set(ABILITIES)
    assert not any(row.lost or row.conditions or row.dead for row in rows[11:])


def test_the_built_in_chance_of_raising_is_25_and_4_for_each_point_of_con():
    assert [row_for(built_in("raise"), con).chance for con in range(1, 19)] == [25 + 4 * con for con in range(1, 19)]
