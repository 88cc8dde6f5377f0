"""Doom's options. Its track belongs to any character, so the clock and the Motifs are part of the Table view."""

from functools import partial

from core.actions.action import Action
from core.doom.hours import HOURS
from core.record import Count
from gui.desk import Desk
from gui.harm.face import Face
from gui.harm.options import Options
from gui.widgets.fields import Check, Choice, Entry, labelled
from gui.widgets.layout import Box, row
from gui.widgets.text import Label

_STEPS = {
    "spend": "Spend: 1, plus up to n Doubt a Motif",
    "multiply": "Multiply: M × n + 1",
    "add": "Add: M + n",
    "dynamic": "Dynamic: die by die",
}


class DoomFace(Face):
    def options(self, desk: Desk) -> Box:
        card = Options(desk, "Doom, Doubt and Peril", "doom")
        card.option(
            Choice("How far the track rises", _STEPS),
            "steps",
            "n counts the Perilous dice above the hour, and M the invoked Motifs that hold Doubt.",
        )
        card.option(
            Check("Literal hours"),
            "literal_hours",
            "A die must beat the hour's own number, so none can move a character on from Vespers.",
        )

        def band(index: int) -> int:
            return desk.state.rules.doom.age_bands[index]

        def set_band(index: int, age: int) -> Action:
            return card.setting({"ages": [age if other == index else band(other) for other in range(4)]})

        ages = [Entry(f"{hour} from", Count, required=True) for hour in HOURS[1:5]]
        for index, field in enumerate(ages):
            card.bind(field, partial(band, index), partial(set_band, index))
        card.body.addWidget(Label("The lowest hour, by age", "section"))
        card.body.addLayout(row(*map(labelled, ages)))

        def bar(index: int) -> int:
            return desk.state.rules.doom.thresholds[index]

        def set_bar(index: int, face: int) -> Action:
            return card.setting({"above": [face if other == index else bar(other) for other in range(7)]})

        bars = [Entry(f"Above, at {hour}", Count, required=True) for hour in HOURS[:-1]]
        for index, field in enumerate(bars):
            card.bind(field, partial(bar, index), partial(set_bar, index))
        card.body.addWidget(Label("What a die must be above, unless hours are literal", "section"))
        named = [(labelled(field, hour), 1) for field, hour in zip(bars, HOURS, strict=False)]
        card.body.addLayout(row(*named[:4]))
        card.body.addLayout(row(*named[4:], None))
        return card
