import re

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from core.analysis.forecast.fast.run import TABLE_FIGHTS
from tests.playing import EXAMPLES

BLOCK = "In the loft: Rafter Imp: AC 7 [12], HD 1 (4hp), Att 1 × claw (1d4), THAC0 19 [0], ML 7, XP 10"


def chance(gm, name):
    gm.wait_for(f"{TABLE_FIGHTS:,} simulated")
    if not gm.all("How it ends"):
        gm.press("Details")
    return re.search(rf"{name} (\S+)", gm.find("How it ends").text())[1]


def test_a_stat_block_is_pasted_built_into_an_encounter_tuned_and_run(fresh):
    gm = fresh
    for name in ("Ysolde", "Odo"):
        gm.make_character(name, {"Level": "5"})
        gm.keys("F2")
        gm.press("Add an attack")
        gm.fill({"Damage": "1d8"})
        gm.press("Save")
    log = gm.window.workspace.context.campaign.last()
    gm.press("Prep")
    gm.press("Import")
    gm.fill({"Stat blocks": BLOCK})
    gm.wait_for("Add 1 to the bestiary")
    gm.fill({"Morale": "12"})
    gm.keys("Ctrl+L", "Ctrl+L")
    gm.press("Add to the bestiary")
    assert gm.find("Morale").text() == "12"

    gm.press("Encounters")
    gm.enter("rafter")
    gm.type("30")
    gm.fill({"Encounter name": "The loft", "Encounter notes": "They drop from above."})
    assert chance(gm, "Win") == "<1%"
    gm.wait_for("Make it ")
    gm.press("Use that many")
    most = int(gm.find("How many").text())
    assert 1 < most < 30
    assert int(chance(gm, "Someone dies").strip("<%")) <= 10
    campaign = gm.window.workspace.context.campaign
    assert campaign.last() == log

    saved = dict(campaign.encounters.items)
    gm.press("Start")
    assert (gm.state.fight.title, len(gm.state.on_side("foes"))) == ("The loft", most)
    assert "They drop from above." in gm.words()
    gm.select("Rafter Imp 1")
    gm.enter("9")
    gm.keys("Ctrl+R")
    assert chance(gm, "Win") != "<1%"
    assert (gm.creature("Rafter Imp 1").dead, campaign.encounters.items) == (True, saved)


def test_prep_has_an_undo_of_its_own(sample):
    gm, before = sample, sample.state
    gm.press("Prep")
    gm.press("Bestiary")
    gm.type("adder")
    gm.fill({"Hit Dice": "5"})
    assert gm.find("Attack bonus").text() == "4"
    gm.fill({"Name": "Wolf"})
    assert "already has a Wolf" in gm.words()
    gm.press("Undo")
    gm.press("Undo")
    assert (gm.find("Name").text(), gm.find("Hit Dice").text(), gm.state) == ("Adder", "1/2", before)
    gm.press("Table")
    gm.keys("Ctrl+K")
    gm.enter("add 2 adder")
    assert gm.creature("Adder 2").side == "foes"


def test_a_dropped_file_is_previewed_and_a_second_import_adds_nothing(fresh):
    gm, dropped = fresh, QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(str(EXAMPLES / "monsters-one-line.txt"))])
    buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    gm.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, dropped, *buttons))
    assert len(gm.find("Monsters found").keys) == 4
    gm.press("Add to the bestiary")
    gm.press("Import")
    assert not gm.find("Add to the bestiary").isEnabled()


def test_an_encounter_is_saved_and_opened_and_a_long_forecast_is_cancelled(sample, tmp_path):
    gm = sample
    gm.press("Prep")
    gm.press("Details")
    gm.fill({"Fights": "1,000,000"})
    gm.wait_for("00 simulated")
    gm.press("Cancel or resume the forecast")
    assert gm.window.odds.has_settled("forecast")
    assert "Run again" in gm.words()
    gm.press("More for this encounter")
    gm.pick("Save as a session file…")
    gm.name_file(tmp_path / "cloister.toml")
    gm.press("Open…")
    gm.name_file(tmp_path / "cloister.toml")
    encounters = list(gm.window.workspace.context.campaign.encounters.items.values())
    assert encounters[-1] in encounters[:-1]
    gm.press("Bring on")
    gm.press("Round 4: Church grim")
    assert gm.creature("Church grim").present


def test_a_pasted_table_shows_its_gaps_and_becomes_a_damage_type(gm):
    gm.press("Rules lab")
    gm.press("Tables")
    gm.fill({"New damage type": "Acid"})
    gm.keys("Return")
    gm.find("Paste a table").setPlainText("1-4 It stings. Pain 1.\n7-9 It bites. Bleed 1d4.\n10+ Gone. Dead.")
    assert "5" in gm.find("Gaps and overlaps").text()
    rows = gm.find("Rows")
    rows.item(1, 0).setText("5-9")
    rows.item(1, 2).setText("Bleed lots")
    assert not gm.find("Use this table").isEnabled()
    before = gm.state
    gm.press("Undo")
    assert (rows.item(1, 2).text(), gm.state) == ("Bleed 1d4", before)
    rows.item(1, 2).setText("Bleed 2")
    gm.wait_for("The legend gives")
    assert gm.find("Gaps and overlaps").text() == "No gaps and no overlaps."
    gm.press("Use this table")
    assert [(row.upto, row.bleed, row.dead) for row in gm.state.tables["acid"]] == [
        (4, 0, False),
        (9, 2, False),
        (10, 0, True),
    ]
    gm.press("Table")
    gm.fill({"Damage type": "acid", "Amount": "9"})
    gm.keys("Return")
    assert gm.creature("Brann").cause.startswith("Gone.")
