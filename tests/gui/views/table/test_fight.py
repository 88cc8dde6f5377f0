import pytest


def add_goblins(gm):
    gm.press("Add foes")
    gm.fill({"Name": "Goblin", "How many": "2", "Hit points": "4", "AC": "13", "Attack": "spear", "Damage": "D6 + 1"})
    gm.keys("Return")


def test_foes_are_added_fought_and_cleared_while_the_party_keeps_its_wounds(fresh):
    gm = fresh
    gm.make_character("Ysolde")
    add_goblins(gm)
    gm.fill({"Real dice": "Real dice: everyone"})
    gm.press("Start fight")
    gm.enter("3", "3", "1", "6")
    assert "Goblin 1's turn" in gm.words()

    gm.press("spear 1d6+1", within=gm.find("Goblin 1"))
    assert gm.wanted() == ["Goblin 1 attacks Ysolde: d20, +0 against AC 15"]
    gm.enter("15", "2")
    assert gm.creature("Ysolde").hp == 5
    gm.press("Next turn")
    gm.press("Next turn")
    gm.select("Goblin 2")
    gm.enter("4")
    assert "Ysolde hits Goblin 2 for 4" in gm.words()
    assert "Dead" in gm.words(gm.find("Goblin 2"))

    gm.press("End fight")
    assert [(one.name, one.hp) for one in gm.state.creatures] == [("Ysolde", 5)]


def test_with_real_dice_for_the_party_the_app_rolls_the_foes_damage(gm):
    gm.fill({"Real dice": "Real dice: the party"})
    gm.enter("1d4")
    assert gm.wanted()[0].startswith("Claws table: 5d6")


def test_an_impossible_roll_is_refused_and_escape_abandons_the_whole_action(gm):
    before = gm.state
    gm.fill({"Real dice": "Real dice: everyone"})
    gm.enter("1d4", "2", "31")
    assert "5d6 cannot come to 31: it rolls from 5 to 30." in gm.words()
    gm.press("Next turn")
    assert "A roll is waiting" in gm.words()
    gm.keys("Esc")
    assert (gm.wanted(), gm.state) == ([], before)


def test_enter_alone_rolls_for_you_and_one_too_many_does_nothing(gm):
    gm.fill({"Real dice": "Real dice: everyone"})
    gm.select("Sir Aldous")
    gm.enter("1", "", "", "", "", "")
    assert gm.wanted() == []
    aldous = gm.creature("Sir Aldous")
    assert max(aldous.fame_to_place, aldous.doubt_to_place) == 1


@pytest.mark.parametrize(
    ("typed", "message"), [("lots", "“lots” is not a number or dice"), ("-3", "cannot be negative")]
)
def test_a_bad_amount_is_named_and_changes_nothing(gm, typed, message):
    before = gm.state
    gm.enter(typed)
    assert message in gm.words()
    assert gm.state == before


def test_the_healer_chooses_which_tokens_go(gm):
    gm.fill({"Healing takes": "Pain first", "Amount": "2"})
    gm.press("Heal")
    assert gm.beads("Brann") == "PB"
    gm.fill({"Real dice": "Real dice: the party"})
    gm.press("First Aid")
    gm.fill({"Skill, in 6": "3", "Healer": "Odile", "Tokens to remove": "Bleed first"})
    gm.press("Roll")
    assert gm.wanted() == ["First Aid: d6, works on 3 or less, harms on 6"]
    gm.enter("1")
    assert gm.beads("Brann") == "P"


def test_staying_down_and_raging_show_on_the_card(gm):
    gm.press("Stay Down")
    assert "Staying down" in gm.words(gm.find("Brann"))
    gm.press("Get Up")
    gm.press("Rage")
    assert "AC 16 → 19" in gm.words(gm.find("Brann"))
    assert gm.creature("Brann").status == "up"


def test_a_condition_wears_off_on_its_bearers_turn_or_at_a_click(gm):
    gm.select("The Sexton")
    gm.press("Condition…")
    gm.fill({"Condition": "asleep", "Rounds": "1"})
    gm.press("Cannot act")
    gm.press("Add")
    assert gm.creature("The Sexton").status == "down"
    gm.press("Next turn")  # his comes next, and has nothing to roll
    assert "Asleep ends for The Sexton." in gm.words()
    gm.press("Held for 1 round ×")
    assert gm.creature("Brann").conditions == ()


def test_the_dead_can_be_raised(gm):
    gm.select("Wren")
    gm.enter("20")
    assert "Wren is dead." in gm.words()
    gm.press("Raise")
    assert (gm.creature("Wren").status, gm.creature("Wren").hp) == ("up", 1)


@pytest.mark.parametrize("name", ["Wren", "Ghoul 1"])
def test_one_enter_too_many_after_a_kill_presses_nothing(gm, name):
    gm.select(name)
    gm.enter("60", "", "")
    assert (gm.creature(name).status, gm.all("Save")) == ("dead", [])


def test_tab_follows_the_form_and_an_error_finds_its_own_row(fresh):
    fresh.keys("Ctrl+F")
    for text in ("Ogre", "", "19", "14", "4", "great club", "1d10"):
        fresh.type(text)
        fresh.keys("Tab")
    fresh.press("Add an attack")
    fresh.fill({"Damage": "lots"})
    fresh.keys("Return")
    fresh.enter("2d4")
    assert [(one.name, one.damage) for one in fresh.creature("Ogre").attacks] == [
        ("great club", "1d10"),
        ("attack", "2d4"),
    ]
