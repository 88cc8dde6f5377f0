import json
from pathlib import Path

import pytest


def test_monsters_are_printed_with_what_was_assumed(compline):
    Path("foes.txt").write_text("Elk: AC 6, HD 2, Att 2 × hoof (1), 1 × bite (1d4 + poison)\nYak: AC 5, ML 7", "utf-16")
    out = compline("read", "monsters", "foes.txt").out
    assert "Elk: AC 6 is read as descending." in out
    assert "line 2: " in out
    (elk,) = json.loads(compline("read", "monsters", "foes.txt", "--ac", "ascending", "--json").out)["monsters"]
    assert (elk["ac"], elk["morale"], elk["source"]) == (6, None, "foes.txt")
    assert [(one["damage"], one["rider"]) for one in elk["attacks"]] == [("1", None), ("1", None), ("1d4", "poison")]
    assert "AC 6 is read as ascending." in elk["assumed"]


def test_a_table_is_printed_with_the_keys_of_a_session_file(compline):
    Path("cuts.txt").write_text("1-3 A nick.\n5+ A gash. Bleed 1d4.")
    assert "Bleed 1d4" in compline("read", "table", "cuts.txt").out
    assert json.loads(compline("read", "table", "cuts.txt", "--json").out) == {
        "rows": [{"upto": 3, "text": "A nick."}, {"upto": 5, "text": "A gash.", "bleed": "1d4"}],
        "problems": ["line 2: No row covers 4."],
    }


@pytest.mark.parametrize("what", ["monsters", "table"])
@pytest.mark.parametrize("name", ["letter.txt", "missing.txt"])
def test_a_file_with_nothing_to_read_is_refused_by_name(compline, what, name):
    Path("letter.txt").write_text("Dear all, no game this week.")
    done = compline("read", what, name)
    assert (done.code, done.out) == (2, "")
    assert name in done.err
