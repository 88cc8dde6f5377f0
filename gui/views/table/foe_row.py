"""One foe's row in the encounter."""

from core.rules.creature import Creature
from core.rules.doom_track import hour_name
from gui.session.context import ViewContext
from gui.systems.registry import SYSTEM_VIEWS
from gui.views.table.creature_box import CreatureBox, attack_chips
from gui.widgets import theme
from gui.widgets.layout import Box, column, row
from gui.widgets.text import Label


class FoeRow(CreatureBox):
    def __init__(self, context: ViewContext, creature: Creature) -> None:
        super().__init__(context, creature)
        self._armour = Label(role="small")
        self.part = SYSTEM_VIEWS[creature.harm].card_part(context, compact=True)
        marker = Box(row(self.turn))
        for widget, width in ((marker, 12), (self.meter, 76), (self.hp, 52)):
            widget.setFixedWidth(theme.px(width))
        self._armour.setMinimumWidth(40)
        self.name.setMinimumHeight(22)
        lines = column(row(marker, self.name, self._armour, self.meter, self.hp, (self.chips, 1)), gap=4, margin=(7, 4))
        if self.part:
            lines.addWidget(self.part)
        self.setLayout(lines)

    def show_details(self, creature: Creature) -> None:
        self._armour.setText(self.armour())
        # Wide enough for the name, in steps, so that a group's columns line up.
        self.name.ensurePolished()
        stem = self.name.fontMetrics().horizontalAdvance(creature.name.rstrip("0123456789"))
        self.name.setFixedWidth(theme.px(124 if stem < theme.px(102) else 190))
        if not creature.shows_hp(self.context.state.book):
            self.meter.set_share(0)
            self.hp.setText(hour_name(creature.doom) if creature.doom else "")
        if self.chips_changed():
            self.chips.set_items([*attack_chips(self.context, creature), *self.marks()])
