"""The moment of a death in the party: who, of what, and their epitaph."""

from core.base.record import Text
from core.base.words import capital
from core.campaign.actions.roster import Edit
from core.campaign.deaths import epitaph_of, just_died
from core.rules.creature import Creature
from gui.session.context import ViewContext
from gui.widgets import theme
from gui.widgets.fields import TextField
from gui.widgets.layout import Box, clear, column, row
from gui.widgets.text import Elided, Label


class DeathCard(Box):
    def __init__(self, context: ViewContext, creature: Creature) -> None:
        super().__init__(role="card")
        self.setProperty("tone", "grave")
        self.setAccessibleName(f"The death of {creature.name}")
        self._context, self._id = context, creature.id
        self.epitaph = TextField("Epitaph", Text)
        self.epitaph.setProperty("role", "aloud")
        self.epitaph.setToolTip("Type your own, and press Enter")
        self.epitaph.put(epitaph_of(creature))
        self.epitaph.editingFinished.connect(self._keep)
        head = row(
            Elided(f"✝ {creature.name}", "title"),
            (Elided(creature.calling, "small"), 1),
            Elided(capital(creature.died), "small"),
        )
        cause = Label(creature.cause[:300], tone="grave", wrap=True)
        self.setLayout(column(head, cause, self.epitaph, gap=3, margin=(12, 7)))

    def _keep(self) -> None:
        creature, words = self._context.state.by_id(self._id), self.epitaph.text().strip()
        if creature and creature.dead and self.epitaph.isModified() and words != epitaph_of(creature):
            self.epitaph.setModified(False)
            self._context.runner.perform(Edit(creature.id, {"epitaph": words}))


class DeathCards(Box):
    def __init__(self, context: ViewContext) -> None:
        super().__init__()
        self._context, self._cards = context, column(gap=4)
        self._shown: list[tuple[str, str]] = []
        self.setLayout(self._cards)
        self.hide()

    def refresh(self) -> None:
        state = self._context.state
        mourning = any(one.dead for one in state.on_side("party"))
        dead = just_died(state, (line.step for line in self._context.campaign.store.latest(12))) if mourning else []
        if (shown := [(one.id, one.epitaph) for one in dead]) != self._shown:
            self._shown = shown
            clear(self._cards)
            for one in dead:
                self._cards.addWidget(DeathCard(self._context, one))
            self.setVisible(bool(dead))

    def height_of_one(self, width: int) -> int:
        first = self._cards.itemAt(0)
        card = first.widget() if first else None
        return card.heightForWidth(width - theme.px(16)) if card else 0
