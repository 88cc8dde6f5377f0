"""What the cards and rows of creatures have in common."""

from functools import partial
from typing import ClassVar

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QInputEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QMenu, QWidget

from core.base.refusal import Refusal
from core.campaign.actions.company import Bench
from core.campaign.actions.conditions import EndCondition
from core.campaign.actions.morale import Flee
from core.campaign.actions.order import ActNow, Hide, Move
from core.campaign.actions.roster import RemoveCreature, Retire
from core.campaign.actions.wounds import MakeAttack, Raise
from core.rules.creature import Creature
from core.rules.riders import rider_text
from core.systems.registry import report_on
from gui.session.context import ViewContext
from gui.systems.registry import SYSTEM_VIEWS
from gui.systems.system_view import SystemWidget
from gui.views.forms.peril import motif_text
from gui.views.forms.sheet import SheetForm, hire_for
from gui.widgets.flow import FlowBox
from gui.widgets.layout import Box
from gui.widgets.painted import Meter
from gui.widgets.text import Chip, Elided, Label, add_item, set_tone


def attack_chips(context: ViewContext, attacker: Creature) -> list[QWidget]:
    def roll(number: int) -> None:
        target = context.selection.creature
        if target and target.side != attacker.side:
            try:
                context.runner.perform(MakeAttack(target.id, attacker.id, number, **context.selection.guard()))
            except Refusal as refusal:
                context.shell.refused.emit(str(refusal))
        else:
            context.shell.refused.emit(
                f"first select whom {attacker.name} attacks, on the other side. Then click the attack."
            )

    to_hit = context.state.rules.combat.to_hit(attacker.attack_bonus)
    return [
        Chip(
            (f"{count}× " if (count := attacker.attacks.count(attack)) > 1 else "")
            + f"{attack.name} {attack.damage}"
            + (f" +{attack.rider.name}" if attack.rider else ""),
            "muted",
            partial(roll, number),
            f"Roll it at the selected creature: {to_hit}, {attack.damage} {attack.type}"
            + (f", then {rider_text(attack.rider)}" if attack.rider else ""),
        )
        for number, attack in enumerate(attacker.attacks if attacker.status == "up" else (), 1)
        if attack not in attacker.attacks[: number - 1]
    ]


