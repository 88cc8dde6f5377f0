"""The lab's page that compares the harm systems."""

from core.analysis.lab.systems import SystemStudy
from gui.components.subject_page import SubjectPage
from gui.session.context import ViewContext


class SystemsPage(SubjectPage):
    def __init__(self, context: ViewContext) -> None:
        super().__init__(context, "How long does one character last under each harm system?", every_system=True)

    def study(self) -> SystemStudy:
        return SystemStudy(*self.asked_of())
