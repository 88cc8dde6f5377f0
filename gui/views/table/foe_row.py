"""One foe's row in the encounter."""

from core.combat.ranks import routine_by_rank
from core.rules.creature import Creature
from core.rules.doom_track import hour_name
from gui.session.context import ViewContext
from gui.systems.registry import SYSTEM_VIEWS
from gui.views.table.chips import about_foe, attack_chips, mark_chips
from gui.views.table.creature_box import CreatureBox
from gui.widgets import theme
from gui.widgets.layout import Box, column, row
from gui.widgets.text import Label, set_tone, tip


class FoeRow(CreatureBox):
    def __init__(self, context: ViewContext, creature: Creature) -> None:
        super().__init__(context, creature)
        self._armour = Label(role="small")
        self.part = SYSTEM_VIEWS[creature.harm].card_part(context, compact=True)
        marker, self._letter = Box(row(self.turn)), Label(tone="gold")
        self._letter.setAccessibleName("Letter")
        self._letter.setToolTip("Type this letter and the damage in the command bar, as in: a5 b3")
        for widget, width in ((marker, 12), (self._letter, 16), (self.meter, 44), (self.hp, 48)):
            widget.setFixedWidth(theme.px(width))
        self._armour.setMinimumWidth(40)
        self.name.setMinimumHeight(22)
        lines = column(
            row(marker, self._letter, self.name, self._armour, self.meter, self.hp, (self.chips, 1), gap=5),
            gap=2,
            margin=(5, 1),
        )
        if self.part:
            lines.addWidget(self.part)
        self.setLayout(lines)

    def show_details(self, creature: Creature) -> None:
        self._armour.setText(self.armour())
        self.setToolTip(tip(about_foe(creature)))
        # Wide enough for the name, in steps, so that a group's columns line up.
        self.name.ensurePolished()
        stem = self.name.fontMetrics().horizontalAdvance(creature.name.rstrip("0123456789"))
        self.name.setFixedWidth(
            theme.px(next((width for width in (84, 104, 124, 146, 168) if stem < theme.px(width - 22)), 190))
        )
        if not creature.shows_hp(self.context.state.book):
            self.meter.set_share(0)
            self.hp.setText(hour_name(creature.doom) if creature.doom else "")
        if self.chips_changed():
            self.chips.set_items([*attack_chips(self.context, creature), *mark_chips(self.context, creature)])

    def refresh(self, creature: Creature) -> None:
        super().refresh(creature)
        state = self.context.state
        self._letter.setText(state.letters.get(creature.id, ""))
        waits = bool(state.width) and creature.status == "up" and not routine_by_rank(state, creature, ())
        set_tone(self.name, "muted" if creature.dead or (waits and bool(creature.attacks)) else "plain")
