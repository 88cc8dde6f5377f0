"""Adding a class, or changing what one fills in."""

from core.actions.action import Action
from core.actions.house import SetClass
from core.checked import checked
from core.classes import SAVES, CharacterClass
from core.record import Modifier, Positive
from core.refusal import Refusal
from core.usage import CHAIN
from gui.desk import Desk
from gui.forms.form import Form
from gui.widgets.fields import Choice, Entry, Rows
from gui.widgets.text import Button, Label


class ClassForm(Form):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Classes", "Save", tall=True)
        self._name = Choice("Class", desk.state.all_classes.keys(), editable=True)
        self._die = Choice("Hit Die", {die: f"d{die}" for die in CHAIN})
        self._ranks = Rows(
            "Add a level",
            lambda: {
                "level": (Entry("From level", Positive, required=True), 1),
                "attack_bonus": (Entry("Attack", Modifier, required=True), 1),
                **{save: (Entry(save.title(), Modifier, required=True), 1) for save in SAVES},
            },
        )
        self.line((self._name, 4), (self._die, 2))
        self.body.addWidget(
            Label("Choose a class to change it, or type a new name over one to start from it.", "small")
        )
        self.line((self._ranks, 6))
        self._name.activated.connect(self._show_class)
        self._show_class()
        self.buttons.addWidget(Button("Drop the campaign's own", lambda: self.attempt(self._drop)))

    def _show_class(self) -> None:
        if known := self.desk.state.all_classes.get(self._name.get()):
            self._die.put(known.hit_die)
            self._ranks.put(
                [
                    {
                        "level": rank.level,
                        "attack_bonus": rank.attack_bonus,
                        **dict(zip(SAVES, rank.saves, strict=True)),
                    }
                    for rank in known.ranks
                ]
            )
            self.mark_saved()

    def _drop(self) -> Action:
        if self._name.get() not in self.desk.state.classes:
            raise Refusal("this campaign has no class of its own by that name.")
        return SetClass(self._name.get())

    def action(self) -> Action:
        if not self._name.get():
            raise Refusal("give the class a name.")
        ranks = [
            {"level": rank["level"], "attack_bonus": rank["attack_bonus"], "saves": [rank[save] for save in SAVES]}
            for rank in self._ranks.get()
        ]
        return SetClass(self._name.get(), checked({"hit_die": self._die.get(), "ranks": ranks}, CharacterClass))
