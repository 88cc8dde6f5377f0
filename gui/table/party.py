"""The left of the Table view: the roster and the supplies."""

from functools import partial
from typing import cast

from PySide6.QtWidgets import QMenu

from core.actions.roster import Retire
from core.assumption import SOON
from core.odds.questions import SurvivalQuestion
from gui.desk import Desk
from gui.forms.sheet import Sheet
from gui.oracle import Asked
from gui.table.card import Card
from gui.table.lineup import Lineup
from gui.table.supplies import Supplies
from gui.widgets.layout import Box, column, row
from gui.widgets.text import Button, Elided, Label, add_item, menu_of


class PartyPanel(Box):
    def __init__(self, desk: Desk) -> None:
        super().__init__(role="panel")
        self._desk = desk
        self._asked: list[tuple[Card, Asked]] = []
        self._cards = Lineup(desk, "party", Card, "Nobody yet. Press Add to make the first character.", gap=6)
        add = Button("Add", lambda: Sheet(desk).open(), "small", "Make a character")
        add.setAccessibleName("Add a character")
        self._retired = Button("", role="small", hint="Bring a character back")
        menu_of(self._retired, self._list_retired)
        self._legend = Elided(f"dead in {SOON} rounds", "small")
        self._legend.setToolTip("Under the threat stated beneath the survival chart. A ~ marks a simulated figure.")
        head = row(Label("Party", "heading"), add, None, self._legend, margin=(4, 0))
        self.setLayout(column(head, (self._cards, 1), row(self._retired, None), Supplies(desk), margin=8))
        desk.changed.connect(self._refresh)
        desk.oracle.answered.connect(self._show_risks)

    def _refresh(self) -> None:
        desk = self._desk
        self._cards.refresh()
        retired = sum(one.retired for one in desk.state.creatures)
        self._retired.say(f"Retired: {retired}")
        self._retired.setVisible(retired > 0)
        cards = cast(list[Card], list(self._cards.boxes.values()))
        self._legend.setVisible(bool(cards))
        questions = [SurvivalQuestion.about(card.creature, desk.state) for card in cards]
        self._asked = list(zip(cards, desk.oracle.ask("roster", questions), strict=True))
        self._show_risks()

    def _show_risks(self) -> None:
        for card, asked in self._asked:
            card.show_risk(asked)

    def _list_retired(self, menu: QMenu) -> None:
        for creature in self._desk.state.creatures:
            if creature.retired:
                add_item(
                    menu, f"Bring back {creature.name}", partial(self._desk.perform, Retire(creature.id, on=False))
                )
