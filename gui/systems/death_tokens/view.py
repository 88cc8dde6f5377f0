"""Death Tokens in the window: the tray, First Aid, Stay Down, rage and the add-ons."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Annotated, Any, ClassVar, cast

from msgspec import Meta
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from core.base.record import Positive
from core.base.refusal import unless_refused
from core.base.words import signed
from core.campaign.state import State
from core.combat.action import Action
from core.rules.creature import Creature
from core.rules.rulebook import Rulebook
from core.systems.death_tokens.actions import FirstAid, GetUp, MoveTokens, Rage, StayDown
from core.systems.death_tokens.creature import DeathTokenCreature
from core.systems.death_tokens.options import Addon, addon_title
from core.systems.death_tokens.tokens import HEALING_ORDER, KINDS, Held, TokenKind, kind_in_play, named
from gui.components.form import Form
from gui.components.options_card import OptionsCard
from gui.components.prices import Price, PriceInWords
from gui.session.context import ViewContext
from gui.systems.death_tokens.tray import Tray
from gui.systems.system_view import SheetRows, SystemView, SystemWidget
from gui.widgets import theme
from gui.widgets.fields import CheckBox, Dropdown, TextField, on_change
from gui.widgets.layout import Box, row
from gui.widgets.painted import fill, paint_token
from gui.widgets.text import Button, Label, add_item, menu_of, tip

_ABOUT: dict[Addon, str] = {
    "hit_points": "Tokens begin only when hit points run out.",
    "first_aid": "A skill roll on a d6 can take tokens away. A 6 does harm.",
    "death_spiral": "The table's rows add tokens of their own.",
    "pain": "Plain tokens become Pain: −1 each to AC and rolls, or +1 in a rage.",
    "knockout": "Each turn, the Hit Die must beat the Pain held to stay awake. Needs Pain.",
    "trauma": "Each turn, the Hit Die must beat the Trauma held to stay alive. Needs Death Spiral.",
    "so_much_blood": "Each turn, the Bleed held strikes as a new hit. Needs Death Spiral.",
    "stay_down": "Give up your turns to skip those three checks. Needs one of them.",
}
_FIRST = {kind: f"{kind.title()} first" for kind in HEALING_ORDER}


class CardTray(SystemWidget):
    def __init__(self, context: ViewContext) -> None:
        super().__init__(context)
        self._target = ""
        self._tray = Tray()
        self._tray.bead_clicked.connect(lambda kind: self._move(kind, -1))
        by_hand = Button("±", role="small", hint="Add or remove a token by hand")
        by_hand.setAccessibleName("Add or remove a token")
        menu_of(by_hand, self._fill)
        self._next = Label(role="small")
        self._next.setToolTip("The dice of the next wound")
        self.setLayout(row((self._tray, 1), self._next, by_hand, gap=4))

    def show_creature(self, creature: Creature) -> None:
        self._target = creature.id
        self._tray.set_tokens(tokens := cast(DeathTokenCreature, creature).tokens)
        self._next.setText(f"next {tokens.total + 1}d6" if tokens.total and not creature.dead else "")

    def _fill(self, menu: QMenu) -> None:
        addons = self.context.state.rules.death_tokens.addons
        for kind in dict.fromkeys(kind_in_play(kind, addons) for kind in KINDS):
            add_item(menu, f"Add {named(1, kind)}", partial(self._move, kind, 1))
        menu.addSeparator()
        for kind in filter(self._tray.tokens.of, KINDS):
            add_item(menu, f"Remove {named(1, kind)}", partial(self._move, kind, -1))

    def _move(self, kind: TokenKind, count: int) -> None:
        self.context.selection.select(self._target)
        self.context.runner.perform(MoveTokens(self._target, kind, count))


def _skills(context: ViewContext) -> dict[str, int]:
    """By id: the skill on each healer's sheet, or else the one that they last used."""
    typed = context.campaign.store.setting("first_aid_skills", dict[str, int], {})
    return typed | {one.id: one.first_aid for one in context.state.creatures if one.first_aid is not None}


def _likely_healer(context: ViewContext, patient: Creature) -> Creature | None:
    """The most skilled by their sheets, and of equals the one who is acting. With no skill anywhere, only that one."""
    acting = context.state.active
    able = [one for one in context.state.on_side(patient.side) if one.id != patient.id and not one.helpless()]
    return max(
        (one for one in able if one.first_aid or one is acting),
        key=lambda one: (one.first_aid or 0, one is acting),
        default=None,
    )


