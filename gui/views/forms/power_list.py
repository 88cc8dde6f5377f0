"""A creature's powers on a form: the spells that it has prepared, and all else that it can use."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from PySide6.QtGui import QShowEvent

from core.base.record import Count
from core.base.refusal import unless_refused
from core.base.validation import canonical, checked
from core.campaign.power_preview import effects
from core.rules.classes import CharacterClass
from core.rules.creature import Creature
from core.rules.power import Power
from core.rules.spellbook import prepared_at, slots, spell_level, with_more
from gui.views.forms.power_editor import PowerEditor
from gui.widgets import theme
from gui.widgets.fields import Compound, Dropdown, TextField, on_change
from gui.widgets.flow import FlowBox
from gui.widgets.layout import Box, clear, column, discard, row
from gui.widgets.text import Button, Chip, Elided, Label, set_tone


class PowerRow(Box):
    def __init__(self, power: Power, level: int, changed: Callable[[], object], remove: Callable[[], object]) -> None:
        super().__init__()
        self._power, self._changed = power, changed
        self._editor: PowerEditor | None = None
        self._uses, self._used = (
            TextField(f"Uses of {power.name}", Count, example="any"),
            TextField(f"{power.name} spent", Count, example="0"),
        )
        for field, value in ((self._uses, power.uses), (self._used, power.used or None)):
            field.put(value)
            field.setFixedWidth(theme.px(42))
            on_change(field, changed)
        self._about = about = Elided(role="small")
        self.show_level(level)
        edit, drop = Button("Edit", self.edit, "small"), Button("×", remove, "small", "Take it off the sheet")
        edit.setAccessibleName(f"Edit {power.name}")
        drop.setAccessibleName(f"Remove {power.name}")
        line = row(
            Elided(power.name, "name"),
            (about, 1),
            Label("uses", "small"),
            self._uses,
            Label("spent", "small"),
            self._used,
            edit,
            drop,
        )
        self._lines = column(line)
        self.setLayout(self._lines)

    def show_level(self, level: int) -> None:
        self._about.setText(effects(self._power, level) or self._power.text)

    def edit(self) -> None:
        """The editor is made only when it is wanted, since it has thirty fields."""
        if self._editor:
            self._editor.setVisible(self._editor.isHidden())
            return
        self._editor = PowerEditor(with_uses=False)
        self._editor.put(canonical(self._power))
        self._editor.changed.connect(self._changed)
        self._lines.addWidget(self._editor)
        self._editor.name.setFocus()

    def power(self) -> Power:
        power = self._editor.power() if self._editor else self._power
        uses = self._uses.get()
        return power.but(uses=uses, used=min(self._used.get() or 0, uses or 0))


class PowerList(Compound):
    def __init__(self, library: Callable[[], dict[str, Power]]) -> None:
        super().__init__()
        self._library = library
        self._calling: CharacterClass | None = None
        self._level = 1
        self._lines: list[PowerRow] = []
        self._list, self._spells = column(gap=4), column(gap=4)
        self._counts: dict[int, Label] = {}
        self._more = Dropdown("Add a power")
        self._more.activated.connect(self._add_chosen)
        self._offer()
        own = Button("Write a new one", self._add_own, "small")
        self.setLayout(column(self._spells, self._list, row((self._more, 1), own, None), gap=7))
        self.changed.connect(self._count)

    def _offer(self) -> None:
        self._more.offer(
            {None: "Add from the library…"}
            | {name: name for name, one in self._library().items() if one.kind != "trap"}
        )

    def showEvent(self, event: QShowEvent) -> None:
        self._offer()

    def set_caster(self, calling: CharacterClass | None, level: int) -> None:
        """Offer the spells of its class, a line for each level that it has slots of."""
        if (calling, level) == (self._calling, self._level):
            return
        self._calling, self._level, self._counts = calling, level, {}
        clear(self._spells)
        for line in self._lines:
            line.show_level(level)
        spell_list, library = calling.spells if calling else None, self._library().values()
        for rank in range(1, len(slots(spell_list, level)) + 1):
            self._counts[rank] = Label(role="section")
            self._spells.addWidget(self._counts[rank])
            self._spells.addWidget(self._chips(one for one in library if spell_level(one, spell_list) == rank))
        if calling and calling.turns_undead and not any(one.turns_undead for one in unless_refused(self.powers) or ()):
            self._spells.addWidget(self._chips(one for one in library if one.turns_undead))
        self._count()

    def _chips(self, powers: Iterable[Power]) -> FlowBox:
        return FlowBox(
            *(Chip(f"+ {one.name}", "doubt", partial(self.add, one), power_tip(one, self._level)) for one in powers)
        )

    def _count(self) -> None:
        spell_list, held = self._calling.spells if self._calling else None, unless_refused(self.powers) or ()
        for (rank, label), allowed in zip(self._counts.items(), slots(spell_list, self._level), strict=True):
            count = prepared_at(held, spell_list, rank)
            over = ", which is too many" * (count > allowed)
            label.setText(f"Spells of level {rank}: {count} of {allowed} prepared{over}")
            set_tone(label, "grave" if over else "")

    def add(self, power: Power) -> None:
        if (held := unless_refused(self.powers)) is not None:
            self._show(with_more(held, power))

    def _add_chosen(self) -> None:
        if name := self._more.get():
            self._more.put(None)
            self.add(self._library()[name])

    def _add_own(self) -> None:
        self._add_line(Power(name="New power")).edit()
        self.changed.emit()

    def _add_line(self, power: Power) -> PowerRow:
        line: PowerRow = PowerRow(power, self._level, self.changed.emit, lambda: self._remove(line))
        self._lines.append(line)
        self._list.addWidget(line)
        line.show()
        return line

    def _remove(self, line: PowerRow) -> None:
        self._lines.remove(line)
        discard(line)
        self.changed.emit()

    def _show(self, powers: Iterable[Power]) -> None:
        clear(self._list)
        self._lines = []
        for power in powers:
            self._add_line(power)
        self.changed.emit()

    def powers(self) -> list[Power]:
        return [line.power() for line in self._lines]

    def get(self) -> Any:
        return canonical(tuple(self.powers()))

    def put(self, value: Any) -> None:
        self._show(checked(one, Power) for one in value or ())


def power_tip(power: Power, level: int, user: Creature | None = None) -> str:
    mechanics = effects(power, level, user)
    return "\n".join(filter(None, (f"{power.name}: {mechanics}." if mechanics else power.name, power.text)))
