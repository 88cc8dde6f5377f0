"""The left of the Table view: the roster and the supplies."""

from typing import cast

from PySide6.QtWidgets import QWidget

from core.analysis.questions import SurvivalQuestion
from core.campaign.assumption import SOON
from core.rules.creature import Creature
from gui.session.context import ViewContext
from gui.session.odds_client import OddsRequest
from gui.views.forms.sheet import SheetForm
from gui.views.table.card import RosterBox, box_for
from gui.views.table.lineup import Lineup
from gui.views.table.supplies import Supplies
from gui.widgets.layout import Box, column, row
from gui.widgets.text import Button, Elided, Label


class PartyPanel(Box):
    def __init__(self, context: ViewContext, parent: QWidget) -> None:
        super().__init__(role="panel")
        self.setParent(parent)
        self._context = context
        self._asked: list[tuple[RosterBox, OddsRequest]] = []
        self._cards = Lineup(
            context,
            "party",
            lambda one: box_for(one, context.state),
            "Nobody yet. Press Add to make the first character.",
            gap=4,
        )
        add = Button("Add", lambda: SheetForm(context).open(), "small", "Make a character")
        add.setAccessibleName("Add a character")
        self._fold = Button("", self._fold_all, "small", "Fold or unfold every card")
        self._legend = Elided(f"dead in {SOON} rounds", "small")
        self._legend.setToolTip(
            "Under the threat stated beneath the chart. A ~ marks a simulated figure, and “out” is Out of Action."
        )
        head = row(Label("Party", "heading"), add, self._fold, None, self._legend, margin=(4, 0))
        self.setLayout(column(head, (self._cards, 1), Supplies(context), margin=8))
        context.changed.connect(self._refresh)
        context.odds.answered.connect(self._show_risks)

    def _refresh(self) -> None:
        context = self._context
        self._cards.refresh()
        self._fold.say("Unfold" if self._characters() <= context.selection.folded else "Fold")
        self._fold.setVisible(bool(self._characters()))
        cards = cast(list[RosterBox], list(self._cards.boxes.values()))
        self._legend.setVisible(bool(cards))
        some_out = any(card.creature.WORST_END != Creature.WORST_END for card in cards)
        self._legend.setText(f"dead or out in {SOON}" if some_out else f"dead in {SOON} rounds")
        questions = [SurvivalQuestion.about(card.creature, context.state) for card in cards]
        self._asked = list(zip(cards, context.odds.ask("roster", questions), strict=True))
        self._show_risks()

    def _show_risks(self) -> None:
        for card, asked in self._asked:
            card.show_risk(asked)

    def _characters(self) -> set[str]:
        return {one.id for one in self._context.state.on_side("party") if not one.employer}

    def _fold_all(self) -> None:
        self._context.selection.fold(self._characters(), not self._characters() <= self._context.selection.folded)
