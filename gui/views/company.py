"""The Company view: the bench, the retired and the graveyard."""

from functools import partial

from PySide6.QtGui import QShowEvent

from core.base.words import capital
from core.campaign.actions.company import Bench
from core.campaign.actions.roster import Retire
from core.campaign.actions.wounds import Raise
from core.campaign.deaths import epitaph_of
from core.combat.action import Action
from core.rules.creature import Creature
from core.systems.registry import report_on
from gui.session.context import ViewContext
from gui.views.forms.sheet import SheetForm
from gui.widgets.layout import Box, Scroll, clear, column, row
from gui.widgets.text import Button, Elided, Label

_PLACES = {
    "Bench": "Nobody is sitting out. A character's sheet has a Bench button.",
    "Retired": "Nobody has hung up their sword.",
    "Graveyard": "Empty, for now.",
}


def _place_of(creature: Creature) -> str:
    return "Graveyard" if creature.dead else "Retired" if creature.retired else "Bench" if creature.benched else ""


class CompanyView(Box):
    def __init__(self, context: ViewContext) -> None:
        super().__init__()
        self._context = context
        self._lists = {place: column() for place in _PLACES}
        panels = row(gap=8)
        for place, entries in self._lists.items():
            panel = Box(
                column(row(Label(place, "heading"), margin=(4, 0)), (Scroll(column(entries, None)), 1), margin=8),
                "panel",
            )
            panel.setAccessibleName(f"The {place.lower()}")
            panels.addWidget(panel, 1)
        self.setLayout(panels)
        context.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        for place, entries in self._lists.items():
            clear(entries)
            here = [one for one in self._context.state.creatures if one.side == "party" and _place_of(one) == place]
            for creature in here:
                entries.addWidget(self._entry(creature))
            if not here:
                entries.addWidget(Box(row(Label(_PLACES[place], tone="muted", wrap=True), margin=4)))

    def _entry(self, creature: Creature) -> Box:
        employer = self._context.state.by_id(creature.employer)
        about = (creature.calling, creature.rule_title, f"retainer of {employer.name}" if employer else "")
        lines = column(gap=4, margin=(12, 9))
        lines.addWidget(Elided(f"✝ {creature.name}" if creature.dead else creature.name, "title"))
        lines.addWidget(Elided(" · ".join(filter(None, about)), "small"))
        actions: dict[str, Action]
        if creature.dead:
            lines.addWidget(Label(epitaph_of(creature), "aloud", wrap=True))
            lines.addWidget(Label(creature.cause or "The cause is not recorded.", wrap=True))
            lines.addWidget(
                Label(f"Died on {creature.died}" if creature.died else "Died before the log began", "small")
            )
            actions = {} if creature.permanently_dead else {"Raise": Raise(creature.id)}
            actions |= {"Bury": Retire(creature.id)} if creature.present else {}
            if creature.permanently_dead:
                lines.addWidget(Label("Permanently dead", "small", "grave"))
        else:
            lines.addWidget(
                Label("; ".join([*report_on(creature).summary(), *map(str, creature.conditions)]), wrap=True)
            )
            if report_on(creature).absence():
                lines.addWidget(Label(capital(report_on(creature).absence()), tone="hurt"))
            actions = {
                "Bring back": Retire(creature.id, on=False) if creature.retired else Bench(creature.id, on=False)
            }
        buttons = [Button(name, partial(self._act, action)) for name, action in actions.items()]
        lines.addLayout(row(*buttons, Button("Sheet…", lambda: SheetForm(self._context, creature).open()), None))
        entry = Box(lines, "card")
        entry.setAccessibleName(creature.name)
        return entry

    def _act(self, action: Action) -> None:
        self._context.runner.perform(action, self._context.shell.told.emit)
