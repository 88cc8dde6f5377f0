"""The lab's first page: the campaign's options."""

from PySide6.QtWidgets import QWidget

from core.actions.downtime import SetDay
from core.actions.house import SetTitle, SetYear
from core.calendar import Day
from core.combat.options import INITIATIVE
from core.record import Count, Modifier, Year
from core.state import Title
from gui.desk import Desk
from gui.forms.classes import ClassForm
from gui.harm.options import Options
from gui.harm.registry import FACES
from gui.offered import command_button
from gui.widgets.fields import Check, Choice, DiceEntry, Entry, labelled
from gui.widgets.layout import Box, Scroll, column, row
from gui.widgets.text import Button, Label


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
        tokens, *systems = (card for face in FACES.values() if (card := face.options(desk)))
        general: list[QWidget] = [_campaign_card(desk), _combat_card(desk), _downtime_card(desk)]
        columns: list[list[QWidget]] = [general, [tokens, *systems[:1]], [*systems[1:]]]
        cards = Scroll(row(*((column(*one, None, gap=8), 1) for one in columns), gap=8))
        note = Label("A change applies at once, and can be undone like any other step.", "small")
        head = row(
            Label("Options", "heading"),
            command_button(desk, "rulings", "Read the rules", "small"),
            None,
            note,
            gap=10,
            margin=(4, 3),
        )
        self.setLayout(row(Box(column(head, (cards, 1), margin=8), "panel")))
