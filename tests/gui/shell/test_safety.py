import sys
from contextlib import closing

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from core.prep.bestiary import bestiary_path, shipped
from core.storage.backups import backups
from core.storage.faults import fault_log
from core.storage.history.campaign import Campaign
from gui.shell.safety.faults import FaultReporter
from gui.widgets.listing import Listing
from tests.playing import GOBLIN, perform

MARKUP = '<b>"Al" & 🎲 עברית</b>'


def campaign_of(gm):
    return gm.window.workspace.context.campaign


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be deleted there")
def test_a_blow_that_a_vanished_file_refuses_lands_in_the_copy_with_the_same_dice(sample, tmp_path):
    gm, steps = sample, campaign_of(sample).store.count()
    campaign_of(gm).store.path.unlink()
    gm.window.workspace.context.runner.real_dice = "everyone"
    gm.select("Odile")
    gm.enter("1d6", "4")
    assert "moved, deleted or replaced" in gm.words(gm.find("Trouble with the file"))
    assert gm.creature("Odile").hp == 11
    gm.press("Carry on in a copy…")
    gm.name_file(tmp_path / "Rescued")
    assert (gm.creature("Odile").hp, campaign_of(gm).store.count()) == (7, steps + 1)
    assert (campaign_of(gm).store.path.name, gm.all("Trouble with the file")) == ("Rescued.compline", [])


def refusing(gm, on):
    campaign_of(gm).store.db.rows(f"PRAGMA query_only = {on}")


def test_while_a_step_is_held_nothing_can_drop_it_unasked(sample):
    gm = sample
    refusing(gm, True)
    gm.select("Odile")
    gm.enter("2")
    gm.press("Roll Torches")
    gm.keys("Ctrl+L", "Ctrl+W")
    assert "hits Odile for 2” is held" in gm.words()
    refusing(gm, False)
    gm.keys("Return")
    gm.press("Try again")
    assert (gm.creature("Odile").hp, gm.window.preferences.theme) == (9, "dark")


def test_a_held_edit_lands_on_its_own_encounter(sample):
    gm = sample
    gm.press("Prep")
    refusing(gm, True)
    gm.fill({"Encounter notes": "Held", "How many": "3"})
    listed = gm.find("Encounters", Listing)
    listed.pick(1)
    refusing(gm, False)
    gm.press("Try again")
    cloister, wreckers = campaign_of(gm).encounters.items.values()
    assert (cloister.notes, cloister.groups[1].count, wreckers.name) == ("Held", 3, "Wreckers on the causeway")


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be deleted there")
def test_closing_a_campaign_whose_file_was_deleted_leaves_it_in_the_backups(sample):
    gm = sample
    gm.select("Odile")
    gm.enter("2")
    campaign_of(gm).store.path.unlink()
    gm.keys("Ctrl+W")
    with closing(Campaign(backups()[0].path)) as saved:
        assert saved.state.creature("Odile").hp == 9


def test_session_notes_that_were_being_typed_outlive_a_crash(sample, launch, tmp_path):
    gm, store = sample, campaign_of(sample).store
    gm.press("Log")
    gm.find("Game sessions").setCurrentRow(1)
    gm.fill({"Session notes": "The bell rang twice"})
    gm.qtbot.waitUntil(lambda: bool(store.setting("session_drafts", dict, {})))
    (crashed := tmp_path / "crashed.compline").write_bytes(store.path.read_bytes())
    again = launch()
    again.window.files.open(crashed)
    again.qtbot.waitUntil(lambda: again.state.sessions[0].notes == "The bell rang twice")


def test_encounters_can_be_run_though_the_bestiary_is_ruined(sample):
    bestiary_path().write_text("ruined" * 99)
    sample.press("Prep")
    assert "Only Compline's own monsters" in sample.words()
    sample.press("Bring on")
    assert sample.creature("Grindylow 1").present


def test_a_second_window_only_shows_the_campaign_until_the_first_has_closed(sample, launch):
    first, second = sample, launch()
    second.press("Sample")
    assert "open in another window" in second.words()
    second.select("Odile")
    second.enter("1")
    assert second.creature("Odile").hp == 11
    first.window.close_campaign()
    second.press("Try again")
    assert second.creature("Odile").hp == 10