class FirstAidForm(Form):
    def __init__(self, context: ViewContext, patient: Creature, first: TokenKind) -> None:
        super().__init__(context, f"First Aid for {patient.name}", "Roll")
        self._target = patient.id
        healers = {one.id: one.name for one in context.state.on_side(patient.side) if not one.helpless()}
        self._skill = TextField("Skill, in 6", Annotated[int, Meta(ge=0, le=6)], required=True)
        self._healer = Dropdown("Healer", {None: "Someone unhurt"} | healers)
        self._first = Dropdown("Tokens to remove", _FIRST)
        self._skills = _skills(context)
        self._price = PriceInWords(context, "form")
        self._first.put(first)
        if healer := _likely_healer(context, patient):
            self._healer.put(healer.id)
        self._healer.currentIndexChanged.connect(self._recall_skill)
        self._recall_skill()
        self.line((self._skill, 2), (self._healer, 2), (self._first, 2))
        self.body.addWidget(Label("The healer's own Pain lowers their skill. A 6 deals 1 bleeding damage.", "small"))
        self.body.addWidget(self._price)
        for field in (self._skill, self._healer, self._first):
            on_change(field, self._reprice)
        context.changed.connect(self._reprice)
        self._reprice()

    def _aid(self) -> FirstAid:
        return FirstAid(self._target, self._skill.get(), self._healer.get(), (self._first.get(),))

    def _reprice(self) -> None:
        if patient := self.context.state.by_id(self._target):
            self._price.price(unless_refused(self._aid), patient)

    def _recall_skill(self) -> None:
        if not self._skill.isModified():
            self._skill.put(self._skills.get(self._healer.get() or "", 1))

    def action(self) -> Action:
        aid = self._aid()
        self.context.writer.keep("first_aid_skills", self._skills | {aid.by or "": aid.skill})
        return aid


class DeathTokenControls(SystemWidget):
    def __init__(self, context: ViewContext) -> None:
        super().__init__(context)
        self._aid = Button("First Aid", self._first_aid)
        self._stance = Button(
            "Stay Down", lambda: context.on_selected(GetUp if self._body().staying_down else StayDown)
        )
        self._rage = Button("Rage", lambda: context.on_selected(partial(Rage, on=not self._body().raging)))
        self._first = Dropdown("Healing takes")
        self._first.setToolTip("Which tokens healing takes first")
        self._first.setFixedWidth(theme.px(112))
        self._aid_price, self._stance_price = Price(context, "First Aid"), Price(context, "Stay Down")
        # Each has half of the row whatever its price says, so that neither button moves.
        halves = [
            Box(row(*pair, None))
            for pair in ((self._aid, (self._aid_price, 1000)), (self._stance, (self._stance_price, 1000)))
        ]
        for half in halves:
            half.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            half.setFixedHeight(theme.px(30))
        self.setLayout(row(*((half, 1) for half in halves)))
        self.buttons = {
            self._rage: lambda body: "pain" in context.state.rules.death_tokens.addons or body.raging,
            self._first: lambda body: sum(map(bool, map(body.tokens.of, KINDS))) > 1,
        }

    def _body(self) -> DeathTokenCreature:
        return cast(DeathTokenCreature, self.context.selection.creature)

    def show_creature(self, creature: Creature) -> None:
        body, addons = cast(DeathTokenCreature, creature), self.context.state.rules.death_tokens.addons
        self._aid.setVisible("first_aid" in addons)
        self._aid.setEnabled(body.tokens.total > 0 or any(condition.until for condition in body.conditions))
        self._stance.setEnabled(body.tokens.total > 0 and not body.unconscious)
        self._stance.setVisible("stay_down" in addons)
        self._stance.say("Get Up" if body.staying_down else "Stay Down")
        self._rage.say("End rage" if body.raging else "Rage")
        held = list(filter(body.tokens.of, HEALING_ORDER))
        self._first.offer({kind: _FIRST[kind] for kind in held or HEALING_ORDER})
        self.setEnabled(not body.dead)
        healer, aid, stance = _likely_healer(self.context, body), None, None
        if self._aid.isEnabled() and "first_aid" in addons:
            by = healer.id if healer else None
            aid = FirstAid(body.id, _skills(self.context).get(by or "", 1), by, (self._first.get(),))
            self._aid.setToolTip(tip(f"Priced for {healer.name if healer else 'someone unhurt'}, at skill {aid.skill}"))
        if self._stance.isEnabled() and "stay_down" in addons:
            stance = (GetUp if body.staying_down else StayDown)(body.id)
        self._aid_price.price(aid, body)
        self._stance_price.price(stance, body)

    def healing_keys(self) -> dict[str, Any]:
        return {"first": (self._first.get(),)} if self._first.currentIndex() > 0 else {}

    def _first_aid(self) -> None:
        FirstAidForm(self.context, self._body(), self._first.get()).open()


