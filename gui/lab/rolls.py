"""The lab's pages on single rolls: the save against death, and the perilous roll."""

from typing import Any

from core.checked import checked
from core.doom.hours import HOURS, PRIME
from core.lab.doom import DoomStudy, Doubts
from core.lab.save_or_die import SaveStudy
from core.refusal import at
from core.rulebook import Rulebook
from gui.desk import Desk
from gui.lab.page import StudyPage, entries, typed
from gui.widgets.fields import Choice, Entry
from gui.widgets.text import Label


class SavePage(StudyPage):
    def __init__(self, desk: Desk) -> None:
        titles = [["Death", "Maiming", "Ability loss"], ["Net loss of an ability", "The price of a raising"]]
        super().__init__(desk, "A novice dies or is shaken; a veteran comes home maimed.", titles)
        self._fields = entries(
            SaveStudy, bonus="Bonus to the save", score="Ability score", frail="A low CON", hardy="A high CON"
        )
        self.line(self._fields["bonus"])
        self.line(self._fields["score"])
        self.line(self._fields["frail"], self._fields["hardy"])
        self.controls.addWidget(Label("The classes and both tables are the campaign's.", "small", wrap=True))

    def study(self) -> SaveStudy:
        state = self.desk.state
        return SaveStudy(Rulebook(state.rules, state.tables), state.all_classes, **typed(self._fields))


class DoomPage(StudyPage):
    def __init__(self, desk: Desk) -> None:
        titles = [["One roll, by formula"], ["Rolls until Vigil, by formula", "Young against old"]]
        super().__init__(desk, "How fast do the hours go, under each formula and at each age?", titles)
        self._fields: dict[str, Any] = {**entries(DoomStudy, pool="Pool, Motifs included", peril="Peril")}
        self._fields["hour"] = Choice("From", dict(enumerate(HOURS[:-1], 1)))
        self._fields["hour"].put(PRIME)
        self._doubts = Entry("Doubt on each Motif invoked", example="none")
        self._doubts.put("2, 1")
        self.line(self._fields["pool"], self._fields["peril"])
        self.line(self._fields["hour"])
        self.line(self._doubts)

    def study(self) -> DoomStudy:
        with at(self._doubts.accessibleName()):
            doubts: tuple[int, ...] = checked(self._doubts.text().replace(",", " ").split(), Doubts)
        return DoomStudy(self.desk.state.rules.doom, doubts=doubts, **typed(self._fields))
