from itertools import combinations

from PySide6.QtCore import QRectF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from core.systems.registry import CREATURE_TYPES
from gui.systems.registry import SYSTEM_VIEWS
from gui.widgets import theme


def test_every_harm_system_has_a_face():
    assert set(SYSTEM_VIEWS) == set(CREATURE_TYPES)


def test_a_class_fills_in_defaults_but_leaves_what_was_typed(fresh):
    fresh.press("Add a character")
    fresh.fill({"Name": "Ysolde", "Maximum HP": "17", "Class": "Cleric", "Level": "5"})
    fresh.press("Save")
    made = fresh.creature("Ysolde")
    assert (made.hp, made.hit_die, made.attack_bonus, made.save_death, made.attacks[0].name) == (17, 6, 2, 9, "mace")


def test_a_bad_field_is_named_and_the_sheet_keeps_what_was_typed(fresh):
    fresh.make_character("Ysolde", {"AC": "plate"})
    assert "AC: should be a whole number, not “plate”." in fresh.words()
    assert fresh.state.creatures == ()
    fresh.press("Add a supply")
    assert fresh.find("Name").text() == "Ysolde"
    fresh.fill({"AC": "17"})
    fresh.keys("Return")
    assert fresh.creature("Ysolde").ac == 17


def test_saving_an_untouched_sheet_changes_nothing(gm):
    for name in ("Brann", "Sir Aldous", "Wren", "Dead: Ghoul 3"):
        (gm.press if name.startswith("Dead") else gm.select)(name)
        gm.press("Sheet…")
        gm.press("Save")
        assert gm.all("Save") == []
    assert "Undo: Ghoul 2 hits Brann for 3" in gm.find("Undo").toolTip()


def test_an_open_sheet_does_not_take_back_what_happened_beside_it(gm):
    gm.keys("F2")
    gm.fill({"Name": "Brann the Bold"})
    tray = gm.find("Token tray", within=gm.find("Brann"))
    QTest.mouseClick(tray, Qt.MouseButton.LeftButton, pos=tray.beads[0][1].center().toPoint())
    assert gm.find("Pain").text() == "2"
    gm.fill({"Bleed": "2"})
    gm.press("Save")
    assert gm.beads("Brann the Bold") == "PPBB"
    assert "name Brann to Brann the Bold, bleed 1 to 2." in gm.words()


def test_typed_work_takes_two_tries_to_throw_away(gm):
    gm.keys("F2")
    gm.press("Injuries and notes")
    gm.fill({"Notes": "Owes the ferryman."})
    gm.keys("Ctrl+Q")
    assert "not saved yet" in gm.words()
    gm.type("!")
    gm.keys("Esc")
    assert gm.all("Notes")
    gm.keys("Esc")
    assert not gm.all("Notes")


def test_an_age_gives_the_year_of_birth_and_the_lowest_hour(fresh):
    fresh.press("Add a character")
    fresh.fill({"Name": "Old Nan", "Harm system": "Doom", "Age": "52"})
    fresh.keys("Ctrl+Return")
    assert (fresh.creature("Old Nan").born, fresh.creature("Old Nan").doom, fresh.state.fight) == (1148, 4, None)


def test_a_token_is_added_by_hand(gm):
    gm.press("Add or remove a token", within=gm.find("Odile"))
    gm.pick("Add 1 Trauma")
    assert gm.beads("Odile") == "T"


def test_thirty_beads_fit_their_tray_and_do_not_overlap(gm):
    gm.keys("F2")
    gm.fill({"Pain": "14", "Bleed": "9", "Trauma": "7"})
    gm.press("Save")
    assert gm.beads("Brann") == "P" * 14 + "B" * 9 + "T" * 7
    tray = gm.find("Token tray", within=gm.find("Brann"))
    boxes = [box for _, box in tray.beads]
    assert all(QRectF(tray.rect()).contains(box) and box.width() >= 16 for box in boxes)
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
    painted = tray.grab().toImage().pixelColor(round(boxes[-1].center().x()) + 5, round(boxes[-1].center().y()))
    assert abs(painted.hue() - theme.faded(theme.BEADS["trauma"], 1).hue()) < 15


def test_a_character_retires_returns_and_is_deleted(gm):
    gm.select("Wren")
    gm.keys("F2")
    gm.press("Retire")
    assert gm.all("Wren") == []
    gm.press("Company")
    gm.press("Bring back", within=gm.find("The retired"))
    gm.press("Table")
    gm.select("Wren")
    gm.keys("F2")
    gm.press("Delete")
    assert "Wren" not in [one.name for one in gm.state.creatures]
    gm.keys("Ctrl+Z")
    assert gm.state.supply("Arrows").owner == gm.creature("Wren").id


def test_a_change_of_harm_system_changes_the_card(gm):
    gm.select("Wren")
    gm.keys("F2")
    gm.fill({"Harm system": "Death Tokens"})
    gm.press("Save")
    assert (gm.beads("Wren"), gm.creature("Wren").hp) == ("", 9)


def test_names_stay_text_and_never_widen_the_window(fresh):
    name = "<b>Tom</b> & Jerry " + "W" * 90
    fresh.make_character(name)
    fresh.enter("9")
    assert name in fresh.words(fresh.find(name))
    shown = [label for label in fresh.window.findChildren(QLabel) if "<b>" in label.text()]
    assert {label.textFormat() for label in shown} == {Qt.TextFormat.PlainText}
    assert "&lt;b&gt;" in fresh.find("Undo").toolTip()
    assert fresh.window.minimumSizeHint().width() <= 1366
