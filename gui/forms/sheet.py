"""A creature's sheet, for making a character or setting any number by hand."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, cast

from msgspec import structs
from PySide6.QtWidgets import QVBoxLayout

from core.abilities import Score
from core.actions.action import Action
from core.actions.roster import AddCreature, Edit, RemoveCreature, Retire, read_creature
from core.checked import plain
from core.classes import SAVES, built_in_classes
from core.creature import Creature
from core.doom.hours import HOURS, PoolDice
from core.harm.registry import SYSTEMS, AnyCreature
from core.record import Count, Modifier, Name, Positive, Record, Year
from core.refusal import Refusal
from core.words import fold
from gui.desk import Desk
from gui.forms.form import Form, add_line
from gui.forms.parts import attack_rows, harm_choice, hit_die_choice
from gui.harm.registry import FACES
from gui.widgets.fields import Check, Choice, Entry, Field, Mistyped, Notes, Rows
from gui.widgets.layout import Box, column
from gui.widgets.text import Button, Label

_NEW: dict[str, Any] = {"attacks": [{}], "level": 1, "ac": 10, "attack_bonus": 0, "side": "party", "pool": 3}
_ABILITIES = ("str", "int", "wis", "dex", "con", "cha")


class Sheet(Form):
    """Fields are kept by their key in a file; a dot reaches into a table, as in tokens.pain."""

    def __init__(self, desk: Desk, creature: Creature | None = None) -> None:
        super().__init__(desk, f"{creature.name}'s sheet" if creature else "New character", "Save", tall=True)
        self._creature = creature
        self._fields: dict[str, Field] = {}
        self._defaults: dict[str, int] = {}
        self._class = Choice("Class", [one.name for one in built_in_classes()], editable=True)
        self._level = Entry("Level", Positive, required=True)
        self._harm = harm_choice()
        self._tracked = Check("Carries a Doom track")
        self._born, self._age = Entry("Year of birth", Year), Entry("Age", Count)
        self._own_fields = {harm: face.sheet_fields() for harm, face in FACES.items()}
        self._own_boxes: dict[str, Box] = {}
        self._lay_out()

        usual = Counter(one.harm for one in desk.state.on_side("party")).most_common(1)
        # What each field held when it last matched the creature. One that still does follows play.
        self._base: dict[str, Any] = {}
        self._load(_in_full(creature) if creature else _NEW | {"harm": usual[0][0] if usual else next(iter(SYSTEMS))})
        self._defaults = self._class_defaults()
        desk.changed.connect(self._follow_play)
        self._born.textChanged.connect(self._show_age)
        self._age.textEdited.connect(self._born_from_age)
        self._show_age()
        self._class.currentTextChanged.connect(self._fill_from_class)
        self._level.textEdited.connect(self._fill_from_class)
        self._harm.currentIndexChanged.connect(self._show_system)
        self._tracked.toggled.connect(self._show_system)
        if creature:
            if creature.side == "party":
                self.buttons.addWidget(Button("Retire", lambda: self.attempt(lambda: Retire(creature.id))))
            self.buttons.addWidget(Button("Delete", lambda: self.attempt(lambda: RemoveCreature(creature.id))))

    def _add(self, layout: QVBoxLayout, fields: Mapping[str, Field | tuple[Field, int]]) -> None:
        add_line(layout, *fields.values())
        self._fields |= {key: field[0] if isinstance(field, tuple) else field for key, field in fields.items()}

    def _lay_out(self) -> None:
        body, book = self.body, self.desk.state.book
        self.first = name = Entry("Name", Name, required=True)
        self._add(body, {"name": (name, 3), "class": (self._class, 2), "level": self._level})
        self._add(
            body,
            {
                "harm": (self._harm, 2),
                "max_hp": Entry("Maximum HP", Count),
                "hp": Entry("HP now", Count, example="full"),
                "hit_die": hit_die_choice(),
                "ac": Entry("AC", Modifier, required=True),
            },
        )
        self._add(
            body,
            {
                "attack_bonus": Entry("Attack bonus", Modifier),
                "morale": Entry("Morale", Score),
                "side": Choice("Side", {"party": "Party", "foes": "Foes"}),
            },
        )
        self._add(body, {"attacks": (attack_rows(book), 6)})
        for harm, lines in self._own_fields.items():
            if lines and self._creature:
                layout = column(Label(SYSTEMS[harm].TITLE, "section"), gap=7)
                for line in lines:
                    add_line(layout, *((field, 2 if isinstance(field, Check) else 1) for field in line.values()))
                self._own_boxes[harm] = Box(layout)
                body.addWidget(self._own_boxes[harm])
        self._lay_out_track()
        body.addWidget(Label("Saving throws", "section"))
        self._add(body, {f"save_{save}": Entry(save.title(), Modifier) for save in SAVES})
        body.addWidget(Label("Abilities", "section"))
        self._add(body, {f"abilities.{key}": Entry(key.upper(), Score, example="10") for key in _ABILITIES})
        if self._creature:
            losses = Rows("Add a lasting injury", lambda: {"lost": (Entry("Lost for good", Name), 1)})
            self._add(body, {"injuries": (losses, 5), "dead": Check("Dead")})
        self._add(body, {"notes": (Notes("Notes"), 6)})

    def _lay_out_track(self) -> None:
        track, year = column(gap=7), self.desk.state.year
        note = f"It is now {year}." if year is not None else "Age needs the year, set under House rules."
        self._add(
            track,
            {
                "age": self._age,
                "born": self._born,
                "doom": (Choice("Hour", {None: "Lowest for their age"} | dict(enumerate(HOURS, 1))), 2),
                "pool": Entry("Usual pool", PoolDice),
            },
        )
        del self._fields["age"]  # only another way to type the year of birth
        self._age.setEnabled(year is not None)
        track.addWidget(Label(f"{note} With no age, the lowest hour is Prime.", "small"))
        motifs = Rows(
            "Add a Motif",
            lambda: {
                "name": (Entry("Motif", Name, example="gear, a friend, a scar"), 4),
                "fame": (Entry("Fame", Count, example="0"), 1),
                "doubt": (Entry("Doubt", Count, example="0"), 1),
            },
        )
        self._add(track, {"motifs": (motifs, 6)})
        self._track = Box(track)
        self.body.addWidget(Label("Doom", "section"))
        self.body.addWidget(self._tracked)
        self.body.addWidget(self._track)

    def _every_field(self) -> dict[str, Field]:
        own = (line for harm in self._own_boxes for line in self._own_fields[harm])
        return self._fields | {key: field for line in own for key, field in line.items()}

    def _load(self, values: dict[str, Any]) -> None:
        for key, field in self._every_field().items():
            table, _, inner = key.partition(".")
            value = values.get(table, {}).get(inner) if inner else values.get(key)
            with suppress(Refusal):
                if key not in self._base or (field.get() == self._base[key] and value != self._base[key]):
                    self._base[key] = None
                    field.put(value)
                    self._base[key] = field.get()
        if self._tracked.get() == self._base.get("tracked", False):
            self._tracked.put(values.get("doom"))
            self._base["tracked"] = self._tracked.get()
        self._show_system()

    def _follow_play(self) -> None:
        if self._creature and (now := self.desk.state.by_id(self._creature.id)) and now != self._creature:
            untouched, self._creature = not self.holds_work, now
            self._load(_in_full(now))
            if untouched:
                self._opened_with = self._typed()

    def _show_age(self) -> None:
        year = self.desk.state.year
        with suppress(Refusal):
            if not self._age.hasFocus():
                self._age.put(None if year is None or self._born.get() is None else year - self._born.get())

    def _born_from_age(self) -> None:
        with suppress(Refusal):
            self._born.put(None if self._age.get() is None else (self.desk.state.year or 0) - self._age.get())

    def _show_system(self) -> None:
        harm = self._harm.get()
        for name, box in self._own_boxes.items():
            box.setVisible(name == harm)
        needed = "pool" in SYSTEMS[harm].NEEDS
        self._tracked.setEnabled(not needed)
        if needed:
            self._tracked.put(True)
        self._track.setVisible(self._tracked.get())
        for key in ("hp", "max_hp"):
            self._fields[key].setEnabled("hp" in SYSTEMS[harm].NEEDS)

    def _class_defaults(self) -> dict[str, int]:
        known = {fold(one.name): one for one in built_in_classes()}
        try:
            return known[fold(self._class.get() or "")].defaults(self._level.get())
        except (KeyError, Refusal):
            return {}

    def _fill_from_class(self) -> None:
        """A number that the GM has set stays; one that is blank, or was the old class's, follows the new class."""
        defaults = self._class_defaults()
        for key, value in defaults.items():
            try:
                if self._fields[key].get() in (None, self._defaults.get(key, _NEW.get(key))):
                    self._fields[key].put(value)
            except Refusal:
                continue
        self._defaults = defaults or self._defaults

    def _values(self, held: dict[str, Any]) -> dict[str, Any]:
        """From what the fields hold to the keys of a creature."""
        harm = held["harm"]
        own = self._own_fields[harm] if harm in self._own_boxes else []
        values: dict[str, Any] = {}
        for key in (*self._fields, *(key for line in own for key in line)):
            table, _, inner = key.partition(".")
            if not inner:
                values[key] = held[key]
            elif held[key] is not None:
                values.setdefault(table, {})[inner] = held[key]
            else:
                values.setdefault(table, {})
        values["max_hp"] = values["max_hp"] or values["hp"] or 0
        if values["hp"] is None:
            values["hp"] = values["max_hp"]
        if not held["tracked"]:
            return values | {"doom": None, "born": None, "motifs": []}
        year, born = self.desk.state.year, values["born"]
        lowest = self.desk.state.rules.doom.lowest_hour(None if year is None or born is None else year - born)
        return values | {"doom": values["doom"] or lowest}

    def action(self) -> Action | None:
        self._age.get()
        held = {key: field.get() for key, field in self._every_field().items()}
        values = self._values(held | {"tracked": self._tracked.get()})
        year, born = self.desk.state.year, values["born"]
        if year is not None and born is not None and born > year and born != self._base["born"]:
            raise Mistyped(self._born, f"{born} is still to come. The campaign's year is {year}.")
        if not self._creature:
            creature = read_creature({key: value for key, value in values.items() if value is not None})
            if creature.doom:
                creature.check_hour(creature.doom, self.desk.state.book)
            return AddCreature(cast(AnyCreature, creature))
        # Only what was changed here is sent, so play that went on beside the open sheet is not undone by it.
        before = self._values(self._base)
        changed = {key: value for key, value in values.items() if value != before.get(key)}
        if not changed:
            return None
        cleared = tuple(key for key, value in changed.items() if value is None)
        return Edit(self._creature.id, {key: value for key, value in changed.items() if value is not None}, cleared)

    def done(self) -> None:
        if not self._creature:
            self.desk.select(self.desk.state.creatures[-1].id)
        super().done()


def _in_full(value: Any) -> Any:
    """As a file would hold it, but with the defaults spelt out."""
    if isinstance(value, Record):
        keys = {field.encode_name: _in_full(getattr(value, field.name)) for field in structs.fields(value)}
        return keys | {"harm": value.harm} if isinstance(value, Creature) else keys
    return [_in_full(item) for item in value] if isinstance(value, tuple) else plain(value)