class CreatureBox(Box):
    """What cards and rows share. One is made for a creature under one harm system."""

    INDENT: ClassVar[int] = 0

    def __init__(self, context: ViewContext, creature: Creature) -> None:
        super().__init__(role="card")
        self.context = context
        self.creature = creature
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.turn = Label("▶", tone="gold")
        self.turn.setToolTip("It is their turn")
        self.name = Elided(role="name")
        self.meter, self.hp = Meter(), Label(role="small")
        self.part: SystemWidget | None = None
        self.chips = FlowBox()
        self._shown: object = None
        self._chips_for: object = None
        self._lit: tuple[bool, bool] | None = None
        self._held_at: QPointF | None = None

    def refresh(self, creature: Creature) -> None:
        state = self.context.state
        lit = (creature in self.context.selection.creatures, bool(state.fight and state.fight.active == creature.id))
        if lit != self._lit:
            self._lit = lit
            set_tone(self, "gold" if lit[0] else "")
            self.turn.setVisible(lit[1])
        shown = (creature, state.rules, state.year, creature.id in self.context.selection.folded)
        if shown == self._shown:
            return
        self._shown, self.creature = shown, creature
        self.setAccessibleName(creature.name)
        self.setAccessibleDescription("; ".join([creature.status, *report_on(creature).summary()]))
        self.name.setText(creature.name)
        set_tone(self.name, "muted" if creature.dead else "plain")
        self.meter.set_share(creature.hp / creature.max_hp if creature.max_hp and not creature.dead else 0)
        self.hp.setText(f"{creature.hp} / {creature.max_hp}")
        if self.part:
            self.part.show_creature(creature)
        self.show_details(creature)

    def chips_changed(self) -> bool:
        """Chips are slow to make, and a plain loss of hit points changes none of them."""
        shown = (self.creature.but(hp=0), self.context.state.rules)
        changed, self._chips_for = shown != self._chips_for, shown
        return changed

    def show_details(self, creature: Creature) -> None:
        raise NotImplementedError

    def armour(self) -> str:
        book = self.context.state.book
        now, usual = map(
            book.rules.combat.as_said, (self.creature.armour_class(book), self.creature.usual_armour_class())
        )
        return f"AC {now}" if now == usual else f"AC {usual} → {now}".replace("-", "−")

    def marks(self) -> list[QWidget]:
        creature = self.creature
        chips: list[QWidget] = [
            Chip(*mark) for mark in SYSTEM_VIEWS[creature.harm].marks(creature, self.context.state.book)
        ]
        if creature.dead:
            return [Chip("Dead", "grave"), *chips]
        if creature.hidden:
            reveal = partial(self.context.runner.perform, Hide((creature.id,), on=False))
            chips.append(Chip("hidden", "supply", reveal, "Not on the player screen. Click to reveal."))
        if creature.off_guard:
            chips.append(Chip("Surprised", "hurt"))
        for condition in creature.conditions:
            anchor = self.context.state.by_id(condition.on)
            counted = f", counted on {anchor.name}'s turn" if anchor else ""
            end = partial(self.context.runner.perform, EndCondition(creature.id, condition.name))
            chips.append(
                Chip(
                    f"{condition}{f' ({anchor.name})' if anchor else ''} ×",
                    "grave" if condition.disabling else "hurt",
                    end,
                    f"{condition}{counted}. Click to end it.",
                )
            )
        chips += [Chip(str(injury), "muted") for injury in creature.injuries if not injury.mended]
        return chips + [Chip(motif_text(motif), "doubt" if motif.doubt else "gold") for motif in creature.motifs]

    def pick(self, event: QInputEvent) -> None:
        self.context.selection.select(
            self.creature.id, add=bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        )
        self.context.selection.picked.emit()

    def open_sheet(self) -> None:
        SheetForm(self.context, self.creature).open()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._held_at = event.globalPosition()
            self.pick(event)

    def _dropped_on(self, event: QMouseEvent) -> "CreatureBox | None":
        if self._held_at is None or (event.globalPosition() - self._held_at).manhattanLength() < 12:
            return None
        under: QWidget | None = self.window().childAt(self.mapTo(self.window(), event.position().toPoint()))
        while under and not isinstance(under, CreatureBox):
            under = under.parentWidget()
        return under if isinstance(under, CreatureBox) and under is not self else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.setCursor(Qt.CursorShape.DragMoveCursor if self._dropped_on(event) else Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        there, self._held_at = self._dropped_on(event), None
        self.unsetCursor()
        if there:
            self.context.runner.perform(Move(self.creature.id, there.creature.id))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.open_sheet()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.pick(event)
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu, perform, target = QMenu(self), self.context.runner.perform, self.creature.id
        menu.aboutToHide.connect(menu.deleteLater)
        add_item(menu, "Sheet…", self.open_sheet)
        add_item(
            menu,
            "Raise from the dead",
            partial(perform, Raise(target)),
            self.creature.dead and not self.creature.permanently_dead,
        )
        if self.creature.side == "party":
            add_item(menu, "Hire a retainer…", partial(hire_for, self.context, self.creature))
            add_item(menu, "Bench", partial(perform, Bench(target)), not self.creature.dead)
            add_item(menu, "Bury" if self.creature.dead else "Retire", partial(perform, Retire(target)))
        if self.creature.side == "foes":
            hidden = self.creature.hidden
            add_item(
                menu, "Reveal" if hidden else "Hide from the players", partial(perform, Hide((target,), not hidden))
            )
        if self.context.state.fight:
            add_item(menu, "Act now", partial(perform, ActNow(target)))
            add_item(menu, "Flee", partial(perform, Flee((target,))))
        add_item(menu, "Delete", partial(perform, RemoveCreature(target)))
        menu.popup(event.globalPos())
