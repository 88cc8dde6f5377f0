"""The window as the GM of one game has it."""

import pytest
from PySide6.QtCore import QRect
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QAbstractButton, QApplication, QScrollArea

from core.base.validation import checked
from core.campaign.actions.roster import Edit
from core.campaign.encounter import Encounter
from core.prep.bestiary import shipped
from core.storage.recent import campaigns_folder
from gui.systems.delve.check_form import CheckForm
from gui.widgets import theme
from gui.widgets.listing import Listing
from tests.playing import ALDOUS, BRANN, GOBLIN, HARVEY, ISOLDE, OSRIC, library, numbered

ARMED = {"attacks": [{"damage": "1d6"}]}
SEVEN = [BRANN | ARMED | {"name": f"Hero {letter}", "powers": [library("Sleep", uses=1)]} for letter in "TUVWXYZ"]


def place(gm, widget):
    return widget.mapTo(gm.window, widget.rect().topLeft())


def scroll_of(gm, name):
    return next(
        one for one in gm.window.findChildren(QScrollArea) if one.isAncestorOf(gm.find(name))
    ).verticalScrollBar()


def test_from_first_launch_to_a_forecast_in_six_actions(launch):
    gm = launch()
    gm.begin("Save or Die!")
    gm.press("Use a ready party")
    gm.press("Add foes")
    gm.enter("bandits")
    assert gm.risk("Hild").startswith("dies ")
    assert (gm.find("Chance of defeat").text(), gm.creature("Bandit").xp) == ("Defeat <1%", shipped()["bandit"].xp)
    assert gm.window.workspace.context.campaign.store.path == campaigns_folder() / "My campaign.compline"


@pytest.mark.parametrize(
    ("game", "on_sheet", "not_on_sheet", "pages"),
    [
        ("Death Tokens", ["Wands", "Maximum HP"], ["Harm system", "Carries a Doom track"], ["Tables", "Token add-ons"]),
        ("Hit Die", ["Hit Die", "Armour points"], ["Wands", "Maximum HP"], []),
        ("Delve", ["Essence"], ["Wands", "Hit Die"], []),
        ("Doom", ["Add a Motif"], ["Wands", "Maximum HP"], ["Doom formulas"]),
    ],
)
def test_only_the_chosen_game_is_on_the_screen(launch, game, on_sheet, not_on_sheet, pages):
    gm = launch()
    gm.begin(game)
    gm.press("Use a ready party")
    assert (bool(gm.all("Doom clock")), bool(gm.all("Saving throw…"))) == (game == "Doom", game == "Death Tokens")
    for _ in range(2):  # the second sheet must open like the first
        gm.press("Add a character")
        assert [name for name in (*on_sheet, *not_on_sheet) if gm.all(name)] == on_sheet
        gm.press("Roll one")
    gm.press("Rules lab")
    every = ["Tables", "Harm systems", "Token add-ons", "Saves and injuries", "Doom formulas"]
    assert [name for name in every if gm.all(name)] == pages
    gm.fill({"Game": "A mix"})
    assert [name for name in every if gm.all(name)] == every


def test_the_clock_comes_with_a_track_or_from_the_menu(table):
    gm = table(BRANN)
    for shown in (True, False):
        gm.menu("View", "Doom clock")
        assert bool(gm.all("Doom clock")) == shown
    gm.window.workspace.context.runner.perform(Edit("Brann", {"doom": 3}))
    assert gm.all("Doom clock")


def test_a_new_sheet_follows_its_class_but_keeps_what_was_typed(fresh):
    fresh.press("Add a character")
    fresh.fill({"Name": "Hild", "Class": "Magic-user"})
    fresh.fill({"AC": "11", "Class": "Fighter"})
    fresh.press("Save")
    hild = fresh.creature("Hild")
    assert (hild.ac, hild.rank, hild.powers, hild.attacks[0].name) == (11, "front", (), "sword")


def test_a_round_of_three_hits_and_three_foes_attacks_takes_at_most_twenty_keys(table):
    gm = table(*SEVEN, *numbered(GOBLIN | {"hp": 20}, 3))
    gm.press("Start fight")
    chords, line = ("Ctrl+K", "Return", "Ctrl+Shift+Return", "Ctrl+Shift+G"), "a5 b3 a7"
    gm.keys(chords[0])
    gm.type(line)
    gm.keys(*chords[1:])
    log = " ".join(one.step.text for one in gm.window.workspace.context.campaign.store.latest(3))
    assert (gm.state.fight.round, [one.hp for one in gm.state.on_side("foes")]) == (2, [8, 17, 20])
    assert (log.count(" attacks Hero"), " hits Goblin" in log) == (3, False)
    # Each key of a chord counts.
    assert len(line) + sum(len(QKeySequence(one).toString().split("+")) for one in chords) <= 20


