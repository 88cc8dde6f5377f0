"""Play with no mouse."""

from core.campaign.commands.verbs import VERBS
from core.dice.sources import RandomDice
from gui.shell.menus import COMMANDS


def command(gm, *lines):
    for line in lines:
        gm.keys("Ctrl+K")
        gm.enter(line)


def preview(gm):
    return gm.find("Preview").text()


def meet_goblins(gm):
    """End the sample's fight, and bring on three goblins by way of the form and the bar."""
    command(gm, "end", "brann +20", "foes")
    for text in ("Goblin", "1", "5", "12", "0", "spear", "1d6", *[""] * 10, "7"):
        gm.type(text)
        gm.keys("Tab")
    gm.keys("Ctrl+Return")
    command(gm, "add 2 gob")
    assert [(one.name, one.morale) for one in gm.state.on_side("foes")] == [
        ("Goblin", 7),
        ("Goblin 2", 7),
        ("Goblin 3", 7),
    ]


def test_a_mixed_fight_with_typed_dice(sample):
    gm = sample
    meet_goblins(gm)
    command(gm, "dice", "dice")
    assert gm.find("Real dice").currentText() == "Real dice: everyone"
    gm.keys("Ctrl+Return")
    gm.enter("2", "5")
    assert "Goblin's turn" in gm.words()

    command(gm, "gob* > brann, odile, tam")
    gm.enter("16", "4", "3", "12", "6")
    assert "Spend 1 of 3 Heroics" in gm.words()
    gm.keys("Shift+Tab", "Return")
    assert [gm.creature(name).hp for name in ("Brann", "Odile", "Tam")] == [6, 11, 8]
    assert gm.creature("Tam").heroics_left == 2
    command(
        gm,
        "wren -3",
    )
    gm.enter("1")
    command(gm, "aldous -1")
    gm.enter("22", "6")
    assert (gm.creature("Wren").die, gm.creature("Sir Aldous").doom) == (4, 6)
    gm.keys("Ctrl+Shift+Return")

    command(gm, "brann > gob2")
    gm.enter("12", "4")
    assert "The foes must check morale." in gm.words()
    gm.keys("Ctrl+M")
    gm.enter("7")
    command(gm, "gob* -2d4 fire half gob3")
    gm.enter("6")
    assert [one.hp for one in gm.state.on_side("foes")] == [0, 0, 2]
    gm.keys("Ctrl+M")
    gm.enter("8")
    gm.keys("Ctrl+M")
    assert gm.creature("Goblin 3").fled

    command(gm, "brann")
    gm.enter("12", "3")
    command(gm, "end")
    assert "Brann is still bleeding" in gm.words()
    command(gm, "round")
    gm.enter("8", "3")
    command(gm, "aid brann 5")
    gm.enter("3")
    assert (gm.beads("Brann"), gm.state.fight, gm.state.on_side("foes"), gm.all("Play a round")) == ("", None, [], [])


def test_a_mixed_fight_with_the_apps_dice(sample):
    gm = sample
    gm.window.workspace.context.runner.app_dice = RandomDice(4)
    meet_goblins(gm)
    gm.keys("Ctrl+Return")
    for _ in range(40):
        foes = [one for one in gm.state.on_side("foes") if not one.dead]
        if not foes:
            break
        if gm.state.fight.morale_due or gm.state.fight.wavering:
            gm.keys("Ctrl+M")
            continue
        command(gm, "gob* > party" if gm.window.workspace.context.state.active.side == "foes" else "party > gob*")
        while gm.all("Question"):
            gm.keys("Return")
        gm.keys("Ctrl+Shift+Return")
    assert not foes
    command(gm, "use torch", "2d6 + 1", "note they ran", "end")
    told = " ".join(line.step.text for line in gm.window.workspace.context.campaign.store.latest(200))
    assert all(words in told for words in ("Brann attacks Goblin", "Torches: rolled", "2d6+1 comes to", "they ran"))
    assert (gm.state.fight, gm.wanted()) == (None, [])


def test_the_bar_previews_completes_asks_and_remembers(sample):
    gm = sample
    gm.keys("Ctrl+K")
    gm.type("ÓD")
    gm.keys("Tab")
    gm.type("-1d6 fi")
    assert (gm.find("Command").text(), preview(gm)) == ("odile -1d6 fi", "↵ Odile takes 1d6 fire damage")
    gm.keys("Esc")
    gm.enter("gh -2")
    assert gm.find("Command").text() == "ghoul1 -2"
    gm.keys("Esc")
    gm.type("gh -2")
    assert preview(gm).startswith("Which “gh”? Ghoul 1 or Ghoul 2.")
    gm.keys("Down", "Return", "Return")
    assert (gm.creature("Ghoul 1").hp, gm.creature("Ghoul 2").hp) == (9, 2)
    gm.keys("Up", "Return")
    assert gm.creature("Ghoul 2").dead


def test_the_bar_says_beforehand_what_the_rules_would_refuse(sample):
    before = sample.state
    command(sample, "stay odile")
    assert preview(sample) == "That is a Death Tokens rule, and Odile uses Save or Die!."
    assert sample.state == before


def test_a_number_typed_anywhere_is_damage_for_the_selected(sample):
    sample.keys("Ctrl+Down", "Tab", "Tab")
    sample.enter("3")
    assert sample.creature("Odile").hp == 8


def test_several_are_selected_and_hit_at_once_some_for_half(sample):
    gm = sample
    command(gm, "ghoul1")
    gm.keys("Ctrl+Shift+Down", "Ctrl+Shift+Down", "Ctrl+Shift+Down")
    gm.press("Half for The Sexton")
    gm.fill({"Amount": "5"})
    gm.keys("Return")
    assert [one.hp for one in gm.state.on_side("foes")] == [4, 0, 0, 19, 7]
    gm.keys("Esc")
    assert gm.all("Half for The Sexton") == []


def test_the_list_of_commands_is_searched_and_runs_what_is_found(sample):
    gm = sample
    gm.keys("Ctrl+/")
    sheet = gm.find("Commands found")
    assert sheet.topLevelItemCount() == sum(bool(one.keys) for one in COMMANDS)
    gm.keys("F1")
    gm.enter("first aid")
    assert gm.find("Command").text() == "aid "
    gm.keys("Esc", "F1")
    gm.enter("end fight")
    assert gm.state.fight is None


def test_no_key_or_word_is_declared_twice():
    keys = [key for one in COMMANDS for key in one.keys]
    words = [*VERBS, *(one.word for one in COMMANDS if one.word)]
    assert (len(keys), len(words)) == (len(set(keys)), len(set(words)))


def test_a_bare_number_in_the_bar_and_ctrl_enter_on_a_typed_line_do_what_is_meant(sample):
    command(sample, "ghoul1", "use rations")
    sample.enter("5")
    sample.type("ghoul2 -1")
    sample.keys("Ctrl+Return")
    assert [one.hp for one in sample.state.on_side("foes")[:2]] == [4, 3]
    assert "Ghoul 2's turn" in sample.words()


def test_in_a_run_of_real_dice_one_is_taken_back_and_the_rest_are_rolled(sample):
    gm = sample
    command(gm, "dice", "dice", "ghoul1 > odile")
    gm.enter("20")
    assert gm.wanted() == ["Damage: 1d3"]
    gm.keys("Ctrl+Z")
    assert gm.wanted() == ["Ghoul 1 attacks Odile: d20, +1 against AC 15"]
    gm.enter("1")
    gm.keys("Ctrl+Return")
    assert (gm.wanted(), "A natural 1: a miss." in gm.words()) == ([], True)
