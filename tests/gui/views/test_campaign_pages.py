import tomllib

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import resources


def click_row(view, place):
    box = view.visualRect(view.model().index(place, 0))
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=box.center())


def test_an_add_on_takes_its_dependants_with_it_and_undo_brings_them_back(gm):
    gm.press("Rules lab")
    gm.press("Death Spiral")
    assert [gm.find(name).isChecked() for name in ("Trauma", "So Much Blood", "Stay Down")] == [False, False, True]
    gm.press("Trauma")
    assert gm.find("Death Spiral").isChecked()
    gm.press("Undo")
    gm.press("Undo")
    assert gm.find("So Much Blood").isChecked()


def test_a_bad_option_is_refused_and_its_field_goes_back(gm):
    gm.press("Rules lab")
    gm.fill({"How far the track rises": "Dynamic", "Terce from": "10"})
    gm.keys("Return")
    assert "greater age than the hour before" in gm.words()
    assert (gm.find("Terce from").text(), gm.state.rules.doom.steps) == ("35", "dynamic")


def test_a_step_that_was_set_aside_is_brought_back_from_the_log(gm):
    before = gm.state
    gm.press("Undo")
    gm.press("Roll Rations")
    gm.press("Log")
    steps = gm.find("Steps")
    assert steps.model().index(1, 2).data().startswith("Set aside: Ghoul 2 hits Brann")
    click_row(steps, 1)
    gm.press("Bring this back")
    assert gm.state == before
    assert steps.model().index(0, 2).data().startswith("Set aside: Rations")


def test_a_session_is_ended_begun_written_up_and_exported_alone(gm, tmp_path):
    gm.press("End session 1")
    gm.press("End the session")
    gm.press("Start session")
    gm.enter("The crypt")
    gm.press("Log")
    click_row(gm.find("Game sessions"), 2)
    gm.fill({"Session notes": "They kept the key."})
    gm.press("Export session 2…")
    gm.name_file(tmp_path / "two.toml")
    log = tomllib.loads((tmp_path / "two.toml").read_text(encoding="utf-8"))
    assert [event["action"] for event in log["event"]] == ["start_session", "edit_session"]
    assert (log["event"][1]["notes"], len(log["creature"])) == ("They kept the key.", 8)


def test_a_session_file_is_imported(launch, tmp_path):
    gm = launch()
    gm.press("Import a session file…")
    gm.name_file(resources.FOLDER / "sample.toml")
    gm.name_file(tmp_path / "St. Cuthbert")
    assert gm.beads("Brann") == "PPPB"
    assert (tmp_path / "St. Cuthbert.compline").exists()


def test_other_files_are_refused_and_left_alone(gm, tmp_path):
    other = tmp_path / "letter.compline"
    other.write_text("Dear all, " * 40)
    gm.keys("Ctrl+O")
    gm.name_file(other)
    assert "not a Compline campaign" in gm.words()
    gm.keys("Ctrl+N")
    gm.press("Let me choose where")
    gm.press("Doom")
    gm.name_file(other)
    assert "already exists" in gm.words()
    assert (other.read_text(), gm.state.title) == ("Dear all, " * 40, "The Drowned Abbey")
