"""The switches of a forecast. They are kept with the campaign."""

from typing import Any

from core.base.refusal import unless_refused
from core.campaign.tactics import Tactics
from gui.session.context import ViewContext
from gui.widgets import theme
from gui.widgets.fields import CheckBox, DiceField, Dropdown, fields_for, on_change, typed
from gui.widgets.flow import FlowBox
from gui.widgets.layout import Box, row
from gui.widgets.text import Label

_SWITCHES = {
    "foes_focus": ("Foes focus fire", "They keep to one target until it falls"),
    "party_focus": ("Party focuses fire", "They keep to one target until it falls"),
    "finish_fallen": ("Finish the fallen", "Foes strike those who are down, and kill a beaten party"),
    "morale": ("Morale", "Foes check at their first loss, and at half"),
    "stay_down": ("Stay Down", "From the first Bleed or Trauma"),
    "hold_the_line": ("Hold the line", "Nobody stays down if that leaves fewer than half of the party standing"),
    "heroics": ("Heroic Saves", "Against a blow that would fell"),
    "retreat": ("Run at half", "The party gets away once half of it is down"),
}


class TacticsBar(FlowBox):
    def __init__(self, context: ViewContext) -> None:
        super().__init__(gap=12, line_gap=0)
        self._context = context
        self._healer = Dropdown("Healer")
        self._fields: dict[str, Any] = {key: CheckBox(*said) for key, said in _SWITCHES.items()}
        care: dict[str, Any] = {**fields_for(Tactics, aid_skill="First Aid skill", cures="Cures")}
        care |= {"cure": DiceField("A cure heals", required=True), "healer": self._healer}
        for field, width in zip(care.values(), (34, 34, 64, 110), strict=True):
            field.setFixedWidth(theme.px(width))
        names = ("Beyond the sheets, give", "First Aid skill", "Cures", "each healing")
        parts = [
            Box(row(Label(name), field, gap=4))
            for name, field in zip(names, (self._healer, *list(care.values())[:3]), strict=True)
        ]
        self.set_items([*(Box(row(check)) for check in self._fields.values()), *parts])
        for box in self.findChildren(Box):
            box.setFixedHeight(theme.px(28))
        self._fields |= care
        self._tactics: Tactics | None = None
        self._filling = False
        for field in self._fields.values():
            on_change(field, self._edited)

    def refresh(self) -> None:
        stored = self._context.fight_odds.tactics()
        self._healer.offer({"": "the likeliest"} | {one.id: one.name for one in self._context.state.on_side("party")})
        if stored != self._tactics:
            self._tactics, self._filling = stored, True
            for key, field in self._fields.items():
                field.put(getattr(stored, key))
            self._filling = False

    def _edited(self) -> None:
        if not self._filling and (tactics := unless_refused(lambda: Tactics(**typed(self._fields)))):
            self._tactics = tactics
            self._context.fight_odds.set_tactics(tactics)
