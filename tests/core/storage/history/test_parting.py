"""A sync tool writes another copy over a campaign."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from core.campaign.encounter import Encounter
from core.campaign.state import State
from core.storage.backups import backups
from core.storage.database import Unwritable
from core.storage.history.campaign import Campaign
from core.storage.history.parting import back_up_on_closing, look_over, reconcile
from core.storage.session_file.write import export
from tests.playing import perform

RELEASED = Path(__file__).parents[3] / "formats" / "1" / "campaign.compline"


@pytest.fixture(params=["new", "format 1"])
def ours(request, tmp_path):
    path = tmp_path / "game.compline"
    if request.param == "new":
        Campaign.create(path, State()).close()
    else:
        shutil.copy(RELEASED, path)
    assert look_over(path) is None
    with closing(Campaign(path)) as campaign:
        yield campaign


def note(campaign, *notes):
    for words in notes:
        perform(campaign, "note", note=words)


def elsewhere(campaign, *notes):
    """The bytes of a copy that has been played on."""
    copy = shutil.copy(campaign.store.path, campaign.store.path.with_name("there.tmp"))
    with closing(Campaign(copy)) as there:
        note(there, *notes)
    data = copy.read_bytes()
    copy.unlink()
    return data


def last_notes(path, count):
    with closing(Campaign(path)) as campaign:
        campaign.store.db.check_whole()
        return [line.step.action.get("note") for line in campaign.store.latest(count)][::-1]


@pytest.mark.parametrize("theirs", [["x"], ["x", "y", "z"]], ids=["as far on", "further on"])
def test_two_histories_that_have_parted_both_end_up_whole_on_disk(ours, theirs):
    path, other = ours.store.path, elsewhere(ours, *theirs)
    note(ours, "a", "undone")
    ours.undo()
    ours.encounters.change("Add", {"k": Encounter("Ambush")})
    ours.store.set_setting("real_dice", "everyone")
    log = export(ours)
    path.write_bytes(other)
    for change in (lambda: note(ours, "b"), ours.undo, ours.redo, lambda: ours.encounters.step(undoing=True)):
        with pytest.raises(Unwritable):
            change()
    news = reconcile(ours)
    assert (news.other, path.read_bytes(), export(ours)) == (path, other, log)
    assert (ours.encounters.items["k"].name, ours.store.setting("real_dice", str, "")) == ("Ambush", "everyone")
    assert ours.store.next_to_redo().step.action["note"] == "undone"
    note(ours, "b")
    assert (last_notes(ours.store.path, 2), last_notes(path, len(theirs))) == (["a", "b"], theirs)


def test_a_copy_that_differs_only_in_its_prep_is_another_history(ours):
    path, older = ours.store.path, elsewhere(ours)
    ours.encounters.change("Add", {"k": Encounter("Ambush")})
    path.write_bytes(older)
    assert "an older copy" in reconcile(ours).words
    assert "k" in ours.encounters.items


def test_a_copy_that_has_all_of_ours_and_more_is_simply_taken_up(ours):
    note(ours, "a")
    path = ours.store.path
    path.write_bytes(elsewhere(ours, "x"))
    assert reconcile(ours).other is None
    note(ours, "b")
    assert (last_notes(path, 3), len(list(path.parent.glob("*.compline")))) == (["a", "x", "b"], 1)


def test_the_same_history_written_again_is_no_news(ours):
    note(ours, "a")
    ours.store.path.write_bytes(elsewhere(ours))
    assert reconcile(ours) is None
    note(ours, "b")


@pytest.mark.parametrize("while_open", [True, False])
def test_an_older_copy_that_comes_after_the_last_step_is_told_of_once_on_reopening(ours, while_open):
    path, older = ours.store.path, elsewhere(ours)
    note(ours, "a", "b")
    if while_open:
        path.write_bytes(older)
    back_up_on_closing(ours)
    ours.close()
    path.write_bytes(older)
    news = look_over(path)
    assert ("lacks some" in news.words, last_notes(news.other, 2), look_over(path)) == (True, ["a", "b"], None)


def test_what_was_saved_at_the_time_is_not_saved_twice(ours):
    path, older = ours.store.path, elsewhere(ours)
    note(ours, "a")
    path.write_bytes(older)
    reconcile(ours)
    assert look_over(path).other == ours.store.path


def test_a_campaign_that_is_played_elsewhere_between_evenings_raises_no_alarm(ours):
    note(ours, "a")
    back_up_on_closing(ours)
    ours.store.path.write_bytes(elsewhere(ours, "x"))
    assert look_over(ours.store.path) is None


def test_a_new_campaign_under_an_old_name_raises_no_alarm_and_spares_the_old_backups(ours):
    path = ours.store.path
    ours.close()
    path.unlink()
    Campaign.create(path, State()).close()
    assert (look_over(path), len(backups(path)), len(backups())) == (None, 1, 2)


def test_backups_follow_a_campaign_that_is_renamed_and_not_one_that_is_copied(ours):
    note(ours, "a")
    back_up_on_closing(ours)
    ours.close()
    path = ours.store.path
    look_over(copy := shutil.copy(path, path.with_name("copy.compline")))
    look_over(renamed := path.rename(path.with_name("renamed.compline")))
    assert [len(backups(one)) for one in (path, copy, renamed)] == [0, 1, 2]


def test_a_step_can_be_taken_when_the_same_history_is_written_over_the_file(ours):
    older = elsewhere(ours)
    ours.store.set_setting("folded", ["c1"])
    ours.store.path.write_bytes(older)
    note(ours, "Tonight")
    ours.store.db.check_whole()
    assert b"Tonight" in export(ours)


def test_a_draft_is_part_of_the_history_and_a_folded_card_is_not(ours):
    path, older = ours.store.path, elsewhere(ours)
    ours.store.set_setting("folded", ["c1"])
    path.write_bytes(older)
    assert reconcile(ours) is None
    ours.store.set_setting("session_drafts", {"1": ["", "The bell"]})
    path.write_bytes(older)
    assert reconcile(ours).other == path
    assert ours.store.setting("session_drafts", dict, {}) == {"1": ["", "The bell"]}


@pytest.mark.parametrize("how", ["damaged and further on", "cut short", "emptied"])
def test_a_copy_that_cannot_be_read_costs_nothing(ours, how):
    note(ours, "Tonight")
    path, log, theirs = ours.store.path, export(ours), elsewhere(ours, "x")
    spoilt = {"damaged and further on": theirs.replace(b"Tonight", b"Tonighu"), "cut short": theirs[:9000]}
    path.write_bytes(spoilt.get(how, b""))
    assert ("cannot be read" in reconcile(ours).words, export(ours)) == (True, log)


def test_a_released_file_that_lacks_our_encounters_is_not_taken_for_further_on(tmp_path):
    look_over(path := shutil.copy(RELEASED, tmp_path / "old.compline"))
    with closing(Campaign(path)) as ours:
        with closing(sqlite3.connect(path)) as db:
            db.executescript("DELETE FROM shelf; DELETE FROM shelf_edit")
        assert (reconcile(ours).other, len(ours.encounters.items)) == (path, 2)
