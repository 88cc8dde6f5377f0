"""The hit bar's form when several creatures are selected."""

from collections.abc import Callable

from core.actions.action import Action
from core.actions.many import Blast, HealAll
from core.classes import SAVES
from core.refusal import Refusal, unless_refused
from gui import theme
from gui.desk import Desk
from gui.forms.combat import SaveForm
from gui.prices import BlastOdds
from gui.widgets.fields import Check, Choice, DiceEntry, on_change
from gui.widgets.layout import Box, Flow, Snug, column, row
from gui.widgets.text import Button, Elided, Label


class ManyBar(Box):
    def __init__(self, desk: Desk) -> None:
        super().__init__(role="card")
        self._desk = desk
        self._who, self._type = Elided(role="name"), Choice("Damage type")
        self.amount = DiceEntry("Amount", required=True, example="5 or 3d6")
        self._save = Choice(
            "Save for half", {None: "No save"} | {save: f"Save against {save} for half" for save in SAVES}
        )
        self._half: dict[str, Check] = {}
        self._halves = Flow(gap=12)
        listing = Snug(column(self._halves))
        listing.setMaximumHeight(theme.px(66))
        for field, width in ((self.amount, 78), (self._type, 98), (self._save, 240)):
            field.setFixedWidth(theme.px(width))
        self.amount.returnPressed.connect(lambda: self._do(self._blast) if self.amount.text().strip() else None)
        heal = Button("Heal", lambda: self._do(lambda: HealAll(tuple(self._half), self.amount.get())))
        blow = row(
            Label("Hit"),
            self._who,
            Label("for"),
            self.amount,
            self._type,
            Button("Apply ↵", lambda: self._do(self._blast), "main"),
            heal,
            None,
        )
        saves = row(self._save, Button("Saving throw…", lambda: SaveForm(desk).open()), None)
        self._odds = BlastOdds(desk)
        for choice in (self.amount, self._type, self._save):
            on_change(choice, self._reprice)
        self.setLayout(
            column(blow, self._odds, saves, Label("Half damage, with no roll, for", "small"), listing, margin=(12, 9))
        )

    def refresh(self) -> None:
        selected = self._desk.selected
        self._who.setText(self._desk.state.named(selected))
        self._type.offer(self._desk.state.book.damage_types())
        if list(self._half) != [one.id for one in selected]:
            ticked = {key for key, check in self._half.items() if check.get()}
            self._half = {one.id: Check(one.name[-30:]) for one in selected}
            for key, check in self._half.items():
                check.put(key in ticked)
                check.setAccessibleName(f"Half for {check.accessibleName()}")
                on_change(check, self._reprice)
            self._halves.set_items(self._half.values())
        self._reprice()

    def _reprice(self) -> None:
        self._odds.price(unless_refused(self._blast))

    def _blast(self) -> Blast:
        halved = tuple(key for key, check in self._half.items() if check.get())
        return Blast(tuple(self._half), self.amount.get(), self._type.get(), halved, self._save.get())

    def _do(self, build: Callable[[], Action]) -> None:
        try:
            self._desk.perform(build(), self._done)
        except Refusal as refusal:
            self._desk.refused.emit(str(refusal))

    def _done(self) -> None:
        self.amount.clear()
        for check in self._half.values():
            check.put(False)