def test_seven_and_eight_fit_with_their_ac_and_the_last_wound_stays_in_view(table):
    gm = table(*SEVEN, *numbered(GOBLIN, 8))
    gm.command("next", "hero t -11", "next")
    gm.qtbot.waitUntil(lambda: bool(gm.all("The last wound")))
    assert (scroll_of(gm, "Hero Z").maximum(), scroll_of(gm, "Goblin 8").maximum()) == (0, 0)
    assert all("AC " in gm.words(gm.find(one.name)) for one in gm.state.creatures)
    assert gm.window.size().toTuple() == (1366, 768)


@pytest.mark.parametrize(("text_size", "size"), [(100, (1093, 614)), (130, (1366, 768))])
def test_no_view_needs_more_room_than_a_small_laptop_has(sample, text_size, size):
    sample.window.preferences.text_size = text_size
    try:
        sample.window.restyle()
        sample.settle()
        space = sample.window.workspace
        for index in range(space.count()):
            space.show_view(index)
            sample.settle()
        sample.window.resize(*size)
        sample.settle()
        assert sample.window.size().toTuple() == size
    finally:
        theme.apply(QApplication.instance())


@pytest.mark.parametrize(
    "sheet", [BRANN | {"hp": 0, "tokens": {"bleed": 1}}, OSRIC, HARVEY, ISOLDE, ALDOUS], ids=lambda one: one["harm"]
)
@pytest.mark.parametrize("typed", ["7", "+2", "x"])
def test_typing_an_amount_moves_no_control(table, sheet, typed):
    def controls():
        gm.risk(sheet["name"])
        return {
            one: place(gm, one)
            for one in gm.window.workspace.table.middle.findChildren(QAbstractButton)
            if one.isVisible()
        }

    gm = table(sheet | ARMED, GOBLIN)
    before = controls()
    gm.type(typed)
    assert controls() == before


def test_a_plus_makes_it_healing_with_its_own_preview(table):
    gm = table(BRANN | {"hp": 3})
    gm.type("+4")
    assert ("Brann regains 4 HP: 7 of 10." in gm.words(), "If it lands" in gm.words()) == (True, False)
    gm.keys("Return")
    assert gm.creature("Brann").hp == 7


def test_a_death_has_its_card_and_epitaph_on_both_screens_and_the_selection_stays(table):
    gm = table({"name": "Pip", "hp": 3}, BRANN, GOBLIN | {"name": "Lurker", "hidden": True})
    gm.keys("Ctrl+P")
    gm.activate()
    gm.command("next", "side", "pip -9")
    assert "Lurker" in gm.words(gm.find("The death of Pip"))
    assert gm.window.workspace.context.selection.creature.name == "Pip"
    gm.fill({"Epitaph": "Held the <b>torch</b>."})
    gm.keys("Return")
    players = gm.window.workspace.players
    assert (gm.creature("Pip").epitaph, bool(gm.all("The death of Pip"))) == ("Held the <b>torch</b>.", True)
    assert "✝ Pip. Held the <b>torch</b>." in players.accessibleDescription()
    assert "Lurker" not in repr(players.view)
    gm.command("next")
    assert (gm.all("The death of Pip"), players.view.deaths) == ([], ())


def test_the_players_see_the_dice_first_and_then_the_wound(table):
    gm = table(BRANN | {"hp": 0}, GOBLIN | {"attack_bonus": 7})
    gm.keys("Ctrl+P")
    gm.activate()
    players = gm.window.workspace.players
    gm.fill({"Real dice": "Real dice: everyone"})
    gm.command("gob > brann")
    gm.enter("19", "2", "5")
    assert players.accessibleDescription() == "Brann: d6 shows 5"
    players.grab()
    gm.qtbot.waitUntil(lambda: players.view.wound[1] in players.accessibleDescription())
    gm.command("gob > brann")
    gm.enter("1")
    assert players.view.throw is None


def test_the_player_screen_takes_a_monitor_that_has_come_since(table, monkeypatch):
    class Monitor:
        def availableGeometry(self):
            return QRect(40, 50, 640, 480)

    gm = table(BRANN)
    space = gm.window.workspace
    space.show_players()
    space.show_players()
    monkeypatch.setattr("gui.shell.workspace.QApplication.screens", lambda: [gm.window.screen(), Monitor()])
    space.show_players()
    assert space.players.geometry() == Monitor().availableGeometry()


