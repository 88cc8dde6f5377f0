"""The foes who are dead, fled or asleep, folded into one line of chips."""

from functools import partial

from core.base.words import capital
from core.rules.creature import Creature
from gui.session.context import ViewContext
from gui.views.table.creature_box import out_of_it
from gui.widgets.flow import FlowBox
from gui.widgets.text import Chip


class FallenFoes(FlowBox):
    def __init__(self, context: ViewContext) -> None:
        super().__init__()
        self.setAccessibleName("Out of the fight")
        self._context = context
        self._shown: object = None

    def refresh(self) -> set[str]:
        """Gives the ids that it stands for. One who is selected, or whose turn it is, keeps their row."""
        state, kept = self._context.state, [*self._context.selection.creatures, self._context.state.active]
        groups: dict[str, list[Creature]] = {}
        for foe in state.creatures:
            if foe.side == "foes" and (foe.fled or (foe.present and out_of_it(foe) and foe not in kept)):
                held = (one.name for one in foe.conditions if one.disabling)
                groups.setdefault("fled" if foe.fled else "dead" if foe.dead else next(held), []).append(foe)
        shown = {why: [(one.id, one.name) for one in group] for why, group in groups.items()}
        if shown != self._shown:
            self._shown = shown
            self.set_items(self._chip(why, group) for why, group in groups.items())
        self.setVisible(bool(groups))
        return {one.id for group in groups.values() for one in group}

    def _chip(self, why: str, group: list[Creature]) -> Chip:
        text, ids = f"{capital(why)}: {self._context.state.named(group)}", [one.id for one in group]
        if why == "fled":
            return Chip(text, "muted")
        select = partial(self._context.selection.select_all, ids)
        return Chip(text, "muted" if why == "dead" else "supply", select, "Click to select them, and see their rows.")
