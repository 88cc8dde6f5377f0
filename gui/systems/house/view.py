"""A house rule's card, its priced actions, and its part of a sheet."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import ClassVar, cast

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGridLayout, QMenu, QSizePolicy, QWidget

from core.base.record import Count, Modifier
from core.base.words import signed
from core.campaign.actions.roster import Edit
from core.campaign.state import State
from core.rules.creature import Creature
from core.rules.rulebook import Rulebook
from core.systems.house.actions import HouseAction, likely_helper
from core.systems.house.creature import HouseCreature
from core.systems.house.language import read_line
from core.systems.house.rule import RuleAction
from core.systems.house.wording import said_line, said_name
from gui.components.prices import Price
from gui.session.context import ViewContext
from gui.systems.house.tracks import TrackBeads, height_of, paint_tracks, tracks_of
from gui.systems.system_view import SheetRows, SystemView, SystemWidget
from gui.widgets import theme
from gui.widgets.fields import Dropdown, TextField
from gui.widgets.layout import Box, column, row
from gui.widgets.painted import Meter, write
from gui.widgets.text import Button, Label, add_item, menu_of, tip


class CardTracks(SystemWidget):
    SHOWS_HP: ClassVar[bool] = True

    def __init__(self, context: ViewContext, compact: bool) -> None:
        super().__init__(context)
        self._body: HouseCreature | None = None
        self._beads, self._meter, self._compact = TrackBeads(), Meter(), compact
        self._by_hand = Button("±", role="small", hint="Move a track by hand")
        self._by_hand.setAccessibleName("Move a track")
        menu_of(self._by_hand, self._fill)
        self._hp = Label(role="small")
        if compact:
            self.setLayout(row((self._meter, 1), (self._beads, 1), self._by_hand))
        else:
            self.setLayout(column(row((self._meter, 1), self._hp, self._by_hand, gap=8), self._beads, gap=2))

    def show_creature(self, creature: Creature) -> None:
        self._body = body = cast(HouseCreature, creature)
        self._beads.show_tracks(tracks := [] if body.dead else tracks_of(body, self.context.state.book))
        # A tight card has one line, for the hit points until there is something worse to show.
        self._meter.set_share(max(0, body.hp) / body.max_hp)
        self._meter.setVisible(not self._compact or (not tracks and body.side == "party"))
        self._beads.setVisible(bool(tracks) or self._meter.isHidden())
        self._hp.setText(f"{body.hp} / {body.max_hp}")
        self._by_hand.setVisible(bool(body.tracks))

    def _fill(self, menu: QMenu) -> None:
        if body := self._body:
            for name, cap in body.caps(self.context.state.book).items():
                for word, count in (("Raise", body.tracks[name] + 1), ("Lower", body.tracks[name] - 1)):
                    edit = Edit(body.id, {"tracks": body.tracks | {name: count}})
                    add_item(
                        menu, f"{word} {said_name(name)}", partial(self.context.runner.perform, edit), 0 <= count <= cap
                    )


class HouseControls(SystemWidget):
    def __init__(self, context: ViewContext) -> None:
        super().__init__(context)
        self._slots: list[tuple[Box, Button, Price]] = []
        self._actions: tuple[RuleAction, ...] = ()
        self._helped: object = None
        self._grid = QGridLayout()
        self._grid.setSpacing(4)
        self._helper, self._skill = Dropdown("Helper"), TextField("Helper's skill", Modifier, example="skill")
        self._helper.setToolTip("Whose turn it takes")
        self._helper.setFixedWidth(theme.px(112))
        self._skill.setFixedWidth(theme.px(48))
        self._helper.activated.connect(self._helper_chosen)
        self._skill.textEdited.connect(self._reprice)
        self.buttons = {self._helper: self._wants_help, self._skill: self._wants_help}
        self.setLayout(column(self._grid))

    def _wants_help(self, body: HouseCreature) -> bool:
        return any(one.by == "ally" for one in body.open_actions(self.context.state.book))

    def _slot(self, place: int) -> tuple[Box, Button, Price]:
        if place == len(self._slots):
            button, price = Button("", partial(self._take, place)), Price(self.context, f"house action {place + 1}")
            # Each has half of the row whatever its price says, so that no button moves.
            half = Box(row(button, (price, 1000), None))
            half.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            half.setFixedHeight(theme.px(30))
            self._grid.addWidget(half, *divmod(place, 2))
            self._slots.append((half, button, price))
        return self._slots[place]

    def show_creature(self, creature: Creature) -> None:
        state = self.context.state
        self._actions = cast(HouseCreature, creature).rule_in(state.book).actions
        allies = {one.id: f"by {one.name}" for one in state.standing(creature.side) if one.id != creature.id}
        self._helper.offer(allies | {None: "by someone else"})
        if self._helped != (helped := (creature.id, state.active and state.active.id, list(allies))):
            self._helped, helper = helped, likely_helper(state, creature)
            self._helper.put(helper.id if helper else None)
            self._skill.put(helper.first_aid if helper else None)
        self._reprice()

    def _helper_chosen(self) -> None:
        helper = self.context.state.by_id(self._helper.get())
        self._skill.put(helper.first_aid if helper else None)
        self._reprice()

    def _action(self, body: Creature, action: RuleAction) -> HouseAction:
        if action.by == "self":
            return HouseAction(body.id, action.name)
        return HouseAction(body.id, action.name, self._skill.get_or(0), self._helper.get())

    def _reprice(self) -> None:
        if not isinstance(body := self.context.selection.creature, HouseCreature):
            return
        open_ones = body.open_actions(self.context.state.book, self._skill.get_or(0))
        for place in range(max(len(self._actions), len(self._slots))):
            half, button, price = self._slot(place)
            action = self._actions[place] if place < len(self._actions) else None
            half.setVisible(action is not None)
            price.price(self._action(body, action) if action in open_ones and action else None, body)
            if action:
                button.say(action.name, theme.px(120))
                button.setEnabled(action in open_ones)
                button.setToolTip(tip("\n".join(said_line(read_line(line)) for line in action.do)))

    def _take(self, place: int) -> None:
        if body := self.context.selection.creature:
            self.context.runner.perform(self._action(body, self._actions[place]))


class HouseView(SystemView):
    PART_HEIGHT: ClassVar[int] = 18
    ALWAYS_IN_THE_LAB: ClassVar[bool] = True

    def paint_emblem(self, painter: QPainter, box: QRectF) -> None:
        write(painter, box.adjusted(0, 0, 0, -box.height() / 2), "when hp == 0 …", theme.GOLD, 17, serif=True)
        tracks = [("Strikes", 2, 3, theme.BEADS["bleed"])]
        paint_tracks(painter, QRectF(box.center().x() - 68, box.center().y() + 2, 200, 24), tracks, 22)

    def card_part(self, context: ViewContext, compact: bool) -> SystemWidget:
        return CardTracks(context, compact)

    def controls(self, context: ViewContext) -> SystemWidget:
        return HouseControls(context)

    def paint_large(self, painter: QPainter, box: QRectF, creature: Creature, book: Rulebook) -> None:
        if not (tracks := tracks_of(cast(HouseCreature, creature), book)):
            super().paint_large(painter, box, creature, book)
            return
        size = next((size for size in range(24, 8, -1) if height_of(tracks, box.width(), size) <= box.height()), 8)
        paint_tracks(
            painter, box.adjusted(0, (box.height() - height_of(tracks, box.width(), size)) / 2, 0, 0), tracks, size
        )

    def marks(self, creature: Creature, book: Rulebook) -> list[tuple[str, str]]:
        body = cast(HouseCreature, creature)
        if body.dead:
            return []
        state = "Dying" if body.is_failing() else "Down" if body.but(conditions=()).disabled() else ""
        modifier = body.modifier(book)
        return [(state, "grave")] * bool(state) + [
            (f"{signed(modifier)} to rolls", "hurt" if modifier < 0 else "good")
        ] * bool(modifier)

    def sheet_rows(self, state: State, new: bool) -> SheetRows:
        rules = {name: one.title or name for name, one in sorted(state.house_rules.items())}
        armour = TextField("Armour points", Count, example="0")
        armour.setToolTip("For a rule that reads armour")
        return [{"rule": (Dropdown("Rule", rules), 3), "armour": (armour, 2)}] if rules else []

    def lab_pages(self) -> Mapping[str, Callable[[ViewContext], QWidget]]:
        from gui.systems.house.lab_page import OwnRulePage

        return {"Your own rule": OwnRulePage}
