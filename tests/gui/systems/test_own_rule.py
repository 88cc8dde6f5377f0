"""A GM writes a death rule, and plays under it."""

import re
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication, QWidget

from core.prep.rule_file import read_rules
from core.systems.house.rule import presets
from tests.gui.gm import PATIENCE
from tests.playing import BRANN, GOBLIN, YSOLDE

MANUAL = (Path(__file__).parents[3] / "docs" / "own-rule.md").read_text(encoding="utf-8")
HILD = {"name": "Hild", "hp": 6, "first_aid": 2, "attacks": [{"damage": "1d6"}]}


def editing(gm, start=None):
    gm.press("Rules lab")
    gm.press("Your own rule")
    if start:
        gm.press(start)
    return gm


def write_line(gm, moment, when, then):
    gm.press("Add a line", within=gm.find(moment))
    gm.pick("An empty line")
    gm.fill({"When": when, "Then": then}, within=gm.find(moment))


def curves(gm, chart="Still alive"):
    found = gm.find(chart)
    gm.qtbot.waitUntil(lambda: bool(found.figure and gm.window.odds.settled), timeout=PATIENCE)
    return {series.name: series.chances for series in found.figure.series}


def mistakes(gm):
    return [one.text() for one in gm.all("Mistake") if one.property("tone") == "grave"]


def test_the_manuals_steps_make_the_manuals_file(table, tmp_path):
    gm = editing(table(HILD), "Start from nothing")
    gm.type("Three gasps")
    for name, cap in (("gasps", "3"), ("bound", "1")):
        gm.press("Add a track")
        gm.fill({"Track": name, "Counts up to": cap})
    gm.fill({"Is dying when": "hp == 0 and not bound", "Taken off AC, attacks and saves": "gasps"})
    for moment, when, then in re.findall(r"(?m)^   \| ([^|]+) \| (?:`(.+?)` )?\| `(.+)` \|$", MANUAL):
        write_line(gm, moment, when, then)
    gm.press("Add an action")
    gm.fill({"Action": "Bind wounds", "Open when": "hp == 0 and not bound"})
    write_line(gm, "It does", "d6 + skill >= 6", "bound = 1")
    gm.press("More for this rule")
    gm.pick("Save as a file…")
    gm.name_file(tmp_path / "mine.toml")
    (tmp_path / "manual.toml").write_text(re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1], encoding="utf-8")
    assert read_rules(tmp_path / "mine.toml") == read_rules(tmp_path / "manual.toml")
    assert not gm.state.house_rules
    gm.press("Use for the party")
    assert (gm.creature("Hild").tracks, gm.state.game) == ({"bound": 0, "gasps": 0}, "house")


def test_a_pasted_table_is_the_partys_rule_and_asks_for_its_own_dice(table):
    gm = editing(table(HILD))
    gm.fill({"Paste a death table": ""})
    gm.enter("2-5 Dead.", "6-8 Loses the left hand.", "9-12 Knocked out.")
    gm.press("Make the rule")
    gm.press("Use for the party")
    gm.press("Table")
    gm.keys("Ctrl+D")
    gm.command("hild -6")
    assert gm.wanted() == ["When hit, for the death table: 2d6"]
    gm.enter("7")
    assert (gm.creature("Hild").status, gm.creature("Hild").lost()) == ("down", ["left hand"])


def test_a_mistake_is_marked_in_place_and_the_rule_cannot_be_used_until_it_is_mended(table):
    gm = editing(table(HILD), "Start from nothing")
    write_line(gm, "When hit", "exces > 3", 'die "Cut in two"')
    (said,) = mistakes(gm)
    assert "exces" in said
    assert "excess" in said
    assert said in gm.words(gm.find("When hit"))
    assert not gm.find("Use for the party").isEnabled()
    gm.fill({"When": "excess > 3"})
    assert not mistakes(gm)
    assert gm.find("Use for the party").isEnabled()


def test_a_word_is_finished_with_tab(table):
    gm = editing(table(HILD), "Start from nothing")
    gm.fill({"Is dying when": ""})
    gm.type("save_de")
    gm.qtbot.waitUntil(lambda: QApplication.activePopupWidget() is not None)
    gm.keys("Tab")
    assert gm.find("Is dying when").text() == "save_death"


