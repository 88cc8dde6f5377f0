"""Doing things to the selected creature."""

from collections.abc import Callable
from functools import partial
from typing import Any, cast

from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from core.base.refusal import Refusal, unless_refused
from core.campaign.actions.company import CheckLoyalty, Promote
from core.campaign.actions.fight import EndTurn
from core.campaign.actions.roster import Retire
from core.campaign.actions.wounds import Damage, Heal, Raise, Restore
from core.campaign.state import State
from core.combat.action import Action
from core.combat.order import other
from core.combat.turns import presumed_attacker, presumed_weapon
from core.dice.notation import check_amount
from core.rules.creature import Creature
from core.rules.doom_track import PoolDice
from core.rules.hits import has_defences
from gui.components.prices import BlowOdds
from gui.session.context import ViewContext
from gui.systems.registry import SYSTEM_VIEWS
from gui.systems.system_view import SystemWidget
from gui.views.forms.combat import SaveForm
from gui.views.forms.condition import ConditionForm
from gui.views.forms.peril import PerilForm
from gui.views.forms.sheet import SheetForm, hire_for
from gui.widgets import theme
from gui.widgets.fields import AmountField, Dropdown, TextField, on_change
from gui.widgets.flow import FlowBox
from gui.widgets.layout import Box, column, row
from gui.widgets.text import Button, Elided, Label, add_item, menu_of, sentence


