"""What the cards and rows of creatures have in common."""

from functools import partial
from typing import ClassVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QMenu, QWidget

from core.actions.company import Bench
from core.actions.roster import RemoveCreature, Retire
from core.actions.wounds import EndCondition, MakeAttack, Raise
from core.creature import Creature
from core.refusal import Refusal
from gui.desk import Desk
from gui.forms.peril import motif_text
from gui.forms.sheet import Sheet, hire_for
from gui.harm.face import Part
from gui.harm.registry import FACES
from gui.widgets.layout import Box, Flow
from gui.widgets.painted import Meter
from gui.widgets.text import Chip, Elided, Label, add_item, set_tone


def attack_chips(desk: Desk, attacker: Creature) -> list[QWidget]:
    def roll(number: int) -> None:
        target = desk.creature
        if target and target.side != attacker.side:
            try:
                desk.perform(MakeAttack(target.id, attacker.id, number, **desk.guard()))
            except Refusal as refusal:
                desk.refused.emit(str(refusal))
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

    INDENT: ClassVar[int] = 0

    def __init__(self, desk: Desk, creature: Creature) -> None:
        super().__init__(role="card")
        self.desk = desk
        self.creature = creature
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.turn = Label("▶", tone="gold")
        self.turn.setToolTip("It is their turn")
        self.name = Elided(role="name")
        self.meter, self.hp = Meter(), Label(role="small")
        self.part: Part | None = None
        self.chips = Flow()
        self._shown: object = None

    def refresh(self, creature: Creature) -> None:
        selected, active = self.desk.creature, self.desk.active
        set_tone(self, "gold" if selected and selected.id == creature.id else "")
        self.turn.setVisible(active is not None and active.id == creature.id)
        shown = (creature, self.desk.state.rules, self.desk.state.year, creature.id in self.desk.folded)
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
        usual = self.creature.usual_armour_class()
        return f"AC {now}" if now == usual else f"AC {usual} → {now}".replace("-", "−")

    def marks(self) -> list[QWidget]:
        creature = self.creature
        chips: list[QWidget] = [Chip(*mark) for mark in FACES[creature.harm].marks(creature, self.desk.state.book)]
        if creature.dead:
            return [Chip("Dead", "grave"), *chips]
        for condition in creature.conditions:
            end = partial(self.desk.perform, EndCondition(creature.id, condition.name))
            chips.append(
                Chip(
                    f"{condition} ×", "grave" if condition.disabling else "hurt", end, f"{condition}. Click to end it."
                )
            )
        chips += [Chip(str(injury), "muted") for injury in creature.injuries if not injury.mended]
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
        add_item(
            menu,
            "Raise from the dead",
            partial(perform, Raise(target)),
            self.creature.dead and not self.creature.past_raising(),
        )
        if self.creature.side == "party":
            add_item(menu, "Hire a retainer…", partial(hire_for, self.desk, self.creature))
            add_item(menu, "Bench", partial(perform, Bench(target)), not self.creature.dead)
            add_item(menu, "Bury" if self.creature.dead else "Retire", partial(perform, Retire(target)))
        add_item(menu, "Delete", partial(perform, RemoveCreature(target)))
        menu.popup(event.globalPos())
