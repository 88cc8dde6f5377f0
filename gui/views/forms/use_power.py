"""Choosing whom a power or a trap is for, with what would come of it."""

from collections.abc import Sequence
from functools import partial

from core.analysis.forecast.choices import priced_for
from core.base.record import Side
from core.base.refusal import Refusal, unless_refused
from core.campaign.actions.powers import SpringTrap, UsePower
from core.campaign.power_preview import likely_targets, preview, usual_targets
from core.combat.action import Action
from core.combat.order import other, turn_order
from core.rules.creature import Creature
from core.rules.power import Power
from gui.components.form import Form
from gui.components.prices import PriceInWords
from gui.session.context import ViewContext
from gui.widgets import theme
from gui.widgets.fields import CheckBox, Dropdown, on_change
from gui.widgets.flow import FlowBox
from gui.widgets.layout import FittedScroll, column
from gui.widgets.text import Button, Label


class TargetForm(Form):
    """A tick for each creature, and a preview that follows the ticks."""

    def __init__(self, context: ViewContext, title: str, verb: str) -> None:
        super().__init__(context, title, verb)
        self._ticks = {one.id: CheckBox(one.name[-30:]) for one in turn_order(context.state) if not one.dead}
        self._preview = Label(tone="good", wrap=True)
        self._preview.setAccessibleName("What it would do")
        self._sides = column(gap=3)
        self._listing = FittedScroll(self._sides)
        self._listing.setMaximumHeight(theme.px(96))

    def lay_out(self, first: Side, ticked: Sequence[Creature]) -> None:
        for side in (first, other(first)):
            ticks = [self._ticks[one.id] for one in self.context.state.on_side(side) if one.id in self._ticks]
            everyone = Button(
                f"All {side}" if side == "foes" else "Whole party", partial(self._tick_all, ticks), "small"
            )
            if ticks:
                self._sides.addWidget(FlowBox(everyone, *ticks, gap=10, line_gap=1))
        for one in ticked:
            if one.id in self._ticks:
                self._ticks[one.id].put(True)
        for tick in self._ticks.values():
            on_change(tick, self.show_preview)
        self.body.addWidget(self._listing)
        self.body.addWidget(self._preview)
        self.first = self.first or next(
            (tick for tick in self._ticks.values() if tick.get()), next(iter(self._ticks.values()), None)
        )
        self.show_preview()

    def _tick_all(self, ticks: list[CheckBox]) -> None:
        on = not all(tick.get() for tick in ticks)
        for tick in ticks:
            tick.put(on)

    def targets(self) -> list[Creature]:
        found = (self.context.state.by_id(key) for key, tick in self._ticks.items() if tick.get())
        return [one for one in found if one]

    def previewed(self) -> str:
        raise NotImplementedError

    def show_preview(self) -> None:
        self._preview.setText(f"{self.previewed()}.")


class PowerForm(TargetForm):
    def __init__(self, context: ViewContext, user: Creature, power: Power) -> None:
        casts = power.kind == "spell"
        super().__init__(
            context, f"{user.name} {'casts' if casts else 'uses'} {power.name}", "Cast" if casts else "Use"
        )
        self._user, self._power, self._price = user, power, PriceInWords(context, "form")
        self._price.setParent(self)  # or showing it would open a window
        side = other(user.side) if power.aimed_at == "enemies" else user.side
        picked = [one for one in context.selection.creatures if one.side == side and not one.dead]
        usual = usual_targets(context.state, user, power)
        if power.text and not power.words_only:
            self.body.addWidget(Label(power.text, "small", wrap=True))
        likely = picked or likely_targets(context.state, user, power)
        self.lay_out(side, likely if usual is None or (len(picked) > 1 and power.aimed_at != "self") else usual)
        self._listing.setVisible(not power.words_only)
        self.body.addWidget(self._price)

    def show_preview(self) -> None:
        super().show_preview()
        self._price.price(*unless_refused(lambda: priced_for(self.action(), self.context.state)) or (None, None))

    def previewed(self) -> str:
        return preview(self.context.state, self._power, self._user, self.targets())

    def action(self) -> UsePower:
        return UsePower(targets=tuple(one.id for one in self.targets()), by=self._user.id, power=self._power.name)

    def done(self) -> None:
        """Those who were put out of the fight can fold away only once they are not selected."""
        if len(self.context.selection.creatures) > 1:
            self.context.selection.select(self._user.id)
        super().done()


class TrapForm(TargetForm):
    def __init__(self, context: ViewContext) -> None:
        super().__init__(context, "Spring a trap", "Spring it")
        powers = sorted(context.state.all_powers.values(), key=lambda one: one.kind != "trap")
        self._powers = {one.name: one for one in powers if not one.breathes}
        self._which = Dropdown("Trap, or any power", self._powers.keys())
        on_change(self._which, self.show_preview)
        self.line((self._which, 3))
        self.lay_out("party", context.selection.creatures)

    def previewed(self) -> str:
        return preview(self.context.state, self._powers[self._which.get()], None, self.targets())

    def action(self) -> Action:
        if not self.targets():
            raise Refusal("tick whom it catches.")
        return SpringTrap(tuple(one.id for one in self.targets()), power=self._powers[self._which.get()])
