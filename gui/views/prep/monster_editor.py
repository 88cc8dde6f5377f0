"""A monster's entry. It has no Save button: each change that can be read is passed on as it is typed."""

from collections.abc import Callable
from functools import partial
from typing import Any

from core.base.record import Count, Modifier, Name
from core.base.refusal import Refusal
from core.base.validation import checked
from core.prep.monster import Monster
from core.rules.abilities import Score
from core.rules.classes import SAVES
from core.rules.hit_dice import HitDice
from gui.components.form import add_line
from gui.session.context import ViewContext
from gui.views.forms.attack_rows import AttackRows
from gui.views.forms.creature_fields import CombatNumberField, defence_fields, in_full, rank_choice
from gui.views.forms.power_list import PowerList
from gui.widgets import theme
from gui.widgets.fields import DiceField, Field, Notes, TextField, WordsField, on_change
from gui.widgets.layout import Box, column
from gui.widgets.text import Label, sentence


class MonsterEditor(Box):
    def __init__(self, context: ViewContext, edited: Callable[[Monster, str], object]) -> None:
        """`edited` is given the monster and the name of the field, and may refuse."""
        super().__init__()
        self._edited = edited
        self.monster: Monster | None = None
        self._filling = False
        book = context.state.book
        self.name = TextField("Name", Name, required=True)
        self._powers = PowerList(lambda: context.state.all_powers)
        self._hp = DiceField("Hit points")
        self._fields: dict[str, Field] = {
            "name": self.name,
            "hd": TextField("Hit Dice", Name, required=True, example="2, 3+1, 1/2"),
            "hp": self._hp,
            "number": DiceField("Appearing", example="1"),
            "ac": CombatNumberField("AC", book, 10),
            "attack_bonus": CombatNumberField("Attack bonus", book, 0),
            "morale": TextField("Morale", Score, example="never runs"),
            "xp": TextField("XP", Count),
            "attacks": AttackRows(lambda: context.state, monster=True),
            "rank": rank_choice(),
            "powers": self._powers,
            "special": WordsField("Abilities that the rules do not play", example="Flight"),
            "tags": WordsField("Tags", example="undead, water"),
            "notes": Notes("Notes", theme.px(130)),
        }
        self._saves = [TextField(save.title(), Modifier) for save in SAVES]
        self._error, self._source = Label(tone="grave", wrap=True), Label(role="small")
        self._error.hide()
        lines, field = column(self._error, gap=7), self._fields
        add_line(lines, (self.name, 3), field["hd"], self._hp, field["number"])
        add_line(lines, field["ac"], field["attack_bonus"], field["morale"], field["xp"], field["rank"], field["tags"])
        add_line(lines, (field["attacks"], 6))
        lines.addWidget(Label("Saves. Left empty, they are a fighter's of its Hit Dice.", "small"))
        add_line(lines, *self._saves)
        lines.addWidget(Label("Powers and defences", "section"))
        add_line(lines, (field["powers"], 6))
        for line in defence_fields():
            add_line(lines, *line.values())
            field |= {key: one[0] if isinstance(one, tuple) else one for key, one in line.items()}
        add_line(lines, (field["special"], 6))
        add_line(lines, (field["notes"], 6))
        lines.addWidget(self._source)
        self.setLayout(lines)
        for key, one in (*self._fields.items(), *(("saves", save) for save in self._saves)):
            on_change(one, partial(self._changed, key))

    def show_monster(self, monster: Monster | None) -> None:
        self.setVisible(monster is not None)
        if monster is None or monster == self.monster:
            self.monster = monster
            return
        self.monster, self._filling = monster, True
        keys = in_full(monster)
        self._powers.set_caster(None, max(1, HitDice.read(monster.hd).count))
        for key, field in self._fields.items():
            field.put(keys[key])
        for entry, number in zip(self._saves, monster.saves or (None,) * len(SAVES), strict=True):
            entry.put(number)
        self._filling = False
        self._error.hide()
        self._hp.setPlaceholderText(HitDice.read(monster.hd).hit_points)
        self._source.setText(f"From {monster.source}" if monster.source else "")

    def _read(self, was: Monster, changed: str) -> Monster:
        keys: dict[str, Any] = {key: field.get() for key, field in self._fields.items()}
        saves = [entry.get() for entry in self._saves]
        if any(number is not None for number in saves):
            if None in saves:
                raise Refusal("give all five saves, or none.")
            keys["saves"] = saves
        dice = HitDice.read(keys["hd"])
        if changed == "hd" and was.attack_bonus == HitDice.read(was.hd).attack_bonus:
            keys["attack_bonus"] = dice.attack_bonus
            self._fields["attack_bonus"].put(dice.attack_bonus)
        self._hp.setPlaceholderText(dice.hit_points)
        return checked({key: value for key, value in keys.items() if value is not None}, Monster).but(source=was.source)

    def _changed(self, key: str) -> None:
        if self._filling or not (was := self.monster):
            return
        self._filling = True
        try:
            self.monster = self._read(was, key)
            self._edited(self.monster, key.replace("_", " "))
            self._error.hide()
        except Refusal as refusal:
            self.monster = was
            self._error.setText(f"{sentence(str(refusal))} Until that is mended, changes here are not kept.")
            self._error.show()
        finally:
            self._filling = False
