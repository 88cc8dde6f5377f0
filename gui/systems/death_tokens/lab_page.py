"""The lab's page on the add-ons."""

from core.systems.death_tokens.study import AddonStudy
from core.systems.registry import CampaignRulebook
from gui.components.subject_page import SubjectPage
from gui.session.context import ViewContext
from gui.widgets.fields import fields_for


class AddonsPage(SubjectPage):
    def __init__(self, context: ViewContext) -> None:
        super().__init__(context, "What does each Death Token add-on change, against the campaign's own set?", False)
        self._skill = fields_for(AddonStudy, aid_skill="First Aid skill, in 6")["aid_skill"]
        self.line(self._skill)

    def study(self) -> AddonStudy[CampaignRulebook]:
        return AddonStudy(*self.asked_of(), self._skill.get())
