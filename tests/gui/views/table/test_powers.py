from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from core.base.validation import canonical
from core.prep.bestiary import shipped
from core.rules.spellbook import built_in_powers
from core.rules.weapons import routines, swung_together
from gui.views.forms.power_editor import PowerEditor
from tests.gui.gm import LEFT
from tests.playing import BOW, GOBLIN, SWORD, library, numbered

TAM = {"name": "Tam", "hp": 4, "class": "Magic-user", "level": 3}
WIGHT = GOBLIN | {"name": "Wight", "hp": 9, "harmed_only_by": ["silver"], "special": ["Stench"], "notes": "<b>It hums."}


def drag(gm, name, onto):
    box = gm.find(name)
    QTest.mousePress(box, LEFT, pos=QPoint(4, 8))
    QTest.mouseMove(box, QPoint(40, 30))
    target = gm.find(onto)
    QTest.mouseRelease(box, LEFT, pos=box.mapFromGlobal(target.mapToGlobal(QPoint(6, target.height() // 2))))
    gm.settle()


def test_spells_are_prepared_in_clicks_cast_from_a_chip_and_renewed_by_a_rest(table):
    gm = table(TAM, *numbered(GOBLIN, 2))
    gm.keys("F3")
    for chip in ("+ Sleep", "+ Sleep", "+ Web"):
        gm.press(chip)
    assert "Spells of level 1: 2 of 2 prepared" in gm.words()
    gm.press("Save")
    gm.press("Sleep ●●")
    assert "Sleep on Goblin 1 and Goblin 2" in gm.find("What it would do").text()
    gm.press("Cast")
    assert (gm.all("Goblin 1"), len(gm.all("Asleep: Goblin 1 and Goblin 2"))) == ([], 1)
    gm.keys("Ctrl+Z")
    assert gm.all("Goblin 1")
    gm.keys("Ctrl+Shift+Z")
    assert gm.all("Sleep ●○")
    gm.press("Rest")
    assert gm.all("Sleep ●●")


def test_a_cast_with_real_dice_says_who_rolls_and_is_one_step(table):
    gm = table(TAM | {"powers": [library("Fire ball", uses=1)]}, GOBLIN | {"hp": 20})
    gm.fill({"Real dice": "Real dice: everyone"})
    gm.command("cast tam fire gob")
    assert (gm.find("Who rolls").text(), gm.wanted()) == ("Tam rolls", ["Damage: 3d6"])
    gm.enter("12")
    assert gm.find("Who rolls").text() == "Goblin rolls"
    gm.enter("14+2")
    assert (gm.creature("Goblin").hp, gm.window.workspace.context.campaign.store.count()) == (14, 1)


def test_sleepers_are_selected_from_their_chip_and_woken_or_slain(table):
    gm = table(TAM, *numbered(GOBLIN, 3))
    gm.command("cond gob* asleep! 2 turns", "wake gob1")
    gm.press("Asleep: Goblin 2 and Goblin 3")
    gm.press("Slay")
    assert [one.status for one in gm.state.on_side("foes")] == ["up", "dead", "dead"]


def test_a_card_is_dragged_to_the_back_rank_and_another_joins_it(table):
    gm = table(*({"name": name, "hp": 5} for name in ("Ash", "Birch", "Cedar")))
    assert "Back rank" not in gm.words()
    drag(gm, "Ash", "Change of rank")
    drag(gm, "Birch", "Ash")
    assert {one.name: one.rank for one in gm.state.creatures} == {"Ash": "back", "Birch": "back", "Cedar": "front"}
    assert "Back rank" in gm.words()


def test_two_weapons_on_a_new_sheet_are_alternatives_unless_they_are_joined(fresh):
    fresh.press("Add a character")
    fresh.fill({"Name": "Hild", "Class": "Squire", "Maximum HP": "6", "Hit Die": "d6", "Attack": "mace", "STR": "16"})
    for name, ticks in (("sling", ["Missile"]), ("fist", []), ("boot", ["With above"])):
        fresh.press("Add an attack")
        fresh.fill({"Attack": name})
        for tick in ticks:
            fresh.press(tick)
    assert "Add ability modifiers: +2 to melee" in fresh.words()
    fresh.press("Add ability modifiers")
    fresh.press("Save")
    hild = fresh.creature("Hild")
    assert [[one.name for one in routine] for routine in routines(hild.attacks)] == [
        ["mace"],
        ["sling"],
        ["fist", "boot"],
    ]
    assert (hild.adds_abilities, swung_together(hild)) == (True, [])


def test_an_older_sheet_with_two_weapons_is_pointed_out_and_mended_by_a_click(table):
    gm = table({"name": "Hild", "hp": 5, "attacks": [SWORD, BOW | {"missile": False}]})
    gm.press("Swings sword and bow at once?")
    assert len(routines(gm.creature("Hild").attacks)) == 2


def test_typed_damage_that_does_nothing_says_why_and_can_be_dealt_anyway(table):
    gm = table(TAM, WIGHT)
    assert not gm.all("Made of")
    gm.select("Wight")
    gm.enter("3")
    assert "Wight is harmed only by silver, so this does nothing." in gm.words()
    gm.press("Deal it anyway")
    gm.fill({"Made of": "silver"})
    gm.enter("2")
    assert gm.creature("Wight").hp == 4
    assert "For you to run: Stench.<br>&lt;b&gt;It hums." in gm.find("Wight").toolTip()


def test_a_power_is_written_in_prep_and_given_at_the_table(table):
    gm = table(TAM, GOBLIN | {"hp": 20})
    gm.press("Prep")
    gm.press("Powers")
    gm.press("New power")
    gm.fill({"Power": "Wasp wand", "Kind": "Item", "Uses": "3", "Damage": "4", "Condition": "stung -1 attack 2 turns"})
    gm.press("Save")
    gm.command("give tam wasp", "cast tam wasp gob")
    assert (gm.creature("Goblin").hp, gm.creature("Goblin").condition_bonus("attack")) == (16, -1)
    assert gm.all("Wasp wand ●●")


def test_the_editor_gives_back_every_shipped_power_unchanged(qtbot):
    editor = PowerEditor()
    qtbot.addWidget(editor)
    for power in (*built_in_powers().values(), *(one for monster in shipped().values() for one in monster.powers)):
        editor.put(canonical(power))
        assert editor.power() == power


def test_a_trap_is_sprung_from_the_menu(table):
    gm = table(TAM | {"hp": 30})
    gm.menu("Play", "Spring a trap…")
    gm.fill({"Trap, or any power": "Pit"})
    gm.press("Spring it")
    assert 24 <= gm.creature("Tam").hp <= 29
