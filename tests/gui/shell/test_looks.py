import pytest
from PySide6.QtGui import QColor

from core.storage.preferences import TEXT_SIZES
from gui.widgets import theme
from gui.widgets.painted import Painted


@pytest.fixture(autouse=True)
def _usual_theme_afterwards(qapp):
    yield
    theme.apply(qapp)


def test_the_theme_text_size_and_columns_are_kept_for_next_time(sample, launch):
    gm = sample
    gm.select("Odile")
    dark, small = gm.window.grab().toImage().pixelColor(3, 3), gm.find("Amount").font().pixelSize()
    gm.keys("Ctrl+L", "Ctrl+=")
    assert gm.window.grab().toImage().pixelColor(3, 3).lightness() > 200 > 50 > dark.lightness()
    assert gm.find("Amount").font().pixelSize() > small
    gm.enter("2")
    assert gm.creature("Odile").hp == 9
    gm.window.workspace.table.moveSplitter(380, 1)
    columns = gm.window.workspace.table.sizes()
    gm.keys("Ctrl+K")
    gm.enter("use torches")
    gm.keys("Ctrl+Q")

    gm = launch()
    gm.press("Sample")
    assert (gm.window.preferences.theme, gm.window.preferences.text_size) == ("light", 110)
    assert gm.window.workspace.table.sizes() == pytest.approx(columns, abs=2)
    gm.keys("Ctrl+K", "Up")
    assert gm.find("Command").text() == "use torches"


def test_the_largest_text_still_fits_a_small_laptop(sample):
    sample.keys(*["Ctrl+="] * len(TEXT_SIZES))
    assert (sample.window.width(), sample.window.height()) == (1366, 768)


@pytest.mark.parametrize("name", ["dark", "light"])
def test_every_colour_of_text_stands_out_from_its_ground(qapp, name):
    def luminance(colour):
        parts = [c / 12.92 if c <= 0.03928 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(colour).getRgbF()[:3]]
        return 0.05 + sum(part * weight for part, weight in zip(parts, (0.2126, 0.7152, 0.0722), strict=True))

    theme.apply(qapp, name)
    for tone in ("plain", "muted", "gold", "good", "hurt", "grave", "doubt", "supply"):
        for ground in (theme.PANEL, theme.CARD):
            darker, lighter = sorted(map(luminance, (theme.colour_of(tone), ground)))
            assert lighter / darker >= 4.5, tone


def test_every_painted_widget_has_an_accessible_name(sample):
    painted = sample.window.findChildren(Painted)
    assert len({type(one) for one in painted}) >= 9
    assert [one for one in painted if not one.accessibleName()] == []


def test_beads_and_markers_move_without_holding_up_the_next_step(sample):
    gm = sample
    tray, clock = gm.find("Token tray", within=gm.find("Brann")), gm.find("Doom clock")
    for motion in (tray.motion, clock.hands.motion):
        motion.stop()
        motion.setDuration(600_000)
    gm.keys("Ctrl+K")
    gm.enter("tokens brann 1 trauma", "tokens brann 1 bleed")
    gm.press("Later")
    assert (gm.beads("Brann"), tray.motion.progress < 1) == ("PPPBBT", True)
    assert 5 <= clock.hands.hours()[gm.creature("Sir Aldous").id] < gm.creature("Sir Aldous").doom == 6
