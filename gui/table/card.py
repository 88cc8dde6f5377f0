"""One creature at the table: a card for a character, a row for a foe."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QMenu, QWidget

from core.actions.roster import RemoveCreature, Retire
from core.actions.wounds import EndCondition, MakeAttack, Raise
from core.assumption import SOON
from core.creature import Creature
from core.doom.hours import hour_name
from core.odds.survival import Survival
from core.odds.threat import stated
from gui.desk import Desk
from gui.forms.peril import motif_text
from gui.forms.sheet import Sheet
from gui.harm.registry import FACES
from gui.oracle import Asked
from gui.widgets.layout import Box, Flow, column, row
from gui.widgets.painted import Meter
from gui.widgets.text import Chip, Elided, Label, add_item, set_tone, tip


def attack_chips(desk: Desk, attacker: Creature) -> list[QWidget]:
    def roll(number: int) -> None:
        target = desk.creature
        if target and target.side != attacker.side:
            desk.perform(MakeAttack(target.id, attacker.id, number))
        else:
            desk.refused.emit(f"first select whom {attacker.name} attacks, on the other side. Then click the attack.")

    return [
        Chip(
            f"{attack.name} {attack.damage}",
            "muted",
            partial(roll, number),
            f"Roll it at the selected creature: {attacker.attack_bonus:+d} to hit, {attack.damage} {attack.type}",
        )
        for number, attack in enumerate(attacker.attacks if attacker.status == "up" else (), 1)
    ]


class CreatureBox(Box):
    """What cards and rows share. One is made for a creature under one harm system."""

    def __init__(self, desk: Desk, creature: Creature) -> None:
        super().__init__(role="card")
        self.desk = desk
        self.creature = creature
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.turn = Label("▶", tone="gold")
        self.turn.setToolTip("It is their turn")
        self.name = Elided(role="name")
        self.meter, self.hp = Meter(), Label(role="small")
        self.part = FACES[creature.harm].card_part(desk)
        self.chips = Flow()
        self._shown: object = None

    def refresh(self, creature: Creature) -> None:
        selected, active = self.desk.creature, self.desk.active
        set_tone(self, "gold" if selected and selected.id == creature.id else "")
        self.turn.setVisible(active is not None and active.id == creature.id)
        shown = (creature, self.desk.state.rules, self.desk.state.year)
        if shown == self._shown:
            return
        self._shown, self.creature = shown, creature
        self.setAccessibleName(creature.name)
        self.setAccessibleDescription("; ".join([creature.status, *creature.summary()]))
        self.name.setText(creature.name)
        set_tone(self.name, "muted" if creature.dead else "plain")
        self.meter.set_share(creature.hp / creature.max_hp if creature.max_hp and not creature.dead else 0)
        self.hp.setText(f"{creature.hp} / {creature.max_hp}")
        if self.part:
            self.part.show_creature(creature)
        self.show_details(creature)

    def show_details(self, creature: Creature) -> None:
        raise NotImplementedError

    def armour(self) -> str:
        now = self.creature.armour_class(self.desk.state.book)
        return f"AC {now}" if now == self.creature.ac else f"AC {self.creature.ac} → {now}".replace("-", "−")

    def marks(self) -> list[QWidget]:
        creature = self.creature
        if creature.dead:
            return [Chip("Dead", "grave")]
        chips: list[QWidget] = [Chip(*mark) for mark in FACES[creature.harm].marks(creature, self.desk.state.book)]
        for condition in creature.conditions:
            end = partial(self.desk.perform, EndCondition(creature.id, condition.name))
            chips.append(
                Chip(
                    f"{condition} ×", "grave" if condition.disabling else "hurt", end, f"{condition}. Click to end it."
                )
            )
        chips += [Chip(f"Lost {injury.lost}", "muted") for injury in creature.injuries]
        return chips + [Chip(motif_text(motif), "doubt" if motif.doubt else "gold") for motif in creature.motifs]

    def pick(self) -> None:
        self.desk.select(self.creature.id)
        self.desk.picked.emit()

    def open_sheet(self) -> None:
        Sheet(self.desk, self.creature).open()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.pick()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.open_sheet()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.pick()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu, perform, target = QMenu(self), self.desk.perform, self.creature.id
        menu.aboutToHide.connect(menu.deleteLater)
        add_item(menu, "Sheet…", self.open_sheet)
        add_item(menu, "Raise from the dead", partial(perform, Raise(target)), self.creature.dead)
        if self.creature.side == "party":
            add_item(menu, "Retire", partial(perform, Retire(target)))
        add_item(menu, "Delete", partial(perform, RemoveCreature(target)))
        menu.popup(event.globalPos())


class Card(CreatureBox):
    def __init__(self, desk: Desk, creature: Creature) -> None:
        super().__init__(desk, creature)
        self._risk, self._about = Label(role="name"), Elided(role="small")
        self._risk.setAccessibleName("Chance of dying")
        self._health = Box(row(self.meter, self.hp, gap=10))
        lines = column(row(self.turn, (self.name, 1), self._risk), self._about, self._health, gap=4, margin=(11, 8))
        if self.part:
            lines.addWidget(self.part)
        lines.addWidget(self.chips)
        self.setLayout(lines)

    def show_details(self, creature: Creature) -> None:
        who = f"{creature.character_class} {creature.level}" if creature.character_class else ""
        hour = hour_name(creature.doom) if creature.doom else ""
        self._about.setText(" · ".join(filter(None, (who, self.armour(), hour, creature.TITLE))))
        self._health.setVisible(creature.shows_hp(self.desk.state.book))
        self.chips.set_items(marks := self.marks())
        self.chips.setVisible(bool(marks))

    def show_risk(self, asked: Asked) -> None:
        odds = asked.answer
        if self.creature.dead or not isinstance(odds, Survival):
            self._risk.setText("✝" if self.creature.dead else "?" if asked.problem else "…")
            self._risk.setToolTip(tip(self.creature.cause or asked.problem))
            set_tone(self._risk, "muted")
            return
        chance = odds.dead[SOON - 1]
        said = odds.said(chance)
        self._risk.setText(f"~{said}" if odds.trials and said[0].isdigit() else said)
        assumed = stated(self.creature, self.desk.state)
        self._risk.setToolTip(tip(f"The chance of being dead in {SOON} rounds ({odds.method}).\n{assumed}."))
        set_tone(self._risk, "grave" if chance >= 0.25 else "hurt" if chance >= 0.1 else "muted")


class FoeRow(CreatureBox):
    def __init__(self, desk: Desk, creature: Creature) -> None:
        super().__init__(desk, creature)
        self._armour = Label(role="small")
        marker = Box(row(self.turn))
        for widget, width in ((marker, 12), (self.meter, 76), (self.hp, 52)):
            widget.setFixedWidth(width)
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
        self.name.setFixedWidth(124 if stem < 102 else 190)
        if not creature.shows_hp(self.desk.state.book):
            self.hp.setText(hour_name(creature.doom) if creature.doom else "")
        self.chips.set_items([*attack_chips(self.desk, creature), *self.marks()])
