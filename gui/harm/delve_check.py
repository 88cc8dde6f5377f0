"""A Delve attribute check."""

from core.actions.action import Action
from core.creature import Creature
from core.harm.delve.actions import AttributeCheck
from core.harm.delve.sheet import ATTRIBUTES, DEFENDED
from core.record import Modifier
from gui.desk import Desk
from gui.forms.form import Form
from gui.widgets.fields import Check, Choice, Entry


class CheckForm(Form):
    def __init__(self, desk: Desk, creature: Creature, attribute: str = "agi") -> None:
        super().__init__(desk, f"A check for {creature.name}", "Roll")
        self._target = creature.id
        present = desk.state.on_side("foes") + desk.state.on_side("party")
        others = {one.id: one.name for one in present if one.id != creature.id and not one.dead}
        self._attribute = Choice("Attribute", ATTRIBUTES)
        self._attribute.put(attribute)
        self._against = Choice("Against", {None: "A number"} | others)
        self._number = Entry("Number to reach", Modifier, required=True)
        self._defence = Choice("Their", {"armor": "Armor"} | {key: f"{ATTRIBUTES[key]} defence" for key in DEFENDED})
        self._risky = Check("An Attack or Risky action", "Finishing one leaves a dying creature unconscious.")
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
