"""The left of the Table view: the roster and the supplies."""

from typing import cast

from PySide6.QtWidgets import QWidget

from core.assumption import SOON
from core.creature import Creature
from core.odds.questions import SurvivalQuestion
from gui.desk import Desk
from gui.forms.sheet import Sheet
from gui.oracle import Asked
from gui.table.card import RosterEntry, entry_for
from gui.table.lineup import Lineup
from gui.table.supplies import Supplies
from gui.widgets.layout import Box, column, row
from gui.widgets.text import Button, Elided, Label


class PartyPanel(Box):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(role="panel")
        self.setParent(parent)
        self._desk = desk
        self._asked: list[tuple[RosterEntry, Asked]] = []
        self._cards = Lineup(
            desk,
            "party",
            lambda one: entry_for(one, desk.state),
            "Nobody yet. Press Add to make the first character.",
            gap=4,
        )
        add = Button("Add", lambda: Sheet(desk).open(), "small", "Make a character")
        add.setAccessibleName("Add a character")
        self._fold = Button("", self._fold_all, "small", "Fold or unfold every card")
        self._legend = Elided(f"dead in {SOON} rounds", "small")
        self._legend.setToolTip(
            "Under the threat stated beneath the chart. A ~ marks a simulated figure, and “out” is Out of Action."
        )
        head = row(Label("Party", "heading"), add, self._fold, None, self._legend, margin=(4, 0))
        self.setLayout(column(head, (self._cards, 1), Supplies(desk), margin=8))
        desk.changed.connect(self._refresh)
        desk.oracle.answered.connect(self._show_risks)

    def _refresh(self) -> None:
        desk = self._desk
        self._cards.refresh()
        self._fold.say("Unfold" if self._characters() <= desk.folded else "Fold")
        self._fold.setVisible(bool(self._characters()))
        cards = cast(list[RosterEntry], list(self._cards.boxes.values()))
        self._legend.setVisible(bool(cards))
        some_out = any(card.creature.WORST_END != Creature.WORST_END for card in cards)
        self._legend.setText(f"dead or out in {SOON}" if some_out else f"dead in {SOON} rounds")
        questions = [SurvivalQuestion.about(card.creature, desk.state) for card in cards]
        self._asked = list(zip(cards, desk.oracle.ask("roster", questions), strict=True))
        self._show_risks()

    def _show_risks(self) -> None:
        for card, asked in self._asked:
            card.show_risk(asked)

    def _characters(self) -> set[str]:
        return {one.id for one in self._desk.state.on_side("party") if not one.employer}

    def _fold_all(self) -> None:
        self._desk.fold(self._characters(), not self._characters() <= self._desk.folded)