class DeathTokenView(SystemView):
    PART_HEIGHT: ClassVar[int] = 31

    def paint_emblem(self, painter: QPainter, box: QRectF) -> None:
        tray = QRectF(box.center().x() - 100, box.center().y() - 24, 200, 48)
        fill(painter, tray, theme.NIGHT, 24)
        for place, kind in enumerate(("pain", "pain", "bleed", "bleed", "trauma")):
            paint_token(painter, QRectF(tray.x() + 8 + 37 * place, tray.y() + 7, 34, 34), kind)

    def card_part(self, context: ViewContext, compact: bool) -> SystemWidget:
        return CardTray(context)

    def controls(self, context: ViewContext) -> SystemWidget:
        return DeathTokenControls(context)

    def paint_large(self, painter: QPainter, box: QRectF, creature: Creature, book: Rulebook) -> None:
        tokens = cast(DeathTokenCreature, creature).tokens
        if not tokens.total:
            super().paint_large(painter, box, creature, book)
            return
        fits = (size for size in range(46, 3, -1) if (box.width() // size) * (box.height() // size) >= tokens.total)
        size = next(fits, 4)
        across = int(box.width() // size)
        top = box.center().y() - size * -(-tokens.total // across) / 2
        for index, kind in enumerate(one for one in KINDS for _ in range(tokens.of(one))):
            place = QRectF(box.x() + index % across * size, top + index // across * size, size * 0.92, size * 0.92)
            paint_token(painter, place, kind)

    def marks(self, creature: Creature, book: Rulebook) -> list[tuple[str, str]]:
        marks = [(stance, "grave") for stance in cast(DeathTokenCreature, creature).stances()]
        if (modifier := creature.modifier(book)) and not creature.dead:
            marks.append((f"{signed(modifier)} to rolls", "good" if modifier > 0 else "hurt"))
        return marks

    def sheet_rows(self, state: State, new: bool) -> SheetRows:
        tokens = {f"tokens.{kind}": TextField(kind.title(), Held, example="0") for kind in KINDS}
        stances = {
            key: (CheckBox(key.replace("_", " ").capitalize()), 2) for key in ("unconscious", "staying_down", "raging")
        }
        return [] if new else [{**tokens, "dies_in": TextField("Dies in", Positive, example="rounds")}, {**stances}]

    def options(self, context: ViewContext) -> Box:
        card = OptionsCard(context, "Death Tokens", "death_tokens")
        card.body.addWidget(
            Label(
                "A hit adds a token, then rolls a d6 for each one held, plus the damage, on a death table.", wrap=True
            )
        )

        def is_on(addon: Addon) -> bool:
            return addon in context.state.rules.death_tokens.addons

        def switch(addon: Addon, on: bool) -> Action:
            return card.setting({"addons": context.state.rules.death_tokens.switched(addon, on).addons})

        card.body.addWidget(Label("Add-ons", "section"))
        for addon, about in _ABOUT.items():
            check = CheckBox(addon_title(addon))
            card.bind(check, partial(is_on, addon), partial(switch, addon))
            card.add(check, about)
        card.body.addWidget(Label("Mortal wounds", "section"))
        card.option(CheckBox("Rescue"), "rescue", "Healing away the last token stops a countdown.")
        return card

    def lab_pages(self) -> Mapping[str, Callable[[ViewContext], QWidget]]:
        from gui.systems.death_tokens.lab_page import AddonsPage

        return {"Token add-ons": AddonsPage}
