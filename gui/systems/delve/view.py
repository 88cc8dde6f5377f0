"""Delve in the window: the card, the Heroic talents, the GM's calls and the sheet."""

from functools import partial
from typing import Any, ClassVar, cast

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from core.base.record import Count, Modifier, Name
from core.base.words import signed
from core.campaign.state import State
from core.dice.notation import Notation, parse
from core.dice.outcomes import values
from core.rules.abilities import Score
from core.rules.blow import Healing
from core.rules.creature import Creature
from core.rules.rulebook import Rulebook
from core.systems.delve.actions import FATES, Decide, Exert, Fate, HeroicSave, Sacrifice, Surge
from core.systems.delve.creature import DelveCreature
from core.systems.delve.sheet import ATTRIBUTES, DEFENDED, VULNERABLE
from gui.components.form import Form
from gui.components.options_card import OptionsCard
from gui.session.context import ViewContext
from gui.systems.delve.check_form import CheckForm
from gui.systems.delve.knot import Knot, pools
from gui.systems.system_view import SheetRows, SystemView, SystemWidget
from gui.widgets import theme
from gui.widgets.fields import CheckBox, Dropdown, Rows, TextField
from gui.widgets.flow import FlowBox
from gui.widgets.layout import Box, column, row
from gui.widgets.painted import paint_die
from gui.widgets.text import Button, Elided, Label, WholeOrNothing, set_tone, tip

_CALLS: dict[Fate, str] = {
    "dies": "Dies",
    "comes_round": "Comes round",
    "destroyed": "Destroyed",
    "banished": "Banished",
    "dying": "Dies as the living do",
}


class CardKnot(SystemWidget):
    SHOWS_HP: ClassVar[bool] = True

    def __init__(self, context: ViewContext, compact: bool) -> None:
        super().__init__(context)
        self._body: DelveCreature | None = None
        self._knot, self._figures = Knot(), (WholeOrNothing if compact else Elided)(role="small")
        self._essence, self._heroics = Label(role="small", tone="supply"), Label(role="small", tone="gold")
        self._knot.attribute_clicked.connect(self._check)
        if compact:
            self._knot.setParent(self)
            self.setLayout(row(self._essence, self._heroics, (self._figures, 1), gap=8))
        else:
            self.setLayout(column(self._knot, self._figures, row(self._essence, self._heroics, None, gap=14), gap=3))
        self._knot.setVisible(not compact)
        self._compact = compact

    def show_creature(self, creature: Creature) -> None:
        self._body = body = cast(DelveCreature, creature)
        self._knot.show_body(body)
        speed = "Speed –" if body.speed is None else f"Speed {body.speed}"
        armor = body.armour_class(self.context.state.book)  # a number to reach, so never descending
        defences = " · ".join(f"{key.upper()} {body.defence(key)}" for key in DEFENDED)
        figures = f"{speed} · Armor {armor} · Carrying {body.load} of {body.carrying}"
        self._figures.setText(defences if self._compact else figures)
        for label, text in zip((self._essence, self._heroics), pools(body), strict=True):
            label.setText(text)
        self._essence.setToolTip(tip("\n".join(f"{item.name} holds {item.essence}" for item in body.items)))

    def _check(self, attribute: str) -> None:
        if self._body:
            self.context.selection.select(self._body.id)
            CheckForm(self.context, self._body, attribute).open()


def what_comes_next(body: DelveCreature, amount: Notation | None, cost: int, book: Rulebook) -> tuple[str, str]:
    """What the next hit or healing would do, and in what tone to say it."""
    threshold = body.threshold(book)
    if body.stage == "standing":
        return ("No Essence is left: reaching 0 Hits is death.", "hurt") if not body.essence_left else ("", "")
    if body.stage == "undecided":
        return f"At 0 Hits, and {body.nature.replace('_', '-')}: what becomes of {body.name}?", "gold"
    dice = parse(threshold if amount is None else amount)
    amounts = {min(value, threshold) for value in values(dice) if value > 0}
    kills = [body.healing_kills(Healing(one, essence=cost), book) for one in amounts]
    worse, better = ("unconscious", "standing") if body.stage == "dying" else ("dead", "dying")
    if any(kills):
        will = "will" if all(kills) else "may"
        return (
            f"Damage of {threshold} or more: {worse}. Healing {will} kill {body.name}, who pays their last Essence.",
            "grave",
        )
    return f"Damage of {threshold} or more: {worse}. Healing of {threshold} or more: {better}.", "hurt"


