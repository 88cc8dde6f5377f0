"""The lab's page that compares the harm systems."""

from core.analysis.lab.systems import SystemStudy
from gui.components.overlays import Overlays
from gui.components.subject_page import SubjectPage
from gui.session.context import ViewContext
from gui.widgets.layout import row


class SystemsPage(SubjectPage):
    def __init__(self, context: ViewContext) -> None:
        super().__init__(context, "How long does one character last under each harm system?", every_system=True)
        self._overlays = Overlays(context, "Add house rules", self.ask, systems_too=False)
        self.controls.insertLayout(1, row(self._overlays, None))

    def study(self) -> SystemStudy:
        return SystemStudy(*self.asked_of(), own_rules=self._overlays.rules())
