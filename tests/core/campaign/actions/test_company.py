import pytest

from core.base.refusal import Refusal
from tests.playing import BRANN, GOBLIN, HARVEY, Game


@pytest.fixture
def game():
    game = Game(BRANN, HARVEY, GOBLIN, year=1200, day=9, rules={"combat": {"initiative": "party_first"}})
    game.do("add_creature", creature={"name": "Pip", "hp": 3, "employer": "brann", "loyalty": 7})
    return game


def party(game):
    return [one.name for one in game.state.on_side("party")]


def test_a_retainer_follows_their_employer_until_promoted(game):
    assert party(game) == ["Brann", "Pip", "Harvey"]
    game.do("promote", "Pip")
    assert (party(game), game["Pip"].loyalty) == (["Brann", "Harvey", "Pip"], None)
    with pytest.raises(Refusal, match="nobody's retainer"):
        game.do("loyalty", "Pip")


def test_loyalty_holds_unless_2d6_is_above_it(game):
    assert "stays true" in game.do("loyalty", "Pip", [7]).text
    assert "has had enough" in game.do("loyalty", "Pip", [8]).text


@pytest.mark.parametrize(("action", "employer"), [("remove_creature", None), ("bench", "c1"), ("retire", "c1")])
def test_a_retainer_stays_when_their_employer_goes(game, action, employer):
    game.do(action, "Brann")
    assert (party(game), game["Pip"].employer) == (["Harvey", "Pip"], employer)


@pytest.mark.parametrize(
    ("who", "employer"), [("Pip", "Pip"), ("Harvey", "Pip"), ("Brann", "Harvey"), ("Pip", "Goblin")]
)
def test_an_employer_is_a_full_character_of_the_party(game, who, employer):
    with pytest.raises(Refusal, match="can only be a retainer"):
        game.do("edit", who, set={"employer": employer})


def test_the_benched_leave_the_order_and_rejoin_at_the_end_of_their_side(game):
    game.do("start_fight")
    game.do("bench", "Brann")
    assert game.state.fight.waiting == ("c4", "c2", "c3")
    game.do("bench", "Brann", on=False)
    assert game.state.fight.waiting == ("c4", "c2", "c1", "c3")


@pytest.mark.parametrize("state", ["dead", "retired"])
def test_the_dead_and_the_retired_cannot_be_benched(game, state):
    game.do("edit", "Harvey", set={state: True})
    with pytest.raises(Refusal, match=f"Harvey is {state}"):
        game.do("bench", "Harvey")


def test_a_grave_keeps_its_date_and_cause_until_its_tenant_is_raised(game):
    game.do("attack", "Pip", [20, 6], by="Goblin")
    game.do("pass_time", days=5)
    game.do("retire", "Pip")
    game.do("edit", "Pip", set={"notes": "Missed."})
    assert (game["Pip"].cause, game["Pip"].died) == ("Brought to 0 HP (Goblin's spear)", "day 9 of 1200")
    game.do("raise", "Pip")
    assert (game["Pip"].cause, game["Pip"].died, game["Pip"].present) == ("", "", True)


@pytest.mark.parametrize(("typed", "died"), [({}, "day 9 of 1200"), ({"died": "last winter"}, "last winter")])
def test_a_death_by_hand_is_dated_today_unless_a_date_is_given(game, typed, died):
    game.do("edit", "Harvey", set={"dead": True} | typed)
    assert (game["Harvey"].cause, game["Harvey"].died) == ("The GM's ruling", died)
