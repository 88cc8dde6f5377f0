import csv

import pytest
from PySide6.QtGui import QImage

from gui.widgets.charts.chart import Chart
from tests.gui.gm import PATIENCE


def drawn(gm):
    charts = [chart for chart in gm.window.findChildren(Chart) if chart.isVisible()]
    gm.qtbot.waitUntil(lambda: all(chart.figure and chart.plot for chart in charts), timeout=PATIENCE)
    return charts


@pytest.mark.parametrize("page", ["Harm systems", "Token add-ons", "Saves and injuries", "Doom formulas", "Usage dice"])
def test_every_chart_has_labelled_axes_and_a_legend(fresh, page):
    fresh.press("Rules lab")
    fresh.press(page)
    charts = drawn(fresh)
    assert charts
    for chart in charts:
        assert all(chart.plot.getAxis(side).labelText for side in ("left", "bottom"))
        assert all(fresh.all(series.label, within=chart.legend) for series in chart.figure.series)


def test_a_study_follows_its_controls_and_is_saved_as_numbers_and_as_a_picture(gm, tmp_path):
    gm.press("Rules lab")
    gm.press("Harm systems")
    gm.fill({"Take the numbers from": "Wren", "Damage": "9", "To hit": "2", "Rounds": "x"})
    assert "Rounds: " in gm.words()
    assert gm.find("Still alive").figure is None
    gm.fill({"Rounds": "2"})
    chart = drawn(gm)[0]
    for kind, name in (("Numbers (CSV)…", "odds.csv"), ("Picture (PNG)…", "odds.png")):
        gm.press("Save the chart", within=chart)
        gm.pick(kind)
        gm.name_file(tmp_path / name)
    with (tmp_path / "odds.csv").open(encoding="utf-8-sig") as file:
        assert [line["Classic hit points"] for line in csv.DictReader(file)] == ["1", "0.5", "0.25"]
    assert QImage(str(tmp_path / "odds.png")).width() == 1000


def test_a_usage_rule_is_designed_saved_and_used_in_play(gm):
    gm.press("Rules lab")
    gm.press("Usage dice")
    gm.press("d8 face 1")
    gm.press("d8 face 2")
    assert "can never end" in gm.words()
    gm.press("empties")
    gm.press("d8 face 8")
    assert "mean 8 ·" in gm.words()
    gm.press("combo")
    assert [series.name for series in drawn(gm)[0].figure.series] == ["Your design", "combo"]
    gm.fill({"Name of the rule": "Combo"})
    gm.keys("Return")
    assert "is a preset" in gm.words()
    gm.fill({"Name of the rule": "Patience"})
    gm.press("Save as a rule of the campaign")

    gm.press("Table")
    gm.press("Add a supply")
    gm.fill({"Name": "The king", "Rule": "Patience", "Real dice": "Real dice: the party"})
    gm.press("Save")
    gm.press("Roll The king")
    gm.enter("8")
    assert gm.state.supply("The king").die == 0
    gm.press("Rules lab")
    gm.press("Drop")
    assert "still used by The king" in gm.words()
