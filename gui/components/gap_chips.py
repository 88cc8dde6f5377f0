"""Warnings of what a forecast leaves out, each a click away from its mending."""

from collections.abc import Callable, Sequence
from functools import partial

from core.analysis.forecast.gaps import Gap
from gui.widgets import theme
from gui.widgets.flow import FlowBox
from gui.widgets.text import Chip


class GapChips(FlowBox):
    def __init__(self, mend: Callable[[Gap], object], most: int, widest: int) -> None:
        super().__init__(gap=4)
        self._mend, self._most, self._widest = mend, most, widest
        self._gaps: list[Gap] = []
        self._said: list[str] = []
        self.setAccessibleName("Not in the odds")
        self.hide()

    def show_gaps(self, gaps: Sequence[Gap]) -> None:
        self._gaps = [gap for gap in gaps if gap.matters]
        if (said := [gap.text for gap in self._gaps]) == self._said:
            return
        self._said, chips = said, []
        for place, text in enumerate(said[: self._most]):
            chips.append(
                Chip("", "hurt", partial(self._clicked, place), f"The odds leave this out: {text}. Click to mend it.")
            )
            chips[-1].say(f"⚠ {text}", theme.px(self._widest))
        if rest := said[self._most :]:
            chips.append(Chip(f"{len(rest)} more", "hurt", partial(self._clicked, self._most), "\n".join(rest[:20])))
        self.set_items(chips)
        self.setVisible(bool(chips))

    def _clicked(self, place: int) -> None:
        self._mend(self._gaps[place])
