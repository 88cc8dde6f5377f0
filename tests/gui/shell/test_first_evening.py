import tomllib

from core.storage.session_file.replay import replay_file


def test_the_published_example_is_played_reopened_undone_and_exported(fresh, launch, tmp_path):
    gm = fresh
    gm.make_character("Fighter", {"Maximum HP": "10"})
    assert (gm.creature("Fighter").hit_die, gm.creature("Fighter").save_death) == (8, 12)
    gm.fill({"Real dice": "Real dice: everyone"})
    gm.press("Start fight")
    assert gm.risk("Fighter") == ""

    gm.enter("6")
    assert "4 / 10" in gm.words(gm.find("Fighter"))
    gm.press("Next turn")

    gm.enter("6")
    assert gm.wanted() == ["Edged table: 1d6, to which 2 is added"]
    gm.enter("2")
    assert gm.beads("Fighter") == "P"
    gm.press("Next turn")
    assert gm.wanted() == ["Knockout: d8, out on 1 or less"]
    gm.enter("3")

    gm.enter("6", "3 4")
    assert gm.beads("Fighter") == "PPBB"
    assert "Blind until First Aid" in gm.words(gm.find("Fighter"))
    bleeding = gm.dying()
    gm.keys("Ctrl+Return")
    gm.enter("3", "14")
    assert gm.wanted() == ["Bleed: 1d4"]
    assert "Your heel finds the puddle" in gm.words()
    gm.enter("3")
    assert gm.beads("Fighter") == "PPPPPBBBBB"

    gm.enter("6", "26", "2")
    assert gm.beads("Fighter") == "PPPPPPBBBBB"
    assert "Round 4" in gm.words()
    assert "Dies in 2 rounds" in gm.words(gm.find("Fighter"))
    assert gm.dying()[2] == 1 > bleeding[2]

    gm.keys("Ctrl+Q")
    gm = launch()
    gm.press("Fresh")
    assert gm.beads("Fighter") == "PPPPPPBBBBB"
    assert "Undo: Fighter is hit for 6" in gm.find("Undo").toolTip()
    gm.keys("Ctrl+Z")
    assert gm.beads("Fighter") == "PPPPPBBBBB"

    gm.menu("File", "Export session log…")
    gm.name_file(tmp_path / "evening.toml")
    events = tomllib.loads((tmp_path / "evening.toml").read_text(encoding="utf-8"))["event"]
    assert [event["dice"] for event in events[-4:]] == [[2], [3], [[3, 4]], [3, 14, 3]]
    replayed = replay_file(tmp_path / "evening.toml", recompute=True)
    assert (replayed.state, replayed.differences) == (gm.state, ())

    gm.press("Redo")
    assert gm.creature("Fighter").dies_in == 2