class DelveControls(SystemWidget):
    def __init__(self, context: ViewContext) -> None:
        super().__init__(context)
        self._next = Elided()
        self._cost = TextField("Essence cost", Count, example="1")
        self._cost.setFixedWidth(theme.px(36))
        self._cost.textChanged.connect(self.preview)
        act = context.on_selected
        self._check = Button("Check…", lambda: CheckForm(context, cast(Creature, context.selection.creature)).open())
        self._surge = Button("Surge", lambda: act(Surge), hint="Act before the enemy this round. It spends nothing")
        self._save = Button("", lambda: act(HeroicSave), hint="Ignore an effect. Against a hit it is offered by itself")
        self._save.setAccessibleName("Heroic Save")
        self._sacrifice = Button("Sacrifice", lambda: act(Sacrifice), hint="One last great deed, then permanent death")
        self._exert = Button(
            "Risky action", lambda: act(Exert), hint="Finishes an Attack or Risky action, and falls unconscious"
        )
        self._sacrifice.setProperty("role", "grave")
        self._calls = {fate: Button(name, partial(act, partial(Decide, fate=fate))) for fate, name in _CALLS.items()}
        self._healing = Box(row(Label("Healing costs", "small"), self._cost, Label("Essence", "small"), gap=4))
        self._buttons = FlowBox(gap=6)
        self._buttons.set_items(
            [self._check, self._surge, self._save, self._sacrifice, self._exert, *self._calls.values(), self._healing]
        )
        self.setLayout(column(self._next, self._buttons))

    def show_creature(self, creature: Creature) -> None:
        body = cast(DelveCreature, creature)
        awake = not body.helpless()
        self._save.say(f"Save for {body.save_cost}")
        self._save.setEnabled(body.heroics_left >= body.save_cost)
        self._surge.setEnabled(body.heroics_left > 0)
        self._buttons.show_only(
            {
                self._check: awake,
                self._surge: awake and self.context.state.fight is not None,
                self._sacrifice: awake,
                self._exert: awake and body.stage == "dying",
                self._healing: body.stage != "undecided",
                **{button: fate in FATES.get(body.stage, ()) for fate, button in self._calls.items()},
            }
        )

    def preview(self) -> None:
        if isinstance(body := self.context.selection.creature, DelveCreature):
            text, tone = what_comes_next(body, self.amount, self._cost.get_or(1), self.context.state.book)
            self._next.setText(text)
            self._next.setVisible(bool(text))
            set_tone(self._next, tone)

    def healing_keys(self) -> dict[str, Any]:
        return {} if (cost := self._cost.get()) is None else {"essence": cost}


class DelveView(SystemView):
    OWN_SCORES: ClassVar[bool] = True
    PART_HEIGHT: ClassVar[int] = 100

    def save_form(self, context: ViewContext, creature: Creature) -> Form:
        return CheckForm(context, creature)

    def paint_emblem(self, painter: QPainter, box: QRectF) -> None:
        middle = box.center()
        points = [middle + QPointF(across * 74, down * 26) for across in (-1, 1) for down in (-1, 0, 1)]
        painter.setPen(QPen(QColor(theme.GOLD), 1.5))
        for point in points:
            painter.drawLine(point, middle)
        for point, text, size, colour in (
            *((at, score, 12, theme.GOLD) for at, score in zip(points, "314235", strict=True)),
            (middle, "8", 24, theme.GREEN),
        ):
            paint_die(
                painter,
                QRectF(point.x() - size, point.y() - size, 2 * size, 2 * size),
                0,
                text,
                theme.NIGHT,
                colour,
                theme.TEXT,
            )

    def card_part(self, context: ViewContext, compact: bool) -> SystemWidget:
        return CardKnot(context, compact)

    def controls(self, context: ViewContext) -> SystemWidget:
        return DelveControls(context)

    def marks(self, creature: Creature, book: Rulebook) -> list[tuple[str, str]]:
        body = cast(DelveCreature, creature)
        if body.dead:
            return []
        marks = [
            (
                body.stage != "standing",
                {"dying": "Dying, prone", "undecided": "The GM decides"}.get(body.stage, "Unconscious"),
                "grave",
            ),
            (body.vulnerable, f"Vulnerable {signed(VULNERABLE)}", "hurt"),
            (body.load > body.carrying, "Overloaded: slowed, exposed", "hurt"),
            (body.nature != "living", body.nature.replace("_", "-").capitalize(), "muted"),
        ]
        return [(text, tone) for shown, text, tone in marks if shown]

    def sheet_rows(self, state: State, new: bool) -> SheetRows:
        def count(name: str) -> TextField:
            return TextField(name, Count, example="0")

        items = Rows(
            "Add an attuned item",
            lambda: {
                "name": (TextField("Attuned item", Name), 4),
                "essence": (TextField("Essence held", Count, example="1"), 1),
            },
        )
        natures = {"living": "Living", "non_living": "Non-living", "amortal": "Amortal"}
        stages = {stage: stage.title() for stage in ("standing", "dying", "unconscious", "undecided")}
        lines: SheetRows = [
            {f"abilities.{key}": TextField(name, Score, example="0") for key, name in ATTRIBUTES.items()},
            {
                "essence": TextField("Essence", Count, required=True),
                "heroics": count("Heroics, Villainy"),
                "speed": TextField("Speed", Count),
                "load": count("Load carried"),
                "nature": (Dropdown("Nature", natures), 2),
            },
            {
                "worn": (TextField("Armor worn", Modifier, example="if given, AC is unused"), 2),
                "armor_from": (Dropdown("Armor adds", {"agi": "Agility", "end": "Endurance"}), 2),
                "attuned": (count("Essence attuned, unlisted"), 2),
            },
            {"items": (items, 6)},
        ]
        in_play: SheetRows = [
            {
                "essence_spent": count("Essence spent"),
                "heroics_spent": count("Heroics spent"),
                "saves_made": count("Saves made"),
                "stage": (Dropdown("Stage", stages), 2),
            },
        ]
        return lines if new else lines + in_play

    def options(self, context: ViewContext) -> Box:
        card = OptionsCard(context, "Delve", "delve")
        card.body.addWidget(
            Label("At 0 Hits, damage or healing of at least Endurance moves a creature one stage.", wrap=True)
        )
        card.option(
            CheckBox("Vulnerable threshold"), "vulnerable_threshold", "Use Endurance after the −2 for being vulnerable."
        )
        return card
