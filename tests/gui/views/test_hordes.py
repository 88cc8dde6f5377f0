from core.campaign.actions.fight import EndFight, StartFight
from tests.playing import BRANN, GOBLIN, numbered


def rows(gm):
    return [number for number in range(1, 61) if gm.all(f"Goblin {number}")]


def test_a_horde_is_listed_by_the_page_which_follows_the_selection(table):
    gm = table(BRANN, *numbered(GOBLIN, 60))
    gm.press("The next page")
    assert (rows(gm), "11 to 20 of 60" in gm.words()) == ([*range(11, 21)], True)
    gm.command("goblin 57")
    assert rows(gm) == [*range(51, 61)]


def test_a_long_working_is_shown_a_part_at_a_time(table):
    gm = table(BRANN, *numbered(GOBLIN, 60))
    gm.command("gob* -1")
    assert "Goblin 40" not in gm.words(gm.find("Last result"))
    gm.press(next(text for count in range(60) if gm.all(text := f"{count} more lines…")))
    assert "Goblin 40" in gm.words(gm.find("Last result"))


def test_a_long_paste_is_read_in_the_background_and_as_a_short_one_is(sample):
    sample.press("Prep")
    sample.press("Import")
    names = [f"Łurker {first}{second}" for first in "bcdfghjklmnpqrstvw" for second in "bcdfghjklmnpqrstvw"]
    sample.find("Stat blocks").setPlainText(
        "\n\n".join(f"{name}: AC 6, HD 2, Att 1 bite (1d6), ML 8" for name in names)
    )
    sample.qtbot.waitUntil(lambda: bool(sample.all("Work under way")))
    assert not sample.find("Add to the bestiary").isEnabled()
    listed = sample.find("Monsters found")
    sample.qtbot.waitUntil(lambda: len(listed.keys) == len(names), timeout=60_000)
    assert listed.rows.row(len(names) - 1).texts[:3] == ("Łurker ww", "2", "13")


def test_a_vast_party_has_its_pages_within_the_window(table):
    gm = table(*numbered(BRANN, 30))
    assert "1 to 10 of 30" in gm.words()


def test_the_cards_on_a_later_page_have_their_odds(table):
    gm = table(*numbered(BRANN, 30), GOBLIN)
    assert gm.risk("Brann 1").endswith("%")
    gm.press("The next page")
    assert gm.risk("Brann 11").endswith("%")


def test_a_horde_that_comes_back_at_once_fills_its_page(table):
    gm = table(BRANN, *numbered(GOBLIN, 60))
    runner = gm.window.workspace.context.runner
    runner.perform(StartFight())
    runner.perform(EndFight())
    assert rows(gm) == []
    gm.command("undo")
    gm.qtbot.waitUntil(lambda: rows(gm) == [*range(1, 11)])
