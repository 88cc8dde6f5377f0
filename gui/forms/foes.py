"""Adding foes, one or a group."""

from contextlib import suppress
from typing import cast

from core.abilities import Score
from core.actions.action import Action
from core.actions.roster import AddCreature, GroupSize, read_creature
from core.combat.monsters import HitDice
from core.harm.classic import Classic
from core.harm.registry import SYSTEMS, AnyCreature
from core.record import Count, Modifier, Name
from core.refusal import Refusal
from gui.desk import Desk
from gui.forms.form import Form, add_line
from gui.forms.parts import SaidEntry, attack_rows, harm_choice, hit_die_choice, nested
from gui.harm.registry import FACES
from gui.widgets.fields import Check, DiceEntry, Entry, Field, Mistyped
from gui.widgets.layout import Box, column
from gui.widgets.text import Label


class FoesForm(Form):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Add foes", "Add", tall=True)
        self._name = Entry("Name", Name, required=True, example="Goblin")
        self._count = Entry("How many", GroupSize, example="1")
        self._hp = DiceEntry("Hit points", example="4 or 1d8")
        self._attacks = attack_rows(desk.state.book)
        self._attacks.put([{}])
        self._harm, self._hit_die = harm_choice(), hit_die_choice()
        self._harm.put(Classic.__struct_config__.tag)
        self._numbers = {
            "ac": SaidEntry("AC", desk.state.book, 10),
            "attack_bonus": SaidEntry("Attack bonus", desk.state.book, 0),
            "morale": Entry("Morale", Score),
            "xp": Entry("XP", Count),
        }
        self._save = Entry("Death save", Modifier)
        self._own: dict[str, tuple[Box, dict[str, Field]]] = {}
        self._harm.currentIndexChanged.connect(self._show_system)
        self.line((self._name, 2), self._count, self._hp, self._numbers["ac"], self._numbers["attack_bonus"])
        self.line((self._attacks, 6))
        self._dice, self._hidden = Entry("Hit Dice", example="2, 3+1, 1/2"), Check("Hidden from the players")
        self._dice.textEdited.connect(self._fill_from_hit_dice)
        self.line(self._dice, self._numbers["morale"], self._numbers["xp"], (self._hidden, 3))
        self.line((self._harm, 2), self._hit_die, self._save)
        for harm, face in FACES.items():
            lines = column(gap=7)
            fields: dict[str, Field] = {}
            for line in face.sheet_lines(new=True):
                add_line(lines, *line.values())
                fields |= {key: field[0] if isinstance(field, tuple) else field for key, field in line.items()}
            self._own[harm] = (Box(lines), fields)
            self.body.addWidget(self._own[harm][0])
        self._show_system()
        self.body.addWidget(
            Label(
                "Hit Dice fill in hit points and attack, and set saves. Hit points in dice are rolled for each foe. "
                "Peril is how many dice an attack darkens for a character who uses Doom.",
                "small",
                wrap=True,
            )
        )

    def _show_system(self) -> None:
        for harm, (box, _) in self._own.items():
            box.setVisible(harm == self._harm.get())
        for key, field in (("hp", self._hp), ("hit_die", self._hit_die), ("save_death", self._save)):
            field.setEnabled(key in SYSTEMS[self._harm.get()].NEEDS)

    def _hit_dice(self) -> HitDice | None:
        try:
            return HitDice.read(self._dice.text()) if self._dice.get() else None
        except Refusal as refusal:
            raise Mistyped(self._dice, str(refusal)) from None

    def _fill_from_hit_dice(self) -> None:
        with suppress(Refusal):
            if dice := self._hit_dice():
                for field, value in ((self._hp, dice.hit_points), (self._numbers["attack_bonus"], dice.attack_bonus)):
                    if not field.isModified() or not field.text():
                        field.put(value)

    def action(self) -> Action:
        keys = {"name": self._name.get(), "side": "foes", "harm": self._harm.get(), "hit_die": self._hit_die.get()}
        hp = self._hp.get() if self._hp.isEnabled() else None
        if "hp" in SYSTEMS[keys["harm"]].NEEDS and (hp is None or (isinstance(hp, int) and hp < 1)):
            raise Refusal("Hit points: give a number from 1 up, or dice such as 1d8.")
        keys |= {key: field.get() for key, field in self._numbers.items()}
        own = {key: field.get() for key, field in self._own[keys["harm"]][1].items()}
        keys |= nested(own) | {"save_death": self._save.get()}
        dice = self._hit_dice()
        keys |= {"level": max(1, dice.count) if dice else None, "hidden": self._hidden.get()}
        keys |= {"attacks": self._attacks.get(), "hp": 1 if isinstance(hp, str) else hp}
        foe = read_creature({key: value for key, value in keys.items() if value is not None})
        return AddCreature(cast(AnyCreature, foe), self._count.get() or 1, hp if isinstance(hp, str) else None)
