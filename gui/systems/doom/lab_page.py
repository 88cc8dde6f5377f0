"""The lab's page on the perilous roll."""

from typing import Any

from core.base.refusal import at
from core.base.validation import checked
from core.rules.doom_track import HOURS, PRIME
from core.systems.doom.study import DoomStudy, Doubts
from gui.components.study_page import StudyPage
from gui.session.context import ViewContext
from gui.widgets.fields import Dropdown, TextField, fields_for, typed


class DoomPage(StudyPage):
    def __init__(self, context: ViewContext) -> None:
        titles = [["One roll, by formula"], ["Rolls until Vigil, by formula", "Young against old"]]
        super().__init__(context, "How fast do the hours go, under each formula and at each age?", titles)
        self._fields: dict[str, Any] = {**fields_for(DoomStudy, pool="Pool, Motifs included", peril="Peril")}
        self._fields["hour"] = Dropdown("From", dict(enumerate(HOURS[:-1], 1)))
        self._fields["hour"].put(PRIME)
        self._doubts = TextField("Doubt on each Motif invoked", example="none")
        self._doubts.put("2, 1")
        self.line(self._fields["pool"], self._fields["peril"])
        self.line(self._fields["hour"])
        self.line(self._doubts)

    def study(self) -> DoomStudy:
        with at(self._doubts.accessibleName()):
            doubts: tuple[int, ...] = checked(self._doubts.text().replace(",", " ").split(), Doubts)
        return DoomStudy(self.context.state.rules.doom, doubts=doubts, **typed(self._fields))