def test_encounters_are_in_natural_order_are_marked_once_won_and_leave_their_notes(table):
    gm = table(BRANN | ARMED)
    rooms = {
        key: checked({"name": f"{key}. Cellar", "notes": f"Loot of {key}", "groups": [{"creature": GOBLIN}]}, Encounter)
        for key in ("14", "5")
    }
    gm.window.workspace.context.campaign.encounters.change("Add", rooms)
    gm.press("Prep")
    gm.press("Start")
    gm.command("a9", "end")
    assert ("Loot of 5" in gm.words(), gm.window.workspace.context.prep.next_encounter()) == (True, rooms["14"])
    gm.press("Prep")
    listed = gm.find("Encounters", Listing)
    assert [listed.rows.row(row).texts[0] for row in range(2)] == ["✓ 5. Cellar", "14. Cellar"]


def test_a_motif_can_be_invoked_without_its_die(table):
    gm = table(ALDOUS | {"motifs": [{"name": "Old wound", "doubt": 1}]})
    gm.press("Perilous roll…")
    gm.press("Old wound ●")
    gm.press("No die for Old wound")
    gm.press("Roll")
    action = gm.window.workspace.context.campaign.last().step.action
    assert (action["pool"], action["motifs"]) == (3, ["Old wound"])


def test_the_command_bar_stays_in_sight_under_a_sheet_and_a_notice_covers_no_tab(gm):
    gm.keys("F2", "Ctrl+K")
    assert gm.window.focusWidget() is gm.find("Command")
    gm.press("Prep")
    gm.window.notify("something has gone wrong. " * 6)
    tabs = [one for one in gm.window.findChildren(QAbstractButton) if one.property("role") == "tab" and one.isVisible()]
    assert not any(gm.find("Notice").geometry().contains(place(gm, tab) + tab.rect().center()) for tab in tabs)


@pytest.mark.parametrize(("sheet", "field"), [(HARVEY, "Cover"), (OSRIC, "Save bonus")])
def test_cover_and_a_save_bonus_stay_with_their_creature_and_move_the_odds_until_the_fight_ends(table, sheet, field):
    gm, name = table(sheet | ARMED, *numbered(GOBLIN, 3)), sheet["name"]
    gm.press("Start fight")
    before = gm.risk(name)
    gm.fill({field: "5"})
    gm.select("Goblin 1")
    gm.select(name)
    gm.qtbot.waitUntil(lambda: gm.risk(name) != before)
    assert gm.find(field).text() == "5"
    gm.press("End fight")
    assert gm.find(field).text() == ""


def test_a_delve_character_is_offered_a_check_and_no_saving_throw(table):
    gm = table(ISOLDE)
    gm.keys("Ctrl+S")
    assert isinstance(gm.window.workspace.table.middle.form, CheckForm)
    gm.keys("Esc")
    assert not gm.all("Saving throw…")


@pytest.mark.parametrize(
    ("call", "then"),
    [
        ("Comes round", (4, False, 0, True)),
        ("Scarred", (4, False, 1, True)),
        ("Taken", (0, False, 0, False)),
        ("Dies", (0, True, 0, True)),
    ],
)
def test_out_of_action_has_the_keepers_calls(table, call, then):
    gm = table(HARVEY | {"die_now": 0})
    gm.press(call)
    harvey = gm.creature("Harvey")
    assert (harvey.die, harvey.dead, len(harvey.injuries), harvey.present) == then


def test_a_kill_moves_no_control_and_a_deletion_changes_no_letter(table):
    gm = table(BRANN | ARMED, *numbered(GOBLIN | {"morale": 7}, 4))
    gm.press("Start fight")
    gm.select("Brann")
    before = [place(gm, gm.find(name)) for name in ("Next turn", "Apply ↵")]
    for line in ("a99", "b99", "c99"):
        gm.command(line)
        gm.select("Brann")
        gm.risk("Brann")
        assert [place(gm, gm.find(name)) for name in ("Next turn", "Apply ↵")] == before
    gm.command("delete goblin 2")
    assert gm.state.lettered("e").name == "Goblin 4"


def test_on_a_small_screen_a_death_card_and_a_sheet_are_whole(sample):
    sample.window.resize(1093, 614)
    sample.command("add 8 ghoul", "brann -90")
    sample.qtbot.waitUntil(
        lambda: sample.find("Epitaph").visibleRegion().boundingRect() == sample.find("Epitaph").rect()
    )
    sample.keys("F2")
    sample.settle()
    for name in ("Level", "Loyalty", "Hit Die"):
        assert sample.find(name).visibleRegion().boundingRect() == sample.find(name).rect()
    sample.keys("Esc")
    assert sample.all("Doom clock")


def test_healing_typed_for_one_is_not_left_for_the_next(table):
    gm = table(BRANN | {"hp": 3}, OSRIC)
    gm.type("+4")
    gm.select("Osric")
    assert gm.all("Apply ↵")