def test_the_dummy_shows_the_lines_that_fire_and_the_curve_follows_the_typing(table):
    gm = editing(table(BRANN), "Start from nothing")
    before = curves(gm)
    assert set(before) == {"As edited", "Death Tokens"}
    assert min(before["As edited"]) == 1
    write_line(gm, "When hit", "excess > 50", 'say "Ouch"')
    write_line(gm, "When hit", "hp == 0", 'die "At once"')
    assert curves(gm)["As edited"][-1] < 0.5
    gm.fill({"Amount": "30"})
    gm.press("Hit")
    told = gm.words(gm.find("The dummy"))
    assert '▶ if hp == 0: die "At once"' in told
    assert "Ouch" not in told
    assert not gm.creature("Brann").dead


def test_a_draft_is_undone_apart_from_the_game_and_outlives_the_window(table, launch):
    gm = editing(table(HILD), "Knave")
    gm.fill({"Hit points stop at": "-7"})
    gm.fill({"Taken off each blow": "2"})
    gm.find("Add a track").setFocus()
    gm.keys("Ctrl+Z")
    path = gm.window.workspace.context.campaign.store.path
    gm.window.shut()
    again = launch()
    again.window.files.open(path)
    editing(again)
    assert (again.find("Hit points stop at").text(), again.find("Taken off each blow").text()) == ("-7", "")


def test_a_rule_changed_in_mid_campaign_keeps_its_tracks_and_can_be_undone(table):
    gm = table(YSOLDE | {"hp": 0, "tracks": {"failures": 2}})
    before = gm.state
    editing(gm)
    gm.press("Add a track")
    gm.fill({"Track": "scars"})
    gm.press("Apply the changes")
    assert gm.creature("Ysolde").tracks == before.creature("Ysolde").tracks | {"scars": 0}
    gm.keys("Ctrl+Z")
    assert gm.state == before
    assert gm.find("Track").text() == "scars"
    assert gm.find("Apply the changes").isEnabled()


def test_a_friends_file_opens_with_its_table_and_a_bad_one_is_refused_by_name(table, tmp_path):
    gm = editing(table(HILD), "The Black Hack")
    gm.press("More for this rule")
    gm.pick("Save as a file…")
    gm.name_file(tmp_path / "hack.toml")
    gm.press("More for this rule")
    gm.pick("Discard the draft")
    (tmp_path / "bad.toml").write_text("[house_rules.mine]\nhit = ['if hpp == 0: stop']\n", encoding="utf-8")
    gm.press("Open a rule…")
    gm.name_file(tmp_path / "bad.toml")
    assert "bad.toml" in gm.words()
    assert "hpp" in gm.words()
    gm.press("Open a rule…")
    gm.name_file(tmp_path / "hack.toml")
    gm.press("Add to the campaign")
    assert (gm.state.house_rules, gm.state.tables) == (
        {"black_hack": presets()["black_hack"].rule},
        presets()["black_hack"].tables,
    )


def test_an_action_is_a_priced_button_and_a_track_moves_by_hand(table):
    gm = table(YSOLDE | {"hp": 0}, HILD, GOBLIN)
    gm.select("Ysolde")
    assert gm.risk("Ysolde").startswith("dies ")
    gm.qtbot.waitUntil(lambda: "%" in gm.words(gm.find("Stabilise").parent()), timeout=PATIENCE)
    gm.press("Move a track", within=gm.find("Ysolde"))
    gm.pick("Raise failures")
    assert gm.creature("Ysolde").tracks["failures"] == 1
    gm.keys("Ctrl+D")
    gm.press("Stabilise")
    gm.enter("8")
    assert gm.creature("Ysolde").tracks["stable"] == 1
    assert not gm.find("Stabilise").isEnabled()


def test_the_lab_overlays_a_preset_on_the_built_in_systems(fresh):
    fresh.press("Rules lab")
    fresh.press("Harm systems")
    chart = next(one for one in fresh.window.findChildren(QWidget) if one.isVisible() and hasattr(one, "figure"))
    built_in = set(curves(fresh, chart.accessibleName()))
    fresh.press("Add house rules")
    fresh.pick("Cairn")
    assert set(curves(fresh, chart.accessibleName())) == built_in | {"Cairn"}


@pytest.mark.parametrize("rule", ["Cairn", "Death saves"])
def test_a_campaign_starts_with_a_preset_as_its_game(launch, rule):
    gm = launch()
    gm.press("Start a campaign…")
    gm.fill({"Rule to start with": rule})
    gm.press("A house rule")
    gm.activate()
    gm.press("Use a ready party")
    assert {one.rule_title for one in gm.state.on_side("party")} == {rule}
