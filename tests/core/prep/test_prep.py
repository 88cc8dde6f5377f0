import pytest

from core.base.refusal import Refusal
from core.base.validation import checked, plain
from core.campaign.encounter import Encounter, Group
from core.prep.bestiary import Bestiary, bestiary_path, shipped
from core.prep.encounter_file import read_encounter, written
from core.prep.monster import Monster
from core.storage.session_file.replay import replay_file
from tests.playing import AWKWARD, BRANN, GHOUL, GOBLIN, Game

AMBUSH = checked(
    {
        "name": "Ambush",
        "notes": AWKWARD[4],
        "surprise": "foes",
        "groups": [
            {"creature": GOBLIN | {"hidden": True}, "count": "1d4", "roll_hp": "1d6"},
            {"creature": GHOUL | {"arrives": 2}},
        ],
    },
    Encounter,
)


@pytest.fixture
def open_bestiary():
    opened = []
    yield lambda: opened.append(Bestiary()) or opened[-1]
    for one in opened:
        one.db.close()


def test_edits_outlast_a_restart_and_can_still_be_undone(open_bestiary):
    bestiary = open_bestiary()
    for ac in (1, 19):
        bestiary.put("wolf", shipped()["wolf"].but(ac=ac), "Change AC", typing=True)
    bestiary.change("Delete Bear", {"bear": None})
    again = open_bestiary()
    assert (again.items["wolf"].ac, "bear" in again.items, again.next_label(True)) == (19, False, "Delete Bear")
    again.step(True)
    again.step(True)
    assert bestiary.items == shipped()
    again.step(False)
    assert bestiary.items["wolf"].ac == 19


def test_importing_twice_makes_no_duplicates(open_bestiary):
    bestiary, found = open_bestiary(), [Monster("Gaunt", source="a.txt"), Monster("WOLF", ac=3)]
    assert bestiary.standings(found) == ["new", "shipped"]
    bestiary.bring_in(found)
    assert bestiary.standings([found[0].but(source="b.txt"), found[1].but(ac=4)]) == ["same", "differs"]
    bestiary.bring_in(found)
    assert len(bestiary.items) == len(shipped()) + 1
    with pytest.raises(Refusal, match="already has"):
        bestiary.put("bear", Monster("gaunt"), "Rename")


def test_a_search_takes_any_words_and_hit_dice(open_bestiary):
    bestiary = open_bestiary()
    assert bestiary.search("WOLF")[:2] == ["wolf", "werewolf"]
    found = [bestiary.items[key] for key in bestiary.search("undead hd1-2")]
    assert "Ghoul" in [one.name for one in found]
    assert {one.hd[0] for one in found} == {"1", "2"}


def test_a_file_that_is_no_bestiary_is_refused_and_left_alone():
    bestiary_path().parent.mkdir()
    bestiary_path().write_text("my monsters" * 100)
    with pytest.raises(Refusal, match="not a Compline bestiary"):
        Bestiary()
    assert bestiary_path().read_text() == "my monsters" * 100


def test_an_encounter_comes_back_whole_from_its_session_file(tmp_path):
    (path := tmp_path / "ambush.toml").write_bytes(written(AMBUSH, Game(BRANN).state))
    assert read_encounter(path) == AMBUSH
    played = replay_file(path)
    assert (played.state.creatures[0].name, played.steps[0].text) == ("Brann", AMBUSH.notes)
    assert played.state == replay_file(path).state


def test_late_arrivals_come_in_their_round_and_leave_with_the_fight():
    game = Game(BRANN)
    game.do("start_encounter", encounter=plain(AMBUSH), dice=[2, 3, 5])
    assert [(one.name, one.hp, one.hidden) for one in game.state.on_side("foes")] == [
        ("Goblin 1", 3, True),
        ("Goblin 2", 5, True),
    ]
    started = game.state
    assert "Ghoul arrives." in game.do("next_turn", dice=[1, 6]).text
    assert game["Ghoul"].id in game.state.fight.waiting
    game.state = started
    game.do("end_fight")
    assert [one.name for one in game.state.creatures] == ["Brann"]


def test_a_group_too_large_is_refused():
    with pytest.raises(Refusal, match="can come to 201"):
        Group(AMBUSH.groups[0].creature, "2d100+1")
