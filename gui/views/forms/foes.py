"""Adding foes, one or a group."""

from contextlib import suppress
from functools import partial
from typing import cast

from PySide6.QtWidgets import QWidget

from core.base.record import Count, Modifier, Name
from core.base.refusal import Refusal, unless_refused
from core.campaign.actions.roster import AddCreature, GroupSize, read_creature
from core.combat.action import Action
from core.prep.monster import Monster
from core.rules.abilities import Score
from core.rules.field_marks import needs_of
from core.rules.hit_dice import HitDice
from core.systems.registry import CREATURE_TYPES, AnyCreature, DefaultCreature
from gui.components.form import Form, add_line
from gui.session.context import ViewContext
from gui.systems.registry import SYSTEM_VIEWS
from gui.views.forms.attack_rows import AttackRows
from gui.views.forms.creature_fields import CombatNumberField, harm_choice, hit_die_choice, nested, rank_choice
from gui.widgets import theme
from gui.widgets.fields import CheckBox, DiceField, Field, Mistyped, TextField, WordsField
from gui.widgets.flow import FlowBox
from gui.widgets.layout import Box, column
from gui.widgets.text import Chip, Elided, Label

_PLAIN = str(DefaultCreature.__struct_config__.tag)
_MATCHES = 5


class FoesForm(Form):
    def __init__(self, context: ViewContext) -> None:
        super().__init__(context, "Add foes", "Add", tall=True)
        self._name = TextField("Name", Name, required=True, example="search, or your own")
        self._count = TextField("How many", GroupSize, example="1")
        self._hp = DiceField("Hit points", example="4 or 1d8")
        self._attacks = AttackRows(lambda: context.state, monster=True)
        self._attacks.put([{}])
        self._harm, self._hit_die = harm_choice(context.state, _PLAIN), hit_die_choice()
        self._harm.put(_PLAIN)
        self._numbers = {
            "ac": CombatNumberField("AC", context.state.book, 10),
            "attack_bonus": CombatNumberField("Attack bonus", context.state.book, 0),
            "morale": TextField("Morale", Score),
            "xp": TextField("XP", Count),
        }
        self._save = TextField("Death save", Modifier)
        self._own: dict[str, tuple[Box, dict[str, Field]]] = {}
        self._harm.currentIndexChanged.connect(self._show_system)
        self.line((self._name, 2), self._count, self._hp, self._numbers["ac"], self._numbers["attack_bonus"])
        self._found: list[Monster] = []
        self._matches, self._about = FlowBox(), Elided(tone="good")
        self._about.setAccessibleName("From the bestiary")
        self._matches.setFixedHeight(theme.px(22))
        self.body.addLayout(column(self._matches, self._about, gap=2))
        self._name.textChanged.connect(self._search)
        self._hp.textChanged.connect(self._search)
        self.line((self._attacks, 6))
        self._dice, self._hidden = TextField("Hit Dice", example="2, 3+1, 1/2"), CheckBox("Hidden from the players")
        self._rank = rank_choice()
        self._dice.textEdited.connect(self._fill_from_hit_dice)
        self.line(self._dice, self._numbers["morale"], self._numbers["xp"], self._rank, (self._hidden, 2))
        self._kinds = WordsField("Kinds", example="person, undead")
        self.line((self._harm, 2), self._hit_die, self._save, (self._kinds, 2))
        for harm, view in SYSTEM_VIEWS.items():
            lines = column(gap=7)
            fields: dict[str, Field] = {}
            for line in view.sheet_rows(context.state, new=True):
                add_line(lines, *line.values())
                fields |= {key: field[0] if isinstance(field, tuple) else field for key, field in line.items()}
            self._own[harm] = (Box(lines), fields)
            self.body.addWidget(self._own[harm][0])
        self._show_system()
        self._harm.currentIndexChanged.connect(self._search)
        self.body.addWidget(
            Label(
                "For a foe of your own, give it hit points. In dice, they are rolled for each one. Hit Dice fill in "
                "hit points and attack, and set saves. Powers and defences are on a foe's sheet.",
                "small",
                wrap=True,
            )
        )

    def _show_system(self) -> None:
        for harm, (box, _) in self._own.items():
            box.setVisible(harm == self._harm.get())
        system = CREATURE_TYPES[self._harm.get()]
        self._hp.setEnabled(system.HAS_HP)
        for key, field in (("hit_die", self._hit_die), ("save_death", self._save)):
            cast(QWidget, field.parentWidget()).setVisible(key in needs_of(system))

    def _search(self) -> None:
        """A name with no hit points is looked up in the bestiary."""
        typed, bestiary = self._name.text().strip(), unless_refused(self.context.prep.bestiary)
        own = bool(self._hp.text().strip()) or self._harm.get() != _PLAIN
        keys = (bestiary.search(typed) or bestiary.search(typed.removesuffix("s"))) if bestiary and typed else []
        self._found = [bestiary.items[key] for key in keys[:_MATCHES]] if bestiary and not own else []
        self._matches.set_items(
            Chip(one.name, "muted" if place else "gold", partial(self._name.setText, one.name))
            for place, one in enumerate(self._found)
        )
        said = ""
        if self._found:
            one = self._found[0]
            attacks = ", ".join(f"{attack.name} {attack.damage}" for attack in one.attacks)
            ac = self.context.state.rules.combat.as_said(one.ac)
            said = f"↵ {one.name}: HD {one.hd}, AC {ac}, {attacks or 'no attack'}"
        self._about.setText(said)
        for of_my_own in (self._attacks, self._kinds):
            of_my_own.setEnabled(not self._found)

    def _from_bestiary(self) -> Action:
        """Any number that was typed here counts in place of the bestiary's."""
        group = self._found[0].group()
        typed = {
            key: value
            for key, field in self._numbers.items()
            if field.text().strip() and (value := field.get()) is not None
        }
        typed |= {"rank": "back"} if self._rank.get() == "back" else {}
        return AddCreature(
            group.creature.but(hidden=self._hidden.get(), **typed), self._count.get() or 1, group.roll_hp
        )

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
        if self._found:
            return self._from_bestiary()
        keys = {"name": self._name.get(), "side": "foes", "harm": self._harm.get(), "hit_die": self._hit_die.get()}
        hp = self._hp.get() if self._hp.isEnabled() else None
        if CREATURE_TYPES[keys["harm"]].HAS_HP and (hp is None or (isinstance(hp, int) and hp < 1)):
            raise Refusal("Hit points: give a number from 1 up, or dice such as 1d8.")
        keys |= {key: field.get() for key, field in self._numbers.items()}
        own = {key: field.get() for key, field in self._own[keys["harm"]][1].items()}
        keys |= nested(own) | {"save_death": self._save.get()}
        dice = self._hit_dice()
        keys |= {"level": max(1, dice.count) if dice else None, "hidden": self._hidden.get(), "rank": self._rank.get()}
        keys |= {"attacks": self._attacks.get(), "kinds": self._kinds.get(), "hp": 1 if isinstance(hp, str) else hp}
        foe = read_creature({key: value for key, value in keys.items() if value is not None})
        return AddCreature(cast(AnyCreature, foe), self._count.get() or 1, hp if isinstance(hp, str) else None)
