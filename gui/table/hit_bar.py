"""Doing things to the selected creature."""

from typing import Any, cast

from core.actions.action import Action
from core.actions.fight import EndTurn
from core.actions.wounds import Damage, Heal, Raise
from core.combat.turns import presumed_attacker
from core.creature import Creature
from core.dice.notation import check_amount
from core.doom.hours import PoolDice
from core.refusal import Refusal
from gui.desk import Desk
from gui.forms.peril import PerilForm
from gui.forms.sheet import Sheet
from gui.forms.short import ConditionForm
from gui.harm.registry import FACES
from gui.widgets.fields import Choice, DiceEntry, Entry
from gui.widgets.layout import Box, column, row
from gui.widgets.text import Button, Elided, Label, sentence


class HitBar(Box):
    def __init__(self, desk: Desk) -> None:
        super().__init__(role="card")
        self._desk = desk
        self._armed_as = ""
        self._error = Label(tone="grave", wrap=True)
        self._who, self._for = Elided(role="name"), Label()
        self._amount = DiceEntry("Amount", required=True, example="5 or 1d8")
        self._peril = Entry("Peril of the hit", PoolDice, example="1")
        self._type = Choice("Damage type")
        for field, width in ((self._amount, 78), (self._peril, 48), (self._type, 98)):
            field.setFixedWidth(width)
        for entry in (self._amount, self._peril):
            entry.returnPressed.connect(self._entered)
            entry.textEdited.connect(self._error.hide)
        self._heal = Button("Heal", self._mend, hint="Heal by this amount")
        blow = row(Label("Hit"), self._who, self._for, self._amount, self._peril, self._type)
        blow.addWidget(Button("Apply ↵", self._hit, "main", "Deal the damage (Enter)"))
        blow.addWidget(self._heal)
        blow.addStretch(1)
        self._blow = Box(blow)
        self._dead = Elided(tone="muted")
        self._controls = {harm: part for harm, face in FACES.items() if (part := face.controls(desk))}
        self._raise = Button("Raise", lambda: desk.on_selected(Raise), hint="Bring them back to life")
        self._condition = Button("Condition…", lambda: ConditionForm(desk, self._target()).open())
        self._roll = Button("Perilous roll…", lambda: PerilForm(desk, self._target()).open())
        self._end_turn = Button(
            "End of turn", lambda: desk.on_selected(EndTurn), hint="Run their end of turn, outside a fight"
        )
        sheet = Button("Sheet…", lambda: Sheet(desk, self._target()).open(), hint="Edit, retire or delete")
        common = row(self._raise, self._condition, self._roll, self._end_turn, sheet, None)
        self.setLayout(column(self._blow, self._dead, self._error, *self._controls.values(), common, margin=(12, 9)))

    def _target(self) -> Creature:
        return cast(Creature, self._desk.creature)

    def field(self) -> Entry:
        return self._amount if self._peril.isHidden() else self._peril

    def refresh(self, creature: Creature) -> None:
        self._who.setText(creature.name)
        self._for.setText("for" if creature.TAKES_DAMAGE else "with Peril")
        self._type.offer(self._desk.state.book.damage_types())
        # The type follows each new attacker's weapon, and otherwise stays as the GM left it.
        attacker = presumed_attacker(self._desk.state, creature)
        if attacker and attacker.attacks and attacker.id != self._armed_as:
            self._armed_as = attacker.id
            self._type.put(attacker.attacks[0].type)
        self._dead.setText(f"{creature.name} is dead. {creature.cause}")
        self._error.hide()
        for numeric in (self._amount, self._type, self._heal):
            numeric.setVisible(creature.TAKES_DAMAGE)
        self._peril.setVisible(not creature.TAKES_DAMAGE)
        for widget, shown in (
            (self._blow, not creature.dead),
            (self._dead, creature.dead),
            (self._raise, creature.dead),
            (self._condition, not creature.dead),
            (self._roll, not creature.dead and creature.doom is not None),
            (self._end_turn, not creature.dead and not self._desk.state.fight),
        ):
            widget.setVisible(shown)
        for harm, part in self._controls.items():
            part.setVisible(harm == creature.harm and not creature.dead)
            if harm == creature.harm:
                part.show_creature(creature)

    def _entered(self) -> None:
        # One Enter too many, after a run of rolls, must not strike anyone.
        if self.field().text().strip():
            self._hit()

    def _hit(self) -> None:
        target = self._target()
        attacker = presumed_attacker(self._desk.state, target)
        by = attacker.id if attacker else None
        try:
            if target.TAKES_DAMAGE:
                self._perform(Damage(target.id, self._read_amount(), self._type.get(), by))
            else:
                peril = self._peril.get()
                self._perform(Damage(target.id, by=by, peril=1 if peril is None else peril))
        except Refusal as refusal:
            self._complain(str(refusal))

    def _mend(self) -> None:
        target = self._target()
        first: Any = self._controls[target.harm].treats_first() if target.harm in self._controls else ()
        try:
            self._perform(Heal(target.id, self._read_amount(), first))
        except Refusal as refusal:
            self._complain(str(refusal))

    def _read_amount(self) -> Any:
        if not self._amount.text().strip():
            raise Refusal("type an amount first: a number, or dice such as 1d8+1.")
        check_amount(self._amount.get(), "the amount")
        return self._amount.get()

    def _perform(self, action: Action) -> None:
        self._desk.perform(action, self.field().clear, self._complain)

    def _complain(self, message: str) -> None:
        self._error.setText(sentence(message))
        self._error.show()
        self.field().setFocus()
        self._amount.selectAll()
