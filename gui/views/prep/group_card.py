"""One group of an encounter. It is a copy, so changing it leaves the bestiary alone."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent

from core.base.record import Name, Positive
from core.base.refusal import Refusal
from core.base.words import listed
from core.campaign.encounter import Group
from core.rules.abilities import Score
from core.rules.weapons import routines
from gui.session.context import ViewContext
from gui.views.forms.creature_fields import CombatNumberField
from gui.widgets import theme
from gui.widgets.fields import CheckBox, DiceField, TextField, labelled, on_change
from gui.widgets.layout import Box, column, row
from gui.widgets.text import Button, Elided, Label, Toggle, sentence, set_tone


class GroupCard(Box):
    def __init__(
        self,
        context: ViewContext,
        change: Callable[[Group | None, str], object],
        tune: Callable[[], object],
        renew: Callable[[], object],
    ) -> None:
        """`change` is given the group and what was done to it, and may refuse."""
        super().__init__(role="card")
        self._context, self._change, self._tune = context, change, tune
        self.group: Group | None = None
        self._filling = False
        self._name, self.count = TextField("Foe", Name, required=True), DiceField("How many", required=True)
        self._hp, self._ac = (
            DiceField("HP", required=True),
            CombatNumberField("AC", context.state.book, 10, required=True),
        )
        self._ac.setAccessibleName("AC")
        self._morale, self._arrives = TextField("Morale", Score), TextField("Comes in round", Positive, example="1")
        self._hidden, self._attacks = CheckBox("Hidden", "From the player screen"), Elided(role="small")
        self._back = CheckBox("Back", "In the back rank")
        self._error = Label(role="small", tone="grave", wrap=True)
        self._error.hide()
        self._tuned = Toggle("Tune", tune, "Chart the risk against this group's size")
        remove = Button("×", lambda: change(None, ""), "small", "Take this group out")
        remove.setAccessibleName("Remove the group")
        again = Button("↻", renew, "small", "Copy this monster from the bestiary again, with any changes made there")
        again.setAccessibleName("Copy from the bestiary again")
        numbers = ((self.count, 62), (self._hp, 64), (self._ac, 40), (self._morale, 44), (self._arrives, 46))
        for field, width in numbers:
            field.setFixedWidth(theme.px(width))
        fields = [labelled(field, "Round" if field is self._arrives else "") for field, _ in numbers]
        self._arrives.setToolTip("The round in which they arrive")
        named = row((self._name, 1), self._tuned, again, remove, gap=4)
        below = row((self._attacks, 1), self._back, self._hidden)
        self.setLayout(column(named, row(*fields, None, gap=4), below, self._error, gap=3, margin=(8, 4)))
        for entry in self.findChildren(TextField):
            on_change(entry, partial(self._edited, entry.accessibleName()))
        on_change(self._back, partial(self._edited, "Rank"))
        on_change(self._hidden, partial(self._edited, "Hidden"))

    def show_group(self, group: Group, tuned: bool) -> None:
        self._tuned.setChecked(tuned)
        set_tone(self, "gold" if tuned else "")
        foe = group.creature
        self.setAccessibleName(f"Group of {foe.name}")
        if group == self.group:
            return
        self.group, self._filling = group, True
        for field, value in (
            (self._name, foe.name),
            (self.count, group.count),
            (self._hp, foe.hp if group.roll_hp is None else group.roll_hp),
            (self._ac, foe.ac),
            (self._morale, foe.morale),
            (self._arrives, foe.arrives),
            (self._hidden, foe.hidden),
            (self._back, foe.rank == "back"),
        ):
            field.put(value)
        self._filling = False
        self._error.hide()
        self._hp.setEnabled(foe.HAS_HP)
        ways = [
            listed([f"{one.name} {one.damage}{f' +{one.rider.name}' if one.rider else ''}" for one in routine])
            for routine in routines(foe.attacks)
        ]
        to_hit = self._context.state.rules.combat.to_hit(foe.attack_bonus)
        said = f"{to_hit}: {', or '.join(ways)}" if ways else "no attacks"
        self._attacks.setText("; ".join([said, *(one.name for one in foe.powers)]))

    def _read(self, was: Group) -> Group:
        hp, late = self._hp.get(), self._arrives.get() or 1
        foe = was.creature.but(
            name=self._name.get(),
            ac=self._ac.get(),
            morale=self._morale.get(),
            arrives=late if late > 1 else None,
            hidden=self._hidden.get(),
            rank="back" if self._back.get() else "front",
        )
        if isinstance(hp, int) and hp != foe.hp:
            if hp < 1:
                raise Refusal("HP: give a number from 1 up, or dice.")
            foe = foe.but(hp=hp, max_hp=hp)
        return Group(foe, self.count.get(), hp if isinstance(hp, str) else None)

    def _edited(self, field: str) -> None:
        if self._filling or not (was := self.group):
            return
        try:
            self.group = self._read(was)
            self._change(self.group, field)
            self._error.hide()
        except Refusal as refusal:
            self.group = was
            self._error.setText(f"{sentence(str(refusal))} The group is still {was}.")
            self._error.show()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._tune()
