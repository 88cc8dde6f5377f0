"""Putting a condition on the selected creatures."""

from core.base.record import Modifier, Name, Positive
from core.base.refusal import Refusal
from core.base.validation import checked
from core.base.words import capital
from core.campaign.actions.conditions import AddCondition, AddConditions
from core.combat.action import Action
from core.combat.order import turn_order
from core.rules.condition import AFFECTED, Condition
from gui.components.form import Form, add_line
from gui.session.context import ViewContext
from gui.widgets.fields import CheckBox, DiceField, Dropdown, Field, TextField, typed
from gui.widgets.layout import Box, column
from gui.widgets.text import Button


class ConditionForm(Form):
    def __init__(self, context: ViewContext) -> None:
        targets = [one for one in context.selection.creatures if not one.dead]
        super().__init__(context, f"A condition for {context.state.named(targets)}", "Add")
        self._targets = tuple(one.id for one in targets)
        others = {
            one.id: f"{one.name}'s turn" for one in turn_order(context.state) if one not in targets and not one.dead
        }
        self._until = CheckBox("Ends on First Aid")
        self._fields: dict[str, Field] = {
            "name": TextField("Condition", Name, required=True, example="prone, blessed, asleep"),
            "rounds": TextField("Rounds", Positive, example="no end"),
            "turns": TextField("Turns", Positive, example="10 min"),
            "days": TextField("Days", Positive),
            "on": Dropdown("Rounds are counted on", {None: "Their own turn"} | others),
            "disabling": CheckBox(
                "Cannot act", "As with sleep or paralysis: the creature is down, and attacks on it hit."
            ),
            **{key: TextField("AC" if key == "ac" else capital(key), Modifier, example="+0") for key in AFFECTED},
            "hurts": DiceField("Hurts each round"),
        }
        of = self._fields
        self.line((of["name"], 3), of["rounds"], of["turns"], of["days"])
        self.line((of["on"], 2), (self._until, 2), (of["disabling"], 2))
        numbers = column()
        add_line(numbers, *(of[key] for key in (*AFFECTED, "hurts")))
        shown = Box(numbers)
        shown.hide()
        self.body.addWidget(shown)
        self.buttons.addWidget(
            Button("Numbers…", lambda: shown.setVisible(shown.isHidden()), hint="What it adds to rolls")
        )

    def action(self) -> Action:
        keys = typed(self._fields) | {"until": "first_aid" if self._until.get() else None}
        condition = checked({key: value for key, value in keys.items() if value is not None}, Condition).as_usual()
        if not self._targets:
            raise Refusal("nobody living is selected.")
        return (
            AddCondition(self._targets[0], condition)
            if len(self._targets) == 1
            else AddConditions(self._targets, condition)
        )
