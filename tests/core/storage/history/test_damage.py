"""A disk changes a bit."""

import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from core.prep.sample import sample_campaign
from core.storage.backups import back_up, backups
from core.storage.database import Damaged, Database
from core.storage.history.campaign import Campaign
from core.storage.history.salvage import salvage
from core.storage.history.store import KIND
from core.storage.session_file.write import export
from tests.playing import perform

RELEASED = Path(__file__).parents[3] / "formats" / "1" / "campaign.compline"


@pytest.fixture(params=["new", "migrated"])
def path(request, tmp_path):
    path = tmp_path / "game.compline"
    with closing(sample_campaign(path) if request.param == "new" else Campaign(shutil.copy(RELEASED, path))) as made:
        perform(made, "note", note="Last")
    return path


def by_hand(path, sql):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(sql).fetchall()


def spoil(path, *steps):
    for step in steps:
        by_hand(path, f"UPDATE step SET body = replace(body, '\"label\"', '\"lapel\"') WHERE id = {step}")


def test_a_flipped_bit_in_a_step_is_always_called_damage_in_that_step(path):
    sound, luck = path.read_bytes(), random.Random(1)
    steps = by_hand(path, "SELECT id, CAST(body AS BLOB) FROM step WHERE standing = 'done'")
    tried = 0
    for number, body in luck.choices(steps, k=60):
        start = luck.randrange(len(body) - 80)
        if sound.count(body[start : start + 80]) == 1:
            data, tried = bytearray(sound), tried + 1
            data[sound.index(body[start : start + 80]) + luck.randrange(80)] ^= 1 << luck.randrange(8)
            path.write_bytes(data)
            with pytest.raises(Damaged, match=f"damaged: step {number} is"), closing(Campaign(path)) as campaign:
                export(campaign)
    assert tried > 25


@pytest.mark.parametrize(
    ("sql", "named"),
    [
        ("UPDATE step SET body = replace(body, '1', '2') WHERE id = 3", "step 3"),
        ("UPDATE step SET parent = 1 WHERE id = 3", "step 3"),
        ("DELETE FROM step WHERE id = 3", "step 3"),
        ("UPDATE finder SET session = 9 WHERE step = 3", "the index of step 3"),
        ("UPDATE finder SET words = 'x' WHERE step = 3", "the index of step 3"),
        ("UPDATE campaign SET state = replace(state, '1', '2')", "the table as it stands"),
        ("UPDATE campaign SET opening = replace(opening, '1', '2')", "the table at its opening"),
        ("UPDATE shelf SET body = replace(body, 'water', 'wader')", "a prepared entry"),
    ],
)
def test_a_changed_letter_anywhere_keeps_the_file_out_of_the_backups(path, sql, named):
    back_up(path, KIND)
    sound = backups()
    by_hand(path, sql)
    with pytest.raises(Damaged, match=f"{named} is not as it was written"):
        back_up(path, KIND)
    assert backups() == sound


def test_in_a_released_file_a_key_that_is_misspelt_is_damage_and_not_a_newer_compline(tmp_path):
    spoil(path := shutil.copy(RELEASED, tmp_path / "old.compline"), 4)
    with pytest.raises(Damaged, match="step 4 is"):
        back_up(path, KIND)


def test_the_migration_seals_every_step_and_changes_none(tmp_path):
    path = shutil.copy(RELEASED, tmp_path / "old.compline")
    before = by_hand(path, "SELECT * FROM step")
    with closing(Campaign(path)) as campaign:
        export(campaign)
        assert path.read_bytes() == RELEASED.read_bytes()
        campaign.store.set_setting("clock", True)
        campaign.store.db.check_whole()
    assert by_hand(path, "SELECT * FROM step") == before
    assert by_hand(path, "SELECT count(*) FROM seal WHERE part = 'step.body'") == [(len(before),)]


@pytest.mark.parametrize("places", [[5], [0], [-1], [2, 3, -6]])
def test_all_but_the_damaged_steps_are_salvaged_and_undo_still_reaches_the_opening(path, tmp_path, places):
    with closing(Campaign(path)) as whole:
        table, opening, ids = whole.state, whole.store.opening(), whole.store.ids_in_force()
        texts = [whole.store.line(one).step.text for one in ids]
    spoil(path, *(ids[place] for place in places))
    with closing(Database(path, KIND)) as db:
        assert f"step {ids[places[0]]}" in salvage(db, tmp_path / "saved.compline")
    with closing(Campaign(tmp_path / "saved.compline")) as saved:
        now = [step.text for step in saved.played(None).steps]
        assert [one for one, was in zip(now, texts, strict=True) if one != was] == [
            f"Step {ids[place]} was damaged, and its words are lost." for place in places
        ]
        assert (saved.state, saved.store.state_after(len(ids)), len(saved.encounters.items)) == (table, table, 2)
        while saved.last():
            saved.undo()
        assert saved.state == opening


def test_a_damaged_table_is_worked_out_again_from_the_steps(path, tmp_path):
    with closing(Campaign(path)) as whole:
        table = whole.state
    by_hand(path, "UPDATE campaign SET state = replace(state, '1', '2')")
    with closing(Database(path, KIND)) as db:
        salvage(db, tmp_path / "saved.compline")
    with closing(Campaign(tmp_path / "saved.compline")) as saved:
        assert saved.state == table


def test_damage_that_comes_during_play_costs_nothing(path, tmp_path):
    back_up(path, KIND)
    with closing(Campaign(path)) as campaign:
        perform(campaign, "note", note="Tonight")
        log = export(campaign)
        spoil(path, 2, campaign.last().id)
        assert (campaign.carry_on_in(tmp_path / "copy.compline"), export(campaign)) == ("", log)
