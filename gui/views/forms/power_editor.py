"""The fields of one power."""

from typing import Annotated, Any

from msgspec import Meta, structs
from PySide6.QtWidgets import QVBoxLayout

from core.base.record import Count, Modifier, Name
from core.base.validation import canonical, checked
from core.base.words import capital, fold
from core.campaign.commands.conditions import condition_text, read_condition
from core.campaign.state import State
from core.rules.classes import SAVES
from core.rules.condition import AFFECTED, Condition
from core.rules.doom_track import PoolDice
from core.rules.power import PRESENT_HP, Power
from core.rules.spellbook import spell_lists
from gui.components.form import add_line
from gui.widgets import theme
from gui.widgets.fields import CheckBox, Compound, DiceField, Dropdown, Field, Notes, TextField, WordsField, on_change
from gui.widgets.flow import FlowBox
from gui.widgets.layout import column
from gui.widgets.text import Label, tip

_KINDS = {"ability": "Ability", "spell": "Spell", "item": "Item: no rest renews it", "trap": "Trap"}
_UNITS = {"": "rounds", "in_turns": "turns", "in_days": "days"}
_SCALES = {None: "Nothing", "damage": "Damage", "lasts": "Length", "darts": "Darts: 1, 3, 5"}
_FLAGS = {"kills": "Kills", "routs": "Puts to flight", "turns_undead": "Turns undead", "mundane": "Not magic"}
# What can be typed of a condition. The rest is kept for as long as its name is.
_TYPED = ("name", "rounds", "days", "until", "disabling", *AFFECTED, "hurts", "kills", "wakes", "routines")


class ConditionField(TextField):
    def __init__(self) -> None:
        super().__init__("Condition", example="asleep! wakes, or: blessed +1 attack 6 turns")
        self.setToolTip(
            tip("As in the command bar. ! disables. Also: +1 ac, -2 saves, hurts 1d6, kills, wakes, no attacks, twice")
        )
        self._given: Condition | None = None

    def _read(self, text: str) -> Any:
        typed, given = read_condition(text, State()), self._given
        if given and given.name == typed.name:
            typed = given.but(**{key: getattr(typed, key) for key in _TYPED}, type=typed.type or given.type)
        return canonical(typed)

    def put(self, value: Any) -> None:
        self._given = checked(value, Condition) if value else None
        super().put(condition_text(self._given) if self._given else None)


class DamageField(DiceField):
    def _read(self, text: str) -> Any:
        return PRESENT_HP if fold(text) == PRESENT_HP else super()._read(text)


class PowerEditor(Compound):
    """It holds a power's keys, as a file has them."""

    def __init__(self, with_uses: bool = True) -> None:
        super().__init__()
        self._given: dict[str, Any] = {}
        self._filling = False
        self.name = TextField("Power", Name, required=True)
        self._unit = Dropdown("Counted in", _UNITS)
        self._levels = {
            name: TextField(f"{capital(name)} level", Annotated[int, Meta(ge=1, le=9)]) for name in spell_lists()
        }
        limits = {key.name: key.type for key in structs.fields(Power)}
        self._fields: dict[str, Field] = {
            "name": self.name,
            "kind": Dropdown("Kind", _KINDS),
            "text": Notes("What it does, in words", theme.px(46)),
            "damage": DamageField("Damage", example="3d6, or hp"),
            "type": TextField("Damage type", Name, example="fire"),
            "heals": DiceField("Heals"),
            "temp_hp": DiceField("Temporary HP"),
            "scales": Dropdown("Grows with level", _SCALES),
            "condition": ConditionField(),
            "lasts": DiceField("Lasts"),
            "cures": WordsField("Ends conditions", example="paralysis"),
            "save": Dropdown("Save", {None: "None"} | {save: save for save in SAVES}),
            "on_save": Dropdown("A save", {"negates": "avoids it", "half": "halves it"}),
            "save_bonus": TextField("Save bonus", Modifier, example="0"),
            "attack_roll": Dropdown("Attack roll", {None: "None", "melee": "Melee", "missile": "Missile"}),
            "aim": Dropdown(
                "Is for", {None: "As it suits", "enemies": "Enemies", "allies": "Allies", "self": "The user"}
            ),
            "only": TextField("Only", Name, example="person"),
            "spares": TextField("Spares", Name, example="undead"),
            "up_to": TextField("Up to level", Count),
            "hit_dice": DiceField("Hit Dice caught", example="no limit"),
            "peril": TextField("Peril", PoolDice, example="1"),
            "catches": DiceField("Catches", example="1"),
            "worth": TextField("Worth it on", Count, example="1"),
            "chance": TextField("Chance, in %", limits["chance"], example="100"),
            **({"uses": TextField("Uses", Count, example="no limit")} if with_uses else {}),
            **{key: CheckBox(name) for key, name in _FLAGS.items()},
        }
        self.setLayout(self._laid_out())
        for field in (*self._fields.values(), self._unit, *self._levels.values()):
            on_change(field, self._edited)

    def _laid_out(self) -> QVBoxLayout:
        lines, of = column(gap=6), self._fields
        add_line(lines, (self.name, 3), (of["kind"], 2), *([of["uses"]] if "uses" in of else []))
        add_line(lines, (of["text"], 6))
        lines.addWidget(Label("What the rules play. Leave it all empty, and only the uses are counted.", "section"))
        add_line(lines, of["damage"], of["type"], of["heals"], of["temp_hp"], (of["scales"], 2))
        add_line(lines, (of["condition"], 4), of["lasts"], self._unit)
        add_line(lines, (of["cures"], 2), of["save"], of["on_save"], of["save_bonus"], of["attack_roll"])
        lines.addWidget(FlowBox(*(of[key] for key in _FLAGS), gap=14))
        add_line(lines, of["aim"], of["only"], of["spares"], of["up_to"], of["hit_dice"], of["peril"])
        lines.addWidget(Label("How a forecast uses it, and its place in the spell lists", "section"))
        add_line(lines, of["catches"], of["worth"], of["chance"], *self._levels.values())
        return lines

    def _edited(self) -> None:
        if not self._filling:
            self.changed.emit()

    def power(self) -> Power:
        keys = self._given | {key: field.get() for key, field in self._fields.items()}
        keys |= {unit: self._unit.get() == unit for unit in _UNITS if unit}
        levels = dict(self._given.get("lists", ())) | {name: field.get() for name, field in self._levels.items()}
        keys["lists"] = [[name, level] for name, level in levels.items() if level]
        return checked({key: value for key, value in keys.items() if value is not None}, Power)

    def get(self) -> Any:
        return canonical(self.power())

    def put(self, value: Any) -> None:
        self._given, self._filling = dict(value), True
        usual = {"kind": "ability", "on_save": "negates"}
        for key, field in self._fields.items():
            field.put(value.get(key, usual.get(key)))
        self._unit.put(next((unit for unit in _UNITS if value.get(unit)), ""))
        for name, level in self._levels.items():
            level.put(dict(value.get("lists", ())).get(name))
        self._filling = False
