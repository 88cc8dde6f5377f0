"""The lab's page on the save against death."""

from core.systems.registry import CampaignRulebook
from core.systems.save_or_die.study import SaveStudy
from gui.components.study_page import StudyPage
from gui.session.context import ViewContext
from gui.widgets.fields import fields_for, typed
from gui.widgets.text import Label


class SavePage(StudyPage):
    def __init__(self, context: ViewContext) -> None:
        titles = [["Death", "Maiming", "Ability loss"], ["Net loss of an ability", "The price of a raising"]]
        super().__init__(context, "A novice dies or is shaken; a veteran comes home maimed.", titles)
        self._fields = fields_for(
            SaveStudy, bonus="Bonus to the save", score="Ability score", frail="A low CON", hardy="A high CON"
        )
        self.line(self._fields["bonus"])
        self.line(self._fields["score"])
        self.line(self._fields["frail"], self._fields["hardy"])
        self.controls.addWidget(Label("The classes and both tables are the campaign's.", "small", wrap=True))

    def study(self) -> SaveStudy[CampaignRulebook]:
        state = self.context.state
        return SaveStudy(state.undated_book, state.all_classes, **typed(self._fields))
