from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

LEFT = Qt.MouseButton.LeftButton


def drag(widget, start, end):
    QTest.mousePress(widget, LEFT, pos=start)
    QTest.mouseMove(widget, end)
    QTest.mouseRelease(widget, LEFT, pos=end)


def order(gm):
    return gm.find("Turn order").accessibleDescription()


def test_a_foe_is_dragged_to_another_place_and_the_round_goes_on(gm):
    sexton = gm.find("The Sexton")
    drag(sexton, QPoint(4, 12), sexton.mapFromGlobal(gm.find("Ghoul 1").mapToGlobal(QPoint(4, 12))))
    assert gm.state.on_side("foes")[0].name == "The Sexton"
    assert order(gm).startswith("The Sexton, Ghoul 2, Brann")
    gm.press("End side")
    gm.press("End side")
    assert "Round 3" in gm.words()


def test_initiative_by_creature_keeps_typed_rolls_and_names_can_be_dragged_across_sides(gm):
    gm.press("End fight")
    gm.keys("Ctrl+K")
    gm.enter("add sexton")
    gm.press("Rules lab")
    gm.fill({"Initiative": "By creature, d6 once", "Real dice": "Real dice: everyone"})
    gm.press("Table")
    gm.press("Set up…")
    gm.fill({"Brann's roll": "1", "Odile's roll": "6", "Sir Aldous's roll": "2", "The Sexton's roll": "4"})
    gm.press("Start")
    assert gm.wanted() == ["Initiative for Wren: d6"]
    gm.enter("5")
    assert order(gm) == "Odile, Wren, The Sexton, Sir Aldous, Brann"
    strip = gm.find("Turn order")
    places = [box.center().toPoint() for _, box in strip.places()]
    drag(strip, places[4], places[2])
    assert order(gm) == "Odile, Wren, Brann, The Sexton, Sir Aldous"


def test_descending_ac_hit_dice_a_rider_and_surprise(fresh):
    gm = fresh
    gm.make_character("Ysolde", {"AC": "14"})
    gm.press("Rules lab")
    gm.press("Descending AC and THAC0")
    gm.keys("Ctrl+F")
    gm.fill({"Name": "Ghast", "Hit Dice": "2+1", "AC, descending": "6", "Damage": "1", "Rider": "paralysis 2d4"})
    assert (gm.find("Hit points").text(), gm.find("THAC0").text()) == ("2d8+1", "17")
    gm.keys("Return")
    assert (gm.creature("Ghast").ac, gm.creature("Ghast").attack_bonus) == (13, 2)
    assert "AC 5" in gm.words(gm.find("Ysolde"))
    gm.fill({"Real dice": "Real dice: everyone"})
    gm.press("Set up…")
    gm.fill({"Surprised": "Roll for both"})
    gm.press("Start")
    gm.enter("2", "3")
    assert order(gm) == "Ghast"
    gm.keys("Ctrl+G")
    gm.enter("10", "12", "5")
    assert "Paralysis for 5 rounds" in gm.words(gm.find("Ysolde"))
    assert gm.creature("Ysolde").status == "down"


def test_a_condition_ends_on_the_chosen_creatures_turn_and_undo_brings_it_back(gm):
    gm.select("Odile")
    gm.press("Condition…")
    gm.fill({"Condition": "afraid", "Rounds": "1", "Rounds are counted on": "The Sexton"})
    gm.press("Add")
    gm.press("Next turn")
    assert "Afraid" in gm.words(gm.find("Odile"))
    gm.press("Next turn")
    assert "Afraid" not in gm.words(gm.find("Odile"))
    gm.press("Undo")
    assert "Afraid" in gm.words(gm.find("Odile"))


def test_the_player_screen_follows_play_and_keeps_its_secrets(sample):
    gm = sample
    gm.keys("Ctrl+P")
    screen = gm.window.workspace.players
    gm.activate()
    told = screen.accessibleDescription()
    assert "Brann: Held · 0 of 10 HP · 3 Pain and 1 Bleed" in told
    assert "A claw hooks under your collarbone" in told
    assert not any(secret in told for secret in ("Crypt eel", "Ghoul 2", "21", "causeway"))
    gm.press("Next turn")
    gm.press("Next turn")
    assert "Crypt eel's turn" in gm.words()
    assert "▶ Brann" in screen.accessibleDescription()
    hidden = screen.grab().toImage()
    gm.press("hidden")
    assert "▶ Crypt eel" in screen.accessibleDescription()
    assert screen.grab().toImage() != hidden
