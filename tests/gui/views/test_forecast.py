import re

from core.analysis.forecast.fast.run import TABLE_FIGHTS
from core.storage.session_file.replay import replay_file
from tests.playing import BRANN, GOBLIN, ISOLDE, library, numbered

ARMED = {"attacks": [{"damage": "1d6"}]}


def test_the_card_the_chart_the_heading_and_the_forecast_give_one_figure(gm):
    gm.select("Wren")
    card, defeat = gm.risk("Wren"), gm.find("Chance of defeat").text().split()[-1]
    assert gm.find("Survival chart").figure.series[0].note == card
    gm.press("Chance of defeat")
    gm.wait_for(f"{TABLE_FIGHTS:,} simulated")
    assert f"(defeat {defeat})" in gm.find("Verdict").text()
    assert not re.search(r"\b(alive|lives)\b|±\d\.", gm.words())
    gm.press("Details")
    assert gm.find("Wren: Dies").text().split()[0] == card.split()[1]
    gm.press("Tactics")
    gm.press("Foes focus fire")
    assert gm.risk("Wren") != card


def test_a_foe_on_its_last_hit_points_is_less_of_a_threat(table):
    gm = table({"name": "Tam", "hp": 4} | ARMED, GOBLIN | {"name": "Ogre", "hp": 26})
    whole = int(gm.risk("Tam")[5:-1].strip(">"))
    gm.command("ogre -24")
    assert int(gm.risk("Tam")[5:-1]) < whole - 40
    gm.command("ogre -2")
    assert (gm.risk("Tam"), gm.all("Chance of defeat")) == ("", [])


def test_a_fight_in_which_someone_dies_is_read_and_saved(gm, tmp_path):
    gm.keys("Ctrl+R")
    gm.wait_for(f"{TABLE_FIGHTS:,} simulated")
    gm.press("Show me why")
    gm.pick("One in which Wren dies")
    gm.wait_for("Round 2")
    gm.qtbot.waitUntil(lambda: "Wren" in gm.find("How it went").text(), timeout=20_000)
    gm.press("Save this fight")
    gm.name_file(tmp_path / "why.toml")
    assert replay_file(tmp_path / "why.toml").state.creature("Wren").dead
    gm.press("← The odds")
    assert gm.all("Run now, if nothing gives chase: Defeat")


def test_a_warning_is_in_the_heading_and_one_mending_serves_the_whole_group(table):
    gm = table(BRANN | ARMED, *numbered(GOBLIN | {"special": ["Spells"]}, 3))
    before = gm.risk("Brann")
    assert gm.find("Chance of defeat").text().startswith("⚠ Defeat")
    gm.press("⚠ Goblin's Spells not played")
    gm.fill({"Abilities that the rules do not play": ""})
    gm.press("Write a new one")
    gm.fill({"Damage": "3d6"}, within=gm.find("Edit New power").parentWidget())
    gm.press("Save")
    assert [one.powers[0].damage for one in gm.state.on_side("foes")] == ["3d6"] * 3
    assert (gm.risk("Brann") != before, gm.all("Not in the odds")) == (True, [])


def test_in_prep_a_warning_mends_the_encounters_own_copy(sample):
    gm = sample
    gm.press("Prep")
    gm.enter("harpy")
    gm.press("⚠ Harpy's Flight not played")
    gm.fill({"Abilities that the rules do not play": ""})
    gm.press("Save")
    assert not gm.all("⚠ Harpy's Flight not played")
    gm.press("Undo")
    assert gm.all("⚠ Harpy's Flight not played")


def test_between_fights_the_chart_shows_the_encounter_picked_in_prep(table):
    gm = table(BRANN | ARMED)
    assert "prepare an encounter" in gm.words(gm.find("Survival chart"))
    gm.press("Prep")
    gm.enter("bugbear")
    gm.wait_for(f"{TABLE_FIGHTS:,} simulated")
    said = gm.find("Verdict").text()
    gm.press("Table")
    gm.dying()
    figure = gm.find("Survival chart").figure
    assert (figure.title, f"Brann dies in {figure.series[0].note.split()[1]}" in said) == ("Next: Bugbear", True)


def test_a_power_is_priced_before_it_is_used(table):
    gm = table({"name": "Tam", "hp": 4, "powers": [library("Sleep", uses=1)]} | ARMED, *numbered(GOBLIN, 3))
    gm.press("Start fight")
    gm.press("Sleep ●")
    gm.wait_for("without it) · defeat ")


def test_the_foes_are_played_in_one_step_and_a_heroic_save_on_the_way_is_priced(table):
    gm = table(ISOLDE | ARMED | {"heroics": 1}, GOBLIN | {"attack_bonus": 30, "attacks": [{"damage": 8}]})
    gm.command("next", "next")
    gm.fill({"Real dice": "Real dice: everyone"})
    before = gm.state
    gm.press("Play the foes")
    while gm.wanted():
        gm.enter("10")
    gm.wait_for("Unhurt 100%; in this fight: dies ")
    gm.wait_for("Dying 100%; in this fight: dies ")
    gm.keys("Return")
    while gm.wanted():
        gm.enter("1")
    assert gm.creature("Isolde").hp == 0
    gm.keys("Ctrl+Z")
    assert gm.state == before
