import random

import pytest

from core.base.splices import spliced, splices
from core.campaign.encounter import Encounter
from core.storage.history.search import Search, found
from core.storage.session_file.replay import import_file, replay_file
from core.storage.session_file.write import export
from tests.playing import perform

LONG = " ".join(f"The bell rang {number} times." for number in range(3800))
EDITED = f"Zounds. {LONG[:50_000]}é{LONG[50_010:]} Gadzooks"


def test_any_edit_to_a_long_text_can_be_made_and_taken_back():
    luck = random.Random(2)
    for _ in range(150):
        old = new = "".join(luck.choices("ab .\n🎲", k=2500))
        for _ in range(luck.randrange(1, 5)):
            at = luck.choice([0, len(new), luck.randrange(len(new))])
            new = new[:at] + "".join(luck.choices("ab .", k=luck.randrange(1, 6))) + new[at + luck.randrange(9) :]
        if edits := splices(old, new):
            assert (spliced(old, edits), spliced(new, [one.reversed() for one in edits[::-1]])) == (new, old)


@pytest.mark.parametrize(
    ("action", "keys"),
    [
        ("edit_session", {"number": 1, "notes": EDITED}),
        ("end_session", {"notes": EDITED}),
        ("edit", {"target": "Brann", "set": {"notes": EDITED}}),
    ],
    ids=["a session's", "at its end", "a sheet's"],
)
def test_a_small_edit_to_long_notes_is_a_small_step(campaign, tmp_path, action, keys):
    perform(campaign, "start_session", notes=LONG)
    perform(campaign, "edit", target="Brann", set={"notes": LONG})
    before = campaign.state
    perform(campaign, action, **keys)
    assert EDITED in (campaign.state.sessions[0].notes, campaign.state.creature("Brann").notes)
    stored = "SELECT length(body) + length(words) FROM step, finder WHERE id = step AND id = 3"
    assert campaign.store.db.rows(stored)[0][0] < 2000
    assert list(found(campaign.store.db, Search(words="gadzooks"), 3)) == [3]
    (log := tmp_path / "log.toml").write_bytes(export(campaign))
    again = import_file(log, tmp_path / "again.compline")
    assert (export(again), replay_file(log, recompute=True).differences) == (log.read_bytes(), ())
    again.close()
    campaign.undo()
    assert campaign.state == before


def test_so_is_one_to_an_encounters(campaign):
    shelf = campaign.encounters
    shelf.change("Add", {"k": Encounter("Crypt", LONG)})
    for notes in (f"{LONG}!", EDITED):
        shelf.change("Type", {"k": Encounter("Crypt", notes)}, typing=True)
    assert shelf.db.rows("SELECT length(before) + length(after) FROM shelf_edit WHERE id > 1")[0][0] < 2000
    for undoing, notes in ((True, LONG), (False, EDITED)):
        shelf.step(undoing)
        assert shelf.items["k"].notes == notes
