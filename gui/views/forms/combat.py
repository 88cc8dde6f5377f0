"""Setting up a fight, and calling for saving throws."""

from core.base.record import Modifier
from core.campaign.actions.fight import StartFight
from core.campaign.actions.many import SavingThrow
from core.combat.action import Action
from core.combat.order import turn_order
from core.combat.tabletop import Title, Width
from core.rules.classes import SAVES
from core.rules.combat_options import INITIATIVE
from gui.components.form import Form
from gui.session.context import ViewContext
from gui.systems.registry import SYSTEM_VIEWS
from gui.widgets.fields import Dropdown, TextField
from gui.widgets.text import Label

_SURPRISE = {"nobody": "Nobody", "roll": "Roll for both sides", "party": "The party", "foes": "The foes"}
_ACROSS = 3


class StartFightForm(Form):
    def __init__(self, context: ViewContext) -> None:
        options = context.state.rules.combat
        super().__init__(context, "Set up the fight", "Start", tall=options.by_creature)
        self._title, self._surprise = (
            TextField("Title", Title, example="Ambush at the ford"),
            Dropdown("Surprised", _SURPRISE),
        )
        self._abreast = TextField("Abreast", Width, example="any")
        self._abreast.put(context.state.abreast)
        self.line((self._title, 3), (self._surprise, 2), self._abreast)
        how = f"Initiative: {INITIATIVE[options.initiative].lower()}. The Rules lab has the other ways."
        self.body.addWidget(Label(how, "small", wrap=True))
        sides = {"party": "The party's roll", "foes": "The foes' roll"} if options.initiative == "side" else {}
        self._rolls = {side: TextField(name, Modifier, example="not rolled yet") for side, name in sides.items()}
        for creature in turn_order(context.state) if options.by_creature else ():
            if not creature.dead:
                self._rolls[creature.id] = TextField(
                    f"{creature.name[-24:]}'s roll", Modifier, example="not rolled yet"
                )
                self._rolls[creature.id].put(creature.initiative)
        fields = list(self._rolls.values())
        for start in range(0, len(fields), _ACROSS):
            self.line(*((field, 2) for field in fields[start : start + _ACROSS]))

    def action(self) -> Action:
        typed = {who: field.get() for who, field in self._rolls.items() if field.get() is not None}
        return StartFight(self._title.get() or "", self._surprise.get(), typed, self._abreast.get())


class SaveForm(Form):
    def __init__(self, context: ViewContext) -> None:
        super().__init__(context, f"A saving throw for {context.state.named(context.selection.creatures)}", "Roll")
        self._targets = tuple(one.id for one in context.selection.creatures)
        self._against = Dropdown("Against", {save: "death or poison" if save == "death" else save for save in SAVES})
        self._bonus = TextField("Bonus", Modifier, example="0")
        self.line((self._against, 3), self._bonus)

    def action(self) -> Action:
        return SavingThrow(self._targets, self._against.get(), self._bonus.get() or 0)


def open_save(context: ViewContext) -> None:
    """A saving throw, or what the one selected has in its place."""
    first, *others = context.selection.creatures
    own = None if others else SYSTEM_VIEWS[first.harm].save_form(context, first)
    (own or SaveForm(context)).open()
