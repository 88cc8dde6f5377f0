"""Setting up a fight, and calling for saving throws."""

from core.actions.action import Action
from core.actions.fight import StartFight
from core.actions.many import SavingThrow
from core.classes import SAVES
from core.combat.options import INITIATIVE
from core.combat.order import turn_order
from core.record import Modifier
from core.state import Title
from gui.desk import Desk
from gui.forms.form import Form
from gui.widgets.fields import Choice, Entry
from gui.widgets.text import Label

_SURPRISE = {"nobody": "Nobody", "roll": "Roll for both sides", "party": "The party", "foes": "The foes"}
_ACROSS = 3


class FightSetup(Form):
    def __init__(self, desk: Desk) -> None:
        options = desk.state.rules.combat
        super().__init__(desk, "Set up the fight", "Start", tall=options.by_creature)
        self._title, self._surprise = (
            Entry("Title", Title, example="Ambush at the ford"),
            Choice("Surprised", _SURPRISE),
        )
        self.line((self._title, 4), (self._surprise, 2))
        how = f"Initiative: {INITIATIVE[options.initiative].lower()}. The Rules lab has the other ways."
        self.body.addWidget(Label(how, "small", wrap=True))
        sides = {"party": "The party's roll", "foes": "The foes' roll"} if options.initiative == "side" else {}
        self._rolls = {side: Entry(name, Modifier, example="not rolled yet") for side, name in sides.items()}
        for creature in turn_order(desk.state) if options.by_creature else ():
            if not creature.dead:
                self._rolls[creature.id] = Entry(f"{creature.name[-24:]}'s roll", Modifier, example="not rolled yet")
                self._rolls[creature.id].put(creature.initiative)
        fields = list(self._rolls.values())
        for start in range(0, len(fields), _ACROSS):
            self.line(*((field, 2) for field in fields[start : start + _ACROSS]))

    def action(self) -> Action:
        typed = {who: field.get() for who, field in self._rolls.items() if field.get() is not None}
        return StartFight(self._title.get() or "", self._surprise.get(), typed)


class SaveForm(Form):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, f"A saving throw for {desk.state.named(desk.selected)}", "Roll")
        self._targets = tuple(one.id for one in desk.selected)
        self._against = Choice("Against", {save: "death or poison" if save == "death" else save for save in SAVES})
        self._bonus = Entry("Bonus", Modifier, example="0")
        self.line((self._against, 3), self._bonus)

    def action(self) -> Action:
        return SavingThrow(self._targets, self._against.get(), self._bonus.get() or 0)
