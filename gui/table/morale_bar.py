"""The prompt to check morale, and the GM's say in what follows."""

from core.actions.morale import CheckMorale, Flee, StandFirm
from gui.desk import Desk
from gui.widgets.layout import Box, row
from gui.widgets.text import Button, Elided


class MoraleBar(Box):
    def __init__(self, desk: Desk) -> None:
        super().__init__(role="card")
        self.setProperty("tone", "gold")
        self._desk = desk
        self._said = Elided()
        self._go = Button("", lambda: answer_morale(desk), "small", desk.hint("morale"))
        stand = Button("They fight on", lambda: desk.perform(StandFirm()), "small", desk.hint("stand"))
        self.setLayout(row((self._said, 1), self._go, stand, margin=(12, 3)))

    def refresh(self) -> None:
        state = self._desk.state
        fight = state.fight
        self.setVisible(bool(fight and (fight.wavering or fight.morale_due)))
        if fight and fight.wavering:
            self._said.setText(f"Morale has broken: {state.named(state.several(fight.wavering))}.")
            self._go.say("They flee")
        elif fight and fight.morale_due:
            self._said.setText(f"The {fight.morale_due[0]} must check morale.")
            self._go.say("Roll morale")


def answer_morale(desk: Desk) -> None:
    """Let those who broke run; failing that, roll for whichever side is due, or else for the foes."""
    fight = desk.state.fight
    if fight and fight.wavering:
        desk.perform(Flee(fight.wavering))
    else:
        desk.perform(CheckMorale(fight.morale_due[0] if fight and fight.morale_due else "foes"))