class HitBar(Box):
    def __init__(self, context: ViewContext) -> None:
        super().__init__(role="card")
        self._context = context
        self._armed_as: object = None
        self._typed_for = ""
        self._error = Label(tone="grave", wrap=True)
        self._verb, self._who, self._for = Label("Hit"), Elided(role="name"), Label("with Peril")
        self._amount = AmountField("5 or +4")
        self._by = Dropdown("Dealt by")
        self._by.setToolTip("Who is credited with it, and whose weapon it is")
        self._turn: tuple[State, str] | None = None
        self._peril = TextField("Peril of the hit", PoolDice, example="1")
        self._type = Dropdown("Damage type")
        self._made = Dropdown("Made of", {None: "ordinary", "silver": "silver", "magic": "magic"})
        for field, width in ((self._verb, 30), (self._amount, 68), (self._peril, 48)):
            field.setFixedWidth(theme.px(width))
        for choice in (self._type, self._made, self._by):
            choice.setMinimumWidth(theme.px(76 if choice is self._type else 60))
            choice.setMaximumWidth(theme.px(100))
        for entry in (self._amount, self._peril):
            entry.returnPressed.connect(self._entered)
            entry.textEdited.connect(self._clear_error)
        self._heal = Button("Heal", self._heal_pressed, hint="Or type + before the amount")
        self._odds, self._apply = BlowOdds(context), Button("Apply ↵", self._deal, "main", "Enter")
        self._who.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._who.setMinimumWidth(theme.px(64))
        self._apply.setFixedWidth(theme.px(76))
        self._error.setFixedHeight(self._odds.height())
        self._blow = Box(
            row(
                self._verb,
                (self._who, 1),
                self._for,
                self._amount,
                self._peril,
                (self._type, 1),
                (self._made, 1),
                (self._by, 1),
                self._apply,
                self._heal,
                gap=5,
            )
        )
        self._dead = Elided(tone="muted")
        self._controls = {harm: part for harm, view in SYSTEM_VIEWS.items() if (part := view.controls(context))}
        for typed in (self._amount, self._peril, self._type, self._made):
            on_change(typed, self._preview)
        for choice in (choice for part in self._controls.values() for choice in part.findChildren(Dropdown)):
            on_change(choice, self._preview)
        for entry in (entry for part in self._controls.values() for entry in part.findChildren(TextField)):
            entry.returnPressed.connect(self._amount.setFocus)
            on_change(entry, self._preview)
        self._by.activated.connect(self._arm)
        context.selection.guard = self._guard
        act = context.on_selected
        restore = Button("Restore…", hint="Make a lost part whole")
        menu_of(restore, self._list_losses)
        # Each button, and when the selected creature has a use for it.
        self._common: dict[QWidget, Callable[[Creature], object]] = {
            Button("Raise", lambda: act(Raise), hint="Bring them back to life"): lambda one: (
                one.dead and not one.permanently_dead
            ),
            Button("Bury", lambda: act(Retire), hint="Off the roster, and into the graveyard"): lambda one: (
                one.dead and one.side == "party"
            ),
            Button("Condition…", lambda: ConditionForm(context).open()): lambda one: not one.dead,
            Button("Saving throw…", lambda: SaveForm(context).open()): lambda one: (
                not one.dead
                and SYSTEM_VIEWS[one.harm].is_old_school(
                    one.harm if one.side == "party" else context.state.usual_system, context.state
                )
            ),
            Button("Perilous roll…", lambda: PerilForm(context, self._target()).open()): lambda one: (
                one.doom and not one.dead
            ),
            Button("End of turn", lambda: act(EndTurn), hint="Run their end of turn, outside a fight"): lambda one: (
                not one.dead and not context.state.fight
            ),
            restore: lambda one: one.lost() and not one.dead,
            Button("Loyalty", lambda: act(CheckLoyalty), hint="Roll 2d6 against it"): lambda one: (
                one.employer and not one.dead
            ),
            Button("Promote", lambda: act(Promote), hint="To a full character"): lambda one: (
                one.employer and not one.dead
            ),
            Button(
                "Hire…", lambda: hire_for(context, self._target()), hint="A retainer for this character"
            ): lambda one: one.side == "party" and not (one.employer or one.dead or context.state.fight),
            Button(
                "Sheet…", lambda: SheetForm(context, self._target()).open(), hint="Edit, bench, retire or delete"
            ): lambda one: True,
        }
        for harm, part in self._controls.items():
            own = {widget: partial(_is_for, harm, applies) for widget, applies in part.buttons.items()}
            self._common = {**own, **self._common}
            for choice in (one for one in own if isinstance(one, Dropdown)):
                on_change(choice, self._preview)
        self._buttons = common = FlowBox(gap=6)
        common.set_items(self._common)
        self.setLayout(
            column(
                self._blow, self._dead, self._error, self._odds, *self._controls.values(), common, gap=4, margin=(10, 6)
            )
        )

    def _target(self) -> Creature:
        return cast(Creature, self._context.selection.creature)

    def field(self) -> TextField:
        return self._amount if self._peril.isHidden() else self._peril

    def refresh(self, creature: Creature) -> None:
        self._who.setText(creature.name)
        self._for.setVisible(not creature.TAKES_DAMAGE)
        state = self._context.state
        self._type.offer(state.damage_types())
        self._offer_attackers(creature)
        self._dead.setText(f"{creature.name} is dead. {creature.cause}")
        self._clear_error()
        self._odds.setVisible(not creature.dead)
        if self._typed_for not in ("", creature.id) and self._amount.heals:
            self._amount.clear()
        self._typed_for = creature.id
        for numeric in (self._amount, self._heal):
            numeric.setVisible(creature.TAKES_DAMAGE)
        self._type.setVisible(creature.TAKES_DAMAGE and (creature.READS_DAMAGE_TYPE or has_defences(creature)))
        self._made.setVisible(bool(creature.harmed_only_by))
        self._peril.setVisible(not creature.TAKES_DAMAGE)
        self._blow.setVisible(not creature.dead)
        self._dead.setVisible(creature.dead)
        self._buttons.show_only({button: bool(applies(creature)) for button, applies in self._common.items()})
        for harm, part in self._controls.items():
            part.setVisible(harm == creature.harm and not creature.dead)
            if harm == creature.harm:
                part.follow(creature)
        self._preview()

    def _part(self) -> SystemWidget | None:
        return self._controls.get(self._context.selection.creature.harm) if self._context.selection.creature else None

    def _guard(self) -> dict[str, Any]:
        part = self._part()
        return part.blow_keys() if part else {}

    def _offer_attackers(self, target: Creature) -> None:
        """The GM's choice stands until the table changes."""
        state = self._context.state
        enemies = state.standing(other(target.side)) if state.fight else ()
        self._by.offer({None: "by…"} | {one.id: one.name for one in enemies})
        self._by.setVisible(bool(enemies))
        if not self._turn or self._turn[0] is not state or self._turn[1] != target.side:
            self._turn, attacker = (state, target.side), presumed_attacker(state, target)
            self._by.put(attacker.id if attacker else None)
            self._arm()

    def _arm(self) -> None:
        """The type follows each new attacker's weapon, and otherwise stays as the GM left it."""
        state = self._context.state
        attacker = state.by_id(self._by.get())
        weapon = presumed_weapon(state, attacker, self._target())
        if (armed_as := attacker and attacker.attacks and (attacker.id, weapon.name, weapon.made)) != self._armed_as:
            self._armed_as = armed_as
            self._made.put(weapon.made)
            if armed_as:
                self._type.put(weapon.type)

    def _preview(self) -> None:
        heals = self._amount.heals and not self._amount.isHidden()
        self._verb.setText("Heal" if heals else "Hit")
        self._apply.say("Heal ↵" if heals else "Apply ↵")
        for of_a_blow in (self._type, self._made, self._by):
            of_a_blow.setEnabled(not heals)
        self._heal.setEnabled(not heals or self._amount.text().strip() == "+")
        if part := self._part():
            part.offer_amount(None if heals else self._amount.get_or(None))
        if target := self._context.selection.creature:
            # Who strikes makes no difference to the blow.
            build = self._healing if heals else partial(self._damage, None)
            self._odds.follow(unless_refused(build) if self.field().text().strip() else None, target)

    def _heal_pressed(self) -> None:
        if self._amount.text().strip("+ "):
            self._perform(self._healing)
        else:
            self._amount.setFocus()
            self._amount.setText("" if self._amount.heals else "+")

    def _deal(self) -> None:
        heals = self._amount.heals and not self._amount.isHidden()
        self._perform(self._healing if heals else partial(self._damage, self._by.get()))

    def _clear_error(self) -> None:
        self._error.hide()
        self._odds.show()

    def _list_losses(self, menu: QMenu) -> None:
        for lost in self._target().lost():
            add_item(
                menu, f"Restore the {lost}", partial(self._context.runner.perform, Restore(self._target().id, lost))
            )

    def _entered(self) -> None:
        # One Enter too many, after a run of rolls, must not strike anyone.
        if self.field().text().strip():
            self._deal()

    def _damage(self, by: str | None) -> Action:
        target = self._target()
        made = self._made.get() if target.harmed_only_by else None
        if target.TAKES_DAMAGE:
            return Damage(
                target.id, self._read_amount(), self._type.get(), by, made=made, **self._context.selection.guard()
            )
        peril = self._peril.get()
        return Damage(target.id, by=by, peril=1 if peril is None else peril, made=made)

    def _healing(self) -> Action:
        part = self._part()
        return Heal(self._target().id, self._read_amount(), **(part.healing_keys() if part else {}))

    def _read_amount(self) -> Any:
        if not self._amount.text().strip("+ "):
            raise Refusal("type an amount first: a number, or dice such as 1d8+1.")
        check_amount(self._amount.get(), "the amount")
        return self._amount.get()

    def _perform(self, build: Callable[[], Action]) -> None:
        try:
            self._context.runner.perform(build(), self.field().clear, self._complain)
        except Refusal as refusal:
            self._complain(str(refusal))

    def _complain(self, message: str) -> None:
        self._error.setText(sentence(message))
        self._odds.hide()
        self._error.show()
        self.field().setFocus()
        self._amount.selectAll()


def _is_for(harm: str, applies: Callable[[Creature], object], creature: Creature) -> object:
    return creature.harm == harm and not creature.dead and applies(creature)