def test_a_backup_is_made_on_opening_and_restored_as_a_new_campaign(sample, tmp_path):
    gm = sample
    gm.qtbot.waitUntil(lambda: bool(backups()))
    gm.select("Odile")
    gm.enter("5")
    gm.menu("File", "Restore a backup…")
    gm.press("Restore…")
    gm.name_file(tmp_path / "Before")
    assert (gm.creature("Odile").hp, campaign_of(gm).store.path.stem) == (11, "Before")


def test_the_bestiary_is_backed_up_and_restored(sample):
    gm = sample
    gm.press("Prep")
    gm.press("Bestiary")
    gm.keys("Ctrl+W")
    gm.press("Sample")
    gm.qtbot.waitUntil(lambda: any(one.of == "Monsters" for one in backups()))
    gm.press("Prep")
    gm.press("Bestiary")
    gm.press("Delete")
    assert f"{len(shipped()) - 1}, shared" in gm.words()
    gm.menu("File", "Restore a backup…")
    listed = gm.find("Backups", within=gm.find("Backups").parent())
    listed.pick(max(place for place, key in enumerate(listed.keys) if key.endswith(".bestiary")))  # the oldest
    gm.press("Restore…")
    assert f"{len(shipped())}, shared" in gm.words()


def test_an_unexpected_exception_is_logged_and_shown_and_play_goes_on(gm, monkeypatch):
    gm.select("Odile")
    hp = gm.creature("Odile").hp
    with monkeypatch.context() as broken:
        broken.setattr(sys, "excepthook", FaultReporter(gm.window.notify, gm.window.turn_down))
        broken.setattr("core.campaign.actions.wounds.Damage.apply", lambda *_: 1 / 0)
        gm.enter("2")
    assert "ZeroDivisionError" in gm.find("Notice").text()
    assert "in _run" in fault_log().read_text()
    gm.keys("Return")
    assert gm.creature("Odile").hp == hp - 2


def test_the_log_is_filtered_shows_the_table_then_and_gives_a_recap(sample, tmp_path):
    gm, before = sample, sample.state
    gm.press("Log")
    gm.type("spade")
    gm.fill({"Character": "Brann", "Kind of step": "Blows", "Encounter": "Ghouls"})
    assert gm.find("Steps").model().rowCount() == 1
    assert "Brann: 0 of 10 HP · 1 Pain;" in gm.find("The table then").accessibleDescription()
    assert gm.state == before
    gm.press("Recap for the players…")
    gm.name_file(tmp_path / "recap.md")
    assert "**Gudrun died.**" in (tmp_path / "recap.md").read_text(encoding="utf-8")


def test_the_rules_open_in_the_app_and_their_links_lead_on(gm):
    gm.press("Rules lab")
    gm.press("Read the rules")
    manual = gm.window.manual
    assert "Landing on exactly 0 HP" in manual.page.toPlainText()
    manual.turn_to("files.md#limits")
    assert manual.page.toPlainText().startswith("Files")
    assert manual.page.verticalScrollBar().value() > 0


def test_markup_in_a_name_is_text_in_every_view(gm):
    campaign = campaign_of(gm)
    perform(campaign, "edit", target="Brann", set={"name": MARKUP, "notes": MARKUP, "conditions": [MARKUP]})
    late = {"creature": GOBLIN | {"name": MARKUP + "2", "special": [MARKUP], "arrives": 5}}
    perform(campaign, "start_encounter", encounter={"name": MARKUP, "notes": MARKUP, "groups": [late]})
    perform(campaign, "add_usage", usage={"name": MARKUP, "die": 6})
    gm.select("Odile")
    gm.keys("Ctrl+Up")
    seen = 0
    for keys in ("Ctrl+R", "Esc", "Ctrl+2", "Ctrl+3", "Ctrl+4", "Ctrl+5"):
        gm.keys(keys)
        for widget in gm.window.findChildren(QWidget):
            assert "<b>" not in widget.toolTip()
            if isinstance(widget, QLabel) and "<b>" in widget.text():
                assert widget.textFormat() == Qt.TextFormat.PlainText
                seen += 1
    assert seen > 20
