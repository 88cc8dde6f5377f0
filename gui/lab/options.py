"""The lab's first page: the options, and the death tables to read."""

from PySide6.QtWidgets import QWidget

from core.actions.downtime import SetDay
from core.actions.house import SetTitle, SetYear
from core.calendar import Day
from core.combat.options import INITIATIVE
from core.record import Count, Modifier, Year
from core.state import Title
from core.tables import INJURY, RAISE, Table
from gui import theme
from gui.desk import Desk
from gui.forms.classes import ClassForm
from gui.harm.options import Options
from gui.harm.registry import FACES
from gui.widgets.fields import Check, Choice, DiceEntry, Entry, labelled
from gui.widgets.layout import Box, Scroll, clear, column, row
from gui.widgets.text import Button, Label


class TableReader(Box):
    def __init__(self, desk: Desk) -> None:
        super().__init__(role="panel")
        self._desk = desk
        self._shown: Table = ()
        self._which, self._whose = Choice("Table shown"), Label(role="small")
        self._which.setFixedWidth(theme.px(130))
        self._which.activated.connect(self._refresh)
        self._rows = column(gap=4)
        head = row(Label("Tables", "heading"), self._which, None, self._whose, gap=10, margin=(4, 0))
        self.setLayout(column(head, (Scroll(column(self._rows, None)), 1), margin=8))
        desk.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        book = self._desk.state.book
        self._which.offer([*book.damage_types(), INJURY, RAISE])
        table = book.table(self._which.get())
        if table == self._shown:
            return
        self._shown = table
        self._whose.setText("this campaign's own" if self._which.get() in book.tables else "Compline's own")
        clear(self._rows)
        for index, entry in enumerate(table):
            low = table[index - 1].upto + 1 if index else None
            if index == len(table) - 1:
                span = "any" if low is None else f"{low}+"
            else:
                span = (
                    (f"to {entry.upto}" if entry.upto > 1 else "1")
                    if low is None
                    else f"{low}–{entry.upto}"
                    if low < entry.upto
                    else str(low)
                )
            total = Label(span, "name", "gold")
            total.setMinimumWidth(54)
            words = column(*([Label(entry.text, wrap=True)] if entry.text else []), gap=1)
            if entry.effects():
                words.addWidget(
                    Label(entry.effects(), "small", "grave" if entry.dead or entry.dies_in else "hurt", wrap=True)
                )
            self._rows.addWidget(Box(row(total, (words, 1), margin=(10, 5)), "card"))


def _campaign_card(desk: Desk) -> Box:
    card = Options(desk, "Campaign")
    title, year = Entry("Campaign title", Title), Entry("Year", Year, required=True)
    card.bind(title, lambda: desk.state.title or None, lambda value: SetTitle(value or ""))
    card.bind(year, lambda: desk.state.year, SetYear)
    day = Entry("Day", Day, required=True)
    card.bind(day, lambda: desk.state.day, SetDay)
    card.body.addLayout(row((labelled(title), 3), (labelled(day), 1), (labelled(year), 1)))
    card.body.addWidget(Label("The year sets each character's age, and so their lowest hour.", "small", wrap=True))
    card.body.addLayout(
        row(Button("Classes…", lambda: ClassForm(desk).open(), hint="Add one, or change its numbers"), None)
    )
    return card


def _combat_card(desk: Desk) -> Box:
    card = Options(desk, "Combat", "combat")
    card.option(Choice("Initiative", INITIATIVE), "initiative")
    card.option(
        Check("Descending AC and THAC0"), "descending_ac", "Only how they are shown and typed. Unarmoured is AC 9."
    )
    card.option(
        Entry("Bonus to hit the surprised", Modifier, required=True),
        "surprise_bonus",
        "A creature that stays down counts as surprised.",
    )
    return card


def _downtime_card(desk: Desk) -> Box:
    card = Options(desk, "Between fights", "downtime")
    card.option(Entry("Turns between wandering-monster rolls (0 for none)", Count, required=True), "wandering_every")
    card.option(Entry("Their chance in 6", Count, required=True), "wandering_chance")
    card.option(DiceEntry("A rest heals", required=True), "rest_heals", "Delve has its own rule, and Doom none.")
    return card


class RulesPage(Box):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        *systems, last = (card for face in FACES.values() if (card := face.options(desk)))
        left: list[QWidget] = [_campaign_card(desk), _combat_card(desk), _downtime_card(desk), last]
        columns: list[list[QWidget]] = [left, [*systems]] if theme.px(100) <= 110 else [[*left, *systems]]
        cards = Scroll(row(*((column(*one, None, gap=8), 1) for one in columns), gap=8))
        note = Label("A change applies at once, and can be undone like any other step.", "small")
        head = row(Label("Options", "heading"), None, note, margin=(4, 3))
        self.setLayout(row((Box(column(head, (cards, 1), margin=8), "panel"), 3), (TableReader(desk), 2), gap=8))
