"""The left of the Table view: the roster and the supplies."""

from typing import cast

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from gui.session.context import ViewContext
from gui.views.forms.sheet import SheetForm
from gui.views.table.card import RosterBox, box_for, tight_systems
from gui.views.table.lineup import Lineup
from gui.views.table.supplies import Supplies
from gui.widgets import theme
from gui.widgets.layout import Box, column, row
from gui.widgets.text import Button, Elided, Label


class PartyPanel(Box):
    def __init__(self, context: ViewContext, parent: QWidget) -> None:
        super().__init__(role="panel")
        self.setParent(parent)
        self._context = context
        self._tight: set[str] = set()
        self._ready = context.menu.button("ready", "Use a ready party", "main")
        self._supplies = Supplies(context)
        self._cards = Lineup(
            context,
            "party",
            lambda one: box_for(one, context, one.harm in self._tight),
            "Nobody yet. Press Add, or type a line such as “new Brann fighter” or “roll” in the command bar.",
            gap=3,
        )
        add = Button("Add", lambda: SheetForm(context).open(), "small", "Make a character")
        add.setAccessibleName("Add a character")
        self._fold = Button("", self._fold_all, "small", "Fold or unfold every card")
        self._legend = Elided(role="small")
        self._legend.setToolTip("The chance of dying in this fight, or of wounds after it. “Out” is Out of Action.")
        head = row(Label("Party", "heading"), add, self._fold, None, self._legend, margin=(4, 0))
        self.setLayout(column(head, self._ready, (self._cards, 1), self._cards.pager, self._supplies, margin=8))
        context.changed.connect(self._refresh)
        context.fight_odds.changed.connect(self._show_risks)

    def _refresh(self) -> None:
        context = self._context
        self._tight = self._crowded()
        self._ready.setVisible(not context.state.on_side("party"))
        self._cards.refresh()
        self._fold.say("Unfold" if self._characters() <= context.selection.folded else "Fold")
        self._fold.setVisible(bool(self._characters()))
        self._show_legend()

    def _crowded(self) -> set[str]:
        # By the window's height, which is known before the first layout, so that the cards are made only once.
        room = self.window().height() - 55 - theme.px(76) - self._supplies.shelf_height()
        return tight_systems(self._context.state.on_side("party"), room)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._tight != self._crowded():
            self._refresh()

    def _show_risks(self) -> None:
        for card in self._cards.boxes.values():
            cast(RosterBox, card).show_risk()
        self._show_legend()

    def _show_legend(self) -> None:
        setup = (self._context.fight_odds.forecast or (None,))[0]
        self._legend.setText("" if not setup else "in this fight or after" if setup.contested else "of present wounds")

    def _characters(self) -> set[str]:
        return {one.id for one in self._context.state.on_side("party") if not one.employer}

    def _fold_all(self) -> None:
        self._context.selection.fold(self._characters(), not self._characters() <= self._context.selection.folded)
