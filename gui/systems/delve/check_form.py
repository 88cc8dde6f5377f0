"""A Delve attribute check."""

from core.base.record import Modifier
from core.combat.action import Action
from core.rules.creature import Creature
from core.systems.delve.actions import AttributeCheck
from core.systems.delve.sheet import ATTRIBUTES, DEFENDED
from gui.components.form import Form
from gui.session.context import ViewContext
from gui.widgets.fields import CheckBox, Dropdown, TextField


class CheckForm(Form):
    def __init__(self, context: ViewContext, creature: Creature, attribute: str = "agi") -> None:
        super().__init__(context, f"A check for {creature.name}", "Roll")
        self._target = creature.id
        present = context.state.on_side("foes") + context.state.on_side("party")
        others = {one.id: one.name for one in present if one.id != creature.id and not one.dead}
        self._attribute = Dropdown("Attribute", ATTRIBUTES)
        self._attribute.put(attribute)
        self._against = Dropdown("Against", {None: "A number"} | others)
        self._number = TextField("Number to reach", Modifier, required=True)
        self._defence = Dropdown("Their", {"armor": "Armor"} | {key: f"{ATTRIBUTES[key]} defence" for key in DEFENDED})
        self._risky = CheckBox("An Attack or Risky action", "Finishing one leaves a dying creature unconscious.")
        self.line((self._attribute, 2), (self._against, 2), (self._defence, 2))
        self.line((self._number, 2), (self._risky, 4))
        self.first = self._number
        self._against.currentIndexChanged.connect(self._enable)
        self._enable()

    def _enable(self) -> None:
        self._number.setEnabled(self._against.get() is None)
        self._defence.setEnabled(self._against.get() is not None)

    def action(self) -> Action:
        against = self._against.get()
        number = None if against else self._number.get()
        return AttributeCheck(
            self._target, self._attribute.get(), number, against, self._defence.get(), self._risky.get()
        )
