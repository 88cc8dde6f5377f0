"""Doom's options. Its track belongs to any character, so the clock and the Motifs are part of the Table view."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QWidget

from core.base.record import Count
from core.combat.action import Action
from core.rules.doom_track import HOURS
from gui.components.options_card import OptionsCard
from gui.session.context import ViewContext
from gui.systems.system_view import SystemView
from gui.widgets import theme
from gui.widgets.fields import CheckBox, Dropdown, TextField, labelled
from gui.widgets.layout import Box, row
from gui.widgets.painted import paint_bead
from gui.widgets.text import Label

_STEPS = {
    "spend": "Spend: 1, plus up to n Doubt a Motif",
    "multiply": "Multiply: M × n + 1",
    "add": "Add: M + n",
    "dynamic": "Dynamic: die by die",
}


class DoomView(SystemView):
    def paint_emblem(self, painter: QPainter, box: QRectF) -> None:
        ring = QRectF(box.center().x() - 31, box.center().y() - 31, 62, 62)
        for place, colour in enumerate(theme.HOUR_COLOURS):
            painter.setPen(QPen(QColor(colour), 15, c=Qt.PenCapStyle.FlatCap))
            painter.drawArc(ring, round((66 - 45 * place) * 16), -42 * 16)
        paint_bead(painter, QRectF(ring.left(), ring.bottom() - 18, 18, 18), theme.IVORY, "")

    def options(self, context: ViewContext) -> Box:
        card = OptionsCard(context, "Doom, Doubt and Peril", "doom")
        card.option(
            Dropdown("How far the track rises", _STEPS),
            "steps",
            "n counts the Perilous dice above the hour, and M the invoked Motifs that hold Doubt.",
        )
        card.option(
            CheckBox("Literal hours"),
            "literal_hours",
            "A die must beat the hour's own number, so none can move a character on from Vespers.",
        )

        def band(index: int) -> int:
            return context.state.rules.doom.age_bands[index]

        def set_band(index: int, age: int) -> Action:
            return card.setting({"ages": [age if other == index else band(other) for other in range(4)]})

        ages = [TextField(f"{hour} from", Count, required=True) for hour in HOURS[1:5]]
        for index, field in enumerate(ages):
            card.bind(field, partial(band, index), partial(set_band, index))
        card.body.addWidget(Label("The lowest hour, by age", "section"))
        card.body.addLayout(row(*map(labelled, ages)))

        def bar(index: int) -> int:
            return context.state.rules.doom.thresholds[index]

        def set_bar(index: int, face: int) -> Action:
            return card.setting({"above": [face if other == index else bar(other) for other in range(7)]})

        bars = [TextField(f"Above, at {hour}", Count, required=True) for hour in HOURS[:-1]]
        for index, field in enumerate(bars):
            card.bind(field, partial(bar, index), partial(set_bar, index))
        card.body.addWidget(Label("What a die must be above, unless hours are literal", "section"))
        named = [(labelled(field, hour), 1) for field, hour in zip(bars, HOURS, strict=False)]
        card.body.addLayout(row(*named[:4]))
        card.body.addLayout(row(*named[4:], None))
        return card

    def lab_pages(self) -> Mapping[str, Callable[[ViewContext], QWidget]]:
        from gui.systems.doom.lab_page import DoomPage

        return {"Doom formulas": DoomPage}
