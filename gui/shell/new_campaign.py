"""Starting a campaign: its name, and which game it is."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from core.combat.tabletop import Title
from core.storage.recent import campaigns_folder
from core.systems.registry import HARM_SYSTEMS, OWN_RULE, PortableRule, rule_presets
from gui.systems.registry import SYSTEM_VIEWS
from gui.widgets import theme
from gui.widgets.fields import CheckBox, Dropdown, TextField
from gui.widgets.layout import Box, column, row
from gui.widgets.painted import Painted
from gui.widgets.text import Button, Label

MIX = "A mix"
_OWN_PITCH = "Another game's rule, which you can then rewrite in the Rules lab."
_MIX_PITCH = "Each character may use any of these, or plain hit points. Every control is on offer."


class Emblem(Painted):
    def __init__(self, game: str) -> None:
        super().__init__()
        self._game = game
        self.setFixedHeight(88)

    def paint(self, painter: QPainter) -> None:
        if self._game:
            SYSTEM_VIEWS[self._game].paint_emblem(painter, QRectF(self.rect()))
            return
        painter.scale(0.5, 0.5)
        for place, view in enumerate(list(SYSTEM_VIEWS.values())[:4]):
            view.paint_emblem(
                painter, QRectF(self.rect()).translated(place % 2 * self.width(), place // 2 * self.height())
            )


class NewCampaignDialog(QDialog):
    def __init__(self, parent: QWidget, begin: Callable[[str, str, PortableRule | None, bool], object]) -> None:
        """`begin` is given the title, the game, any house rule, and whether the GM is to choose where the file goes."""
        super().__init__(parent)
        self._begin = begin
        self.setWindowTitle("Start a campaign")
        self._title = TextField("Campaign title", Title, example="My campaign")
        self._title.setMaxLength(200)
        self._elsewhere = CheckBox("Let me choose where", f"Otherwise it is kept in {campaigns_folder()}")
        games = {name: (system.CREATURE.TITLE, system.PITCH) for name, system in HARM_SYSTEMS.items() if system.PITCH}
        grid = QGridLayout()
        self._preset = Dropdown("Rule to start with", {one.name: one.title for one in rule_presets().values()})
        self._preset.put("death_saves")
        games |= {OWN_RULE: ("A house rule", _OWN_PITCH), "": (MIX, _MIX_PITCH)}
        for place, (game, (title, pitch)) in enumerate(games.items()):
            button = Button(title, partial(self._choose, game), "main")
            button.setAutoDefault(False)  # Enter in the title must not pick a game
            choice = [self._preset] * (game == OWN_RULE)
            tile = Box(column(Emblem(game), (Label(pitch, "small", wrap=True), 1), *choice, button, margin=10), "card")
            tile.setFixedWidth(max(232, theme.px(232)))
            grid.addWidget(tile, *divmod(place, 4))
        cancel = Button("Cancel", self.reject)
        cancel.setAutoDefault(False)
        later = Label("It decides what the window offers. You can change it later, in the Rules lab.", "small")
        named = row(Label("Title"), (self._title, 1), self._elsewhere, gap=10)
        self.setLayout(
            column(named, Label("Which game is it?", "heading"), grid, row(later, None, cancel), gap=10, margin=16)
        )
        self.finished.connect(self.deleteLater)

    def _choose(self, game: str) -> None:
        self.accept()
        own = rule_presets()[self._preset.get()] if game == OWN_RULE else None
        self._begin(self._title.text().strip() or "My campaign", game, own, self._elsewhere.get())
