"""The hit bar's form when several creatures are selected."""

from collections.abc import Callable

from core.base.refusal import Refusal, unless_refused
from core.campaign.actions.conditions import EndConditions
from core.campaign.actions.many import Blast, HealAll, Slay
from core.combat.action import Action
from core.rules.classes import SAVES
from core.rules.condition import effect_name
from gui.components.prices import BlastOdds
from gui.session.context import ViewContext
from gui.views.forms.combat import open_save
from gui.views.forms.condition import ConditionForm
from gui.widgets import theme
from gui.widgets.fields import AmountField, CheckBox, Dropdown, on_change
from gui.widgets.flow import FlowBox
from gui.widgets.layout import Box, FittedScroll, column, row
from gui.widgets.text import Button, Elided, Label


class ManyBar(Box):
    def __init__(self, context: ViewContext) -> None:
        super().__init__(role="card")
        self._context = context
        self._who, self._type = Elided(role="name"), Dropdown("Damage type")
        self.amount = AmountField("3d6 or +4")
        self._verb, self._apply = Label("Hit"), Button("Apply ↵", self._deal, "main")
        self._save = Dropdown(
            "Save for half", {None: "No save"} | {save: f"Save against {save} for half" for save in SAVES}
        )
        self._half: dict[str, CheckBox] = {}
        self._halves = FlowBox(gap=12)
        listing = FittedScroll(column(self._halves))
        listing.setMaximumHeight(theme.px(66))
        for field, width in (
            (self._verb, 30),
            (self._apply, 76),
            (self.amount, 80),
            (self._type, 98),
            (self._save, 240),
        ):
            field.setFixedWidth(theme.px(width))
        self.amount.returnPressed.connect(lambda: self._deal() if self.amount.text().strip() else None)
        heal = Button("Heal", lambda: self._do(self._healing), hint="Or type + before the amount")
        blow = row(
            self._verb,
            self._who,
            Label("for"),
            self.amount,
            self._type,
            self._apply,
            heal,
            None,
        )
        self._wake = Button("Wake", lambda: self._do(lambda: EndConditions(tuple(self._half), "asleep")))
        self._slay = Button("Slay", lambda: self._do(lambda: Slay(tuple(self._half))), "grave", "They are helpless")
        more = (
            Button("Saving throw…", lambda: open_save(context)),
            Button("Condition…", lambda: ConditionForm(context).open()),
        )
        saves = FlowBox(self._save, *more, self._wake, self._slay, gap=6)
        self._odds = BlastOdds(context)
        for choice in (self.amount, self._type, self._save):
            on_change(choice, self._reprice)
        self.setLayout(
            column(blow, saves, Label("Half damage, with no roll, for", "small"), listing, self._odds, margin=(12, 9))
        )

    def refresh(self) -> None:
        selected = self._context.selection.creatures
        living = [one for one in selected if not one.dead]
        self._slay.setVisible(bool(living) and all(one.helpless() for one in living))
        self._wake.setVisible(any(effect_name(held.name) == "asleep" for one in living for held in one.conditions))
        self._who.setText(self._context.state.named(selected))
        self._type.offer(self._context.state.damage_types())
        if list(self._half) != [one.id for one in selected]:
            ticked = {key for key, check in self._half.items() if check.get()}
            self._half = {one.id: CheckBox(one.name[-30:]) for one in selected}
            for key, check in self._half.items():
                check.put(key in ticked)
                check.setAccessibleName(f"Half for {check.accessibleName()}")
                on_change(check, self._reprice)
            self._halves.set_items(self._half.values())
        self._reprice()

    def _reprice(self) -> None:
        heals = self.amount.heals
        self._verb.setText("Heal" if heals else "Hit")
        self._apply.say("Heal ↵" if heals else "Apply ↵")
        self._odds.price(None if heals else unless_refused(self._blast))

    def _deal(self) -> None:
        self._do(self._healing if self.amount.heals else self._blast)

    def _healing(self) -> HealAll:
        return HealAll(tuple(self._half), self.amount.get())

    def _blast(self) -> Blast:
        halved = tuple(key for key, check in self._half.items() if check.get())
        return Blast(tuple(self._half), self.amount.get(), self._type.get(), halved, self._save.get())

    def _do(self, build: Callable[[], Action]) -> None:
        try:
            self._context.runner.perform(build(), self._done)
        except Refusal as refusal:
            self._context.shell.refused.emit(str(refusal))

    def _done(self) -> None:
        self.amount.clear()
        for check in self._half.values():
            check.put(False)
