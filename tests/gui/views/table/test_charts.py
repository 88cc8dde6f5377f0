import pytest
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtTest import QTest


def hover(gm, name, x):
    chart = gm.find(name)
    gm.qtbot.waitUntil(lambda: chart.plot is not None and chart.plot.isVisible())

    def reads():
        point = chart.plot.mapFromScene(chart.plot.getViewBox().mapViewToScene(QPointF(x, 0.05)))
        QTest.mouseMove(chart.plot.viewport(), point - QPoint(0, 3))
        QTest.mouseMove(chart.plot.viewport(), point)
        return f"= {x}:" in chart.readout.text() and chart.axis_note.isHidden()

    gm.qtbot.waitUntil(reads)
    return chart.readout.text()


def test_the_survival_chart_follows_the_selection_and_an_edited_threat(gm):
    gm.select("Wren")
    in_the_fight = gm.risk("Wren")
    assert gm.find("Survival chart").figure.series[0].label == f"Wren: {in_the_fight}"
    gm.press("Threat…")
    gm.fill({"Threat": "An attack", "Damage": "9", "Hits, in %": "50", "Rounds charted": "4"})
    gm.press("Save")
    gm.wait_for("rounds · exact")
    assert gm.dying() == pytest.approx([0, 1 / 2, 3 / 4, 7 / 8, 15 / 16])
    assert hover(gm, "Survival chart", 2) == "Rounds = 2: Wren 75%, down or worse 75%"
    assert gm.risk("Wren") == in_the_fight
    gm.keys("Ctrl+Z")
    gm.wait_for("This fight")


def test_a_simulation_is_labelled_as_one(gm):
    gm.press("Threat…")
    gm.fill({"Threat": "An attack", "Damage": "100d100"})
    gm.press("Save")
    gm.wait_for("rounds · simulated, ±")


def test_an_old_answer_does_not_stay_up_while_the_worker_is_stuck(gm, monkeypatch):
    gm.select("Wren")
    before = gm.dying()
    with monkeypatch.context() as stuck:
        stuck.setattr(gm.window.odds.process, "write", len)
        gm.enter("5")
        gm.qtbot.waitUntil(lambda: gm.find("Survival chart").figure is None)
        assert (gm.find("Wren").risk.text(), gm.find("Chance of defeat").text()) == ("…", "⚠ Defeat …")
    gm.window.odds.process.kill()
    # The worker is started again, and answers the new question.
    assert gm.dying()[-1] > before[-1]


def test_a_supply_is_added_rolled_to_nothing_and_restocked(fresh):
    gm = fresh
    gm.make_character("Ysolde")
    gm.press("Add a supply")
    gm.fill({"Name": "Arrows", "Die": "d6", "Belongs to": "Ysolde", "Rule": "jump-2"})
    gm.press("Save")
    gm.wait_for("mean 4 ·")
    assert hover(gm, "Usage chart", 1) == "Uses = 1: exactly 17%"
    gm.fill({"Real dice": "Real dice: the party"})
    gm.press("Roll Arrows")
    gm.enter("2")
    assert "Arrows, d4" in gm.words(gm.find("Usage chart"))
    gm.press("Roll Arrows")
    gm.enter("1")
    assert "None left." in gm.words(gm.find("Usage chart"))
    gm.press("Edit the supply")
    gm.press("Restock")
    assert gm.state.supply("Arrows").die == 6
