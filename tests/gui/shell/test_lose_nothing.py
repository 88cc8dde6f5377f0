import shutil
from contextlib import closing

import pytest
from PySide6.QtCore import QProcess, QUrl
from PySide6.QtGui import QFileOpenEvent

from core.storage.backups import backups
from core.storage.history.campaign import Campaign
from gui.shell.app import FinderListener
from tests.core.storage.history.test_damage import by_hand, spoil
from tests.core.storage.history.test_parting import elsewhere, last_notes
from tests.gui.shell.test_safety import campaign_of

BAR = "Trouble with the file"


def test_a_step_taken_just_after_another_copy_arrives_lands_in_our_own_history_with_no_click(sample):
    path, other = campaign_of(sample).store.path, elsewhere(campaign_of(sample), "theirs")
    sample.command("note ours")
    path.write_bytes(other)
    sample.command("note after")
    assert "Both are kept" in sample.words(sample.find(BAR))
    assert (last_notes(campaign_of(sample).store.path, 2), last_notes(path, 1)) == (["ours", "after"], ["theirs"])
    sample.press("Open the other")
    assert campaign_of(sample).last().step.action["note"] == "theirs"


@pytest.mark.parametrize("then", ["waiting", "closing"])
def test_an_older_copy_is_noticed_without_another_step(sample, then):
    path, older = campaign_of(sample).store.path, elsewhere(campaign_of(sample))
    sample.command("note ours")
    path.write_bytes(older)
    if then == "closing":
        assert not sample.window.close()
    sample.qtbot.waitUntil(lambda: bool(sample.all(BAR)))
    assert ("an older copy" in sample.words(), last_notes(campaign_of(sample).store.path, 1)) == (True, ["ours"])


def test_a_campaign_that_was_played_on_elsewhere_is_brought_up_to_date(sample):
    campaign_of(sample).store.path.write_bytes(elsewhere(campaign_of(sample), "theirs"))
    sample.qtbot.waitUntil(lambda: "played on elsewhere" in sample.words())
    assert (campaign_of(sample).last().step.action["note"], sample.all(BAR)) == ("theirs", [])


def test_damage_deep_in_the_log_is_named_and_a_copy_has_it_whole_from_the_backup(sample, tmp_path):
    path, text = campaign_of(sample).store.path, campaign_of(sample).store.line(1).step.text
    sample.command("note ours")
    sample.keys("Ctrl+W")
    spoil(path, 1)
    sample.window.files.try_to_open(path)
    sample.qtbot.waitUntil(lambda: bool(sample.all(BAR)))
    assert "damaged: step 1 is" in sample.words(sample.find(BAR))
    sample.press("Carry on in a copy…")
    sample.name_file(tmp_path / "Mended")
    assert campaign_of(sample).store.line(1).step.text == text


def test_a_campaign_that_will_not_open_offers_its_backup_and_all_that_can_be_read(sample, tmp_path):
    path, table = campaign_of(sample).store.path, sample.state
    sample.keys("Ctrl+W")
    by_hand(path, "UPDATE campaign SET state = replace(state, '1', '2')")
    sample.window.files.try_to_open(path)
    assert (bool(sample.all("Backups…")), len(backups(path))) == (True, 1)
    sample.press("Save what can be read…")
    sample.name_file(tmp_path / "Saved")
    assert sample.state == table


def type_notes(gm, notes):
    gm.press("Log")
    gm.find("Game sessions").setCurrentRow(1)
    gm.fill({"Session notes": notes})


@pytest.mark.parametrize("then", ["the roll is made", "the window closes"])
def test_session_notes_typed_while_a_roll_waits_are_kept(sample, then):
    path = campaign_of(sample).store.path
    sample.fill({"Real dice": "Real dice: everyone"})
    sample.command("1d6")
    type_notes(sample, "The bell")
    sample.find("Game sessions").setCurrentRow(0)
    if then == "the roll is made":
        sample.press("Table")
        sample.enter("4")
        sample.qtbot.waitUntil(lambda: sample.state.sessions[0].notes == "The bell")
    else:
        assert sample.window.close()
    with closing(Campaign(path)) as stored:
        assert stored.state.sessions[0].notes == "The bell"


def test_session_notes_that_are_too_long_are_kept_whole_and_say_so(sample):
    path, notes = campaign_of(sample).store.path, "toll\n" * 20_010 + "end"
    type_notes(sample, "x")
    sample.find("Session notes").setPlainText(notes)
    sample.keys("Ctrl+W")
    sample.window.files.open(path)
    sample.press("Log")
    sample.find("Game sessions").setCurrentRow(1)
    assert (sample.find("Session notes").get() == notes, "53 characters too long" in sample.words()) == (True, True)


@pytest.mark.parametrize("way", ["quitting", "the Finder"])
def test_a_half_typed_sheet_is_not_thrown_away_unasked(sample, tmp_path, way):
    other = shutil.copy(campaign_of(sample).store.path, tmp_path / "other.compline")
    sample.press("Add a character")
    sample.fill({"Name": "Half"})
    if way == "quitting":
        sample.window.close()  # which is all that QApplication.quit does to a window
    else:
        FinderListener(sample.window).eventFilter(sample.window, QFileOpenEvent(QUrl.fromLocalFile(other)))
    assert (sample.find("Name").text(), "not saved yet" in sample.words()) == ("Half", True)


def test_try_again_works_once_a_file_is_no_longer_read_only(sample):
    campaign_of(sample).store.db.rows("PRAGMA query_only = ON")
    sample.command("note held")
    sample.press("Try again")
    assert (campaign_of(sample).last().step.action["note"], sample.all(BAR)) == ("held", [])


def test_the_odds_come_back_after_the_worker_has_been_given_up(sample, monkeypatch):
    odds, figure = sample.window.odds, sample.risk("Odile")
    with monkeypatch.context() as broken:
        broken.setattr("gui.session.odds_client.sys.executable", "no such program")
        odds.process.kill()
        sample.qtbot.waitUntil(lambda: odds.process.state() == QProcess.ProcessState.NotRunning)
        sample.command("odile -1")
        sample.qtbot.waitUntil(lambda: "keeps stopping" in sample.words())
    sample.qtbot.waitUntil(lambda: "keeps stopping" not in sample.words(), timeout=30_000)
    assert sample.risk("Odile") not in (figure, "?")


@pytest.mark.parametrize("cancelled", [False, True])
def test_a_long_export_shows_its_progress_while_play_goes_on(sample, tmp_path, monkeypatch, cancelled):
    for spell in ("_FIRST_SPELL", "_SPELL"):
        monkeypatch.setattr(f"gui.widgets.chores.{spell}", 0)
    sample.window.chores._next.setInterval(20)
    sample.keys("Ctrl+E")
    sample.name_file(log := tmp_path / "log.toml")
    assert sample.all("Work under way")
    sample.window.workspace.context.runner.undo()
    if cancelled:
        sample.press("Cancel")
    sample.qtbot.waitUntil(lambda: not sample.all("Work under way"), timeout=20_000)
    assert log.exists() != cancelled
    assert cancelled or log.read_text("utf-8").count("[[event]]") == campaign_of(sample).store.count()
