import pytest

from tests.playing import ISOLDE, perform


def price(gm, name):
    gm.risk("Brann")
    return gm.find(f"Price of {name}").text()


def test_a_blow_is_priced_as_it_is_typed_and_nothing_stale_is_left(gm):
    gm.select("Wren")
    gm.type("1d12")
    gm.wait_for("If it lands: scratch 67% · death 33%")
    gm.type("+3")
    assert "33%" not in gm.find("If it lands").accessibleDescription()
    gm.wait_for("If it lands: scratch 42% · death 58%")
    assert gm.creature("Wren").hp == 9


def test_each_choice_of_the_wounded_has_its_price_and_taking_it_brings_that_figure(gm):
    now, stay_down = gm.risk("Brann"), price(gm, "Stay Down")
    assert "fighting on" in stay_down
    gm.type("+9")
    healed = price(gm, "what is typed").removeprefix("In this fight: ")
    assert healed.startswith(f"{now} → ")
    assert price(gm, "First Aid").startswith("dies ")
    gm.keys("Return")
    assert float(gm.risk("Brann")[5:-1]) == pytest.approx(float(healed.split()[3][:-1]), abs=1)
    gm.keys("Ctrl+Z")
    gm.press("First Aid")
    gm.fill({"Skill, in 6": "5"})
    gm.wait_for("In this fight: dies ")
    gm.keys("Esc")
    gm.press("Stay Down")
    assert stay_down.startswith(f"{gm.risk('Brann')} (")


def test_the_command_bar_prices_its_line(gm):
    gm.keys("Ctrl+K")
    gm.type("wren -1d12")
    gm.wait_for("Scratch 67% · death 33%; in this fight: dies")
    gm.fill({"Command": "ghoul2 > wren"})
    gm.wait_for("Unhurt ")
    gm.fill({"Command": "ghoul* -40"})
    gm.wait_for("die on average")


def test_a_blast_is_priced_for_each_target(gm):
    gm.select("Wren")
    gm.keys("Ctrl+Shift+Down")
    gm.type("30")
    gm.wait_for("2.0 of 2 die on average (exact) · Wren: death 100%")


def test_both_answers_to_a_heroic_save_are_priced(gm):
    perform(gm.window.workspace.context.campaign, "add_creature", creature=ISOLDE | {"heroics": 2})
    gm.keys("Ctrl+K")
    gm.enter("isolde -8")
    gm.wait_for("Unhurt 100%; in this fight: dies")
    gm.wait_for("Dying 100%; in this fight: dies")


def test_a_motif_shows_what_invoking_it_buys_and_costs(gm):
    gm.select("Sir Aldous")
    gm.press("Perilous roll…")
    gm.wait_for("success 42% → 52% · Doom +0.17 hours")
    gm.wait_for("success 42% → 52% · no more Doom")


def test_the_party_and_the_supplies_can_be_compared(gm):
    gm.press("Compare the party")
    chart = gm.find("Survival chart")
    gm.dying()
    assert [series.name for series in chart.figure.series] == ["Brann", "Odile", "Sir Aldous", "Wren"]
    gm.press(chart.figure.series[0].label)
    assert [curve.isVisible() for curve in chart.plot.curves] == [False, True, True, True]
    gm.fill({"Uses wanted": "1"})
    assert "uses: 100%" in gm.words()
    gm.press("Compare the supplies")
    assert "most likely: Torches" in gm.words()
