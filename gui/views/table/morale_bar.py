"""The prompt to check morale, and the GM's say in what follows."""

from core.campaign.actions.morale import CheckMorale, Flee, StandFirm
from gui.session.context import ViewContext
from gui.widgets.layout import Box, row
from gui.widgets.text import Button, Elided


class MoraleBar(Box):
    def __init__(self, context: ViewContext) -> None:
        super().__init__(role="card")
        self.setProperty("tone", "gold")
        self._context = context
        self._said = Elided()
        self._go = Button("", lambda: answer_morale(context), "small", context.menu.hint("morale"))
        stand = Button(
            "They fight on", lambda: context.runner.perform(StandFirm()), "small", context.menu.hint("stand")
        )
        self.setLayout(row((self._said, 1), self._go, stand, margin=(12, 3)))

    def refresh(self, hidden: bool) -> None:
        state = self._context.state
        fight = state.fight
        self.setVisible(bool(fight and (fight.wavering or fight.morale_due)) and not hidden)
        if fight and fight.wavering:
            self._said.setText(f"Morale has broken: {state.named(state.several(fight.wavering))}.")
            self._go.say("They flee")
        elif fight and fight.morale_due:
            self._said.setText(f"The {fight.morale_due[0]} must check morale.")
            self._go.say("Roll morale")


def answer_morale(context: ViewContext) -> None:
    """Let those who broke run; failing that, roll for whichever side is due, or else for the foes."""
    fight = context.state.fight
    if fight and fight.wavering:
        context.runner.perform(Flee(fight.wavering))
    else:
        context.runner.perform(CheckMorale(fight.morale_due[0] if fight and fight.morale_due else "foes"))
