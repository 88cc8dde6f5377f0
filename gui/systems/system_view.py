"""What a harm system shows. The plain forms here serve any system that needs no more."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from PySide6.QtCore import QRectF, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from core.campaign.actions.kits import has_classes
from core.campaign.actions.roster import Edit
from core.campaign.state import State
from core.dice.notation import Notation
from core.rules.creature import Creature
from core.rules.rulebook import Rulebook
from gui.components.form import Form
from gui.session.context import ViewContext
from gui.widgets import theme
from gui.widgets.fields import Field, TextField
from gui.widgets.layout import Box
from gui.widgets.painted import fill

# Lines of sheet fields by their key in a file, each with its width in columns if that is not 1.
SheetRows = list[dict[str, Field | tuple[Field, int]]]


class KeptField(TextField):
    """A number in the hit bar that stays with its creature, and so counts in the odds."""

    def __init__(self, context: ViewContext, name: str, key: str, kind: Any) -> None:
        super().__init__(name, kind, example="0")
        self._context, self._key, self._whose = context, key, ""
        self._typed: tuple[str, int] | None = None
        self.setFixedWidth(theme.px(44))
        self.setToolTip("It stays until the fight ends")
        self._pause = QTimer(self, singleShot=True, interval=500)
        self._pause.timeout.connect(self._keep)
        self.textEdited.connect(self._edited)
        self.editingFinished.connect(self._keep)

    def follow(self, creature: Creature) -> None:
        if creature.id != self._whose or not self._typed:
            self._whose, held = creature.id, getattr(creature, self._key)
            if self.get_or(0) != held:
                self.put(held or None)

    def _edited(self) -> None:
        self._typed = (self._whose, self.get_or(0))
        self._pause.start()

    def _keep(self) -> None:
        typed, self._typed = self._typed, None
        if (
            typed
            and (creature := self._context.state.by_id(typed[0]))
            and getattr(creature, self._key, typed[1]) != typed[1]
        ):
            self._context.runner.perform(Edit(creature.id, {self._key: typed[1]}))


class SystemWidget(Box):
    """A piece of a card or of the hit bar that follows one creature."""

    # Whether it shows the hit points itself, in place of the card's bar.
    SHOWS_HP: ClassVar[bool] = False

    def __init__(self, context: ViewContext) -> None:
        super().__init__()
        self.context = context
        self.amount: Notation | None = None
        self._following = ""
        # For the hit bar's shared row of buttons: each one, and when a creature has a use for it.
        self.buttons: dict[QWidget, Callable[[Any], object]] = {}

    def show_creature(self, creature: Creature) -> None:
        """Bring what is shown up to date."""

    def follow(self, creature: Creature) -> None:
        """What was typed here for one creature must not count for the next."""
        if creature.id != self._following:
            self._following = creature.id
            for entry in self.findChildren(TextField):
                entry.clear()
        for kept in self.findChildren(KeptField):
            kept.follow(creature)
        self.show_creature(creature)

    def offer_amount(self, amount: Notation | None) -> None:
        self.amount = amount
        self.preview()

    def preview(self) -> None:
        """Say what `amount`, now typed in the hit bar, would call for."""

    def blow_keys(self) -> dict[str, Any]:
        """What this part adds to a hit on the creature, such as cover."""
        return {}

    def healing_keys(self) -> dict[str, Any]:
        return {}


class SystemView:
    # Whether it has scores of its own, in place of the six abilities and five saves even in a mixed game.
    OWN_SCORES: ClassVar[bool] = False
    # How much its part adds to the height of a full card.
    PART_HEIGHT: ClassVar[int] = 0
    # Whether its pages of the lab are there even when nobody plays by it.
    ALWAYS_IN_THE_LAB: ClassVar[bool] = False

    def is_old_school(self, harm: str, state: State) -> bool:
        """Whether its creatures are offered the six abilities and five saves."""
        return has_classes(harm) or not (state.game or self.OWN_SCORES)

    def save_form(self, context: ViewContext, creature: Creature) -> Form | None:
        """What it has in place of a saving throw."""
        return None

    def paint_emblem(self, painter: QPainter, box: QRectF) -> None:
        """Its picture, where a game is chosen."""

    def card_part(self, context: ViewContext, compact: bool) -> SystemWidget | None:
        """`compact` is for a foe's row."""
        return None

    def controls(self, context: ViewContext) -> SystemWidget | None:
        return None

    def paint_large(self, painter: QPainter, box: QRectF, creature: Creature, book: Rulebook) -> None:
        """Its state at a glance, for the player screen."""
        if creature.shows_hp(book):
            bar = QRectF(box.x(), box.center().y() - 7, box.width(), 14)
            fill(painter, bar, theme.LINE, 7)
            bar.setWidth(bar.width() * max(0, creature.hp) / creature.max_hp)
            fill(painter, bar, theme.GREEN if 2 * creature.hp > creature.max_hp else theme.AMBER, 7)

    def about(self, creature: Creature) -> str:
        """Its words in the line under the name."""
        return ""

    def marks(self, creature: Creature, book: Rulebook) -> list[tuple[str, str]]:
        """Chips for the card, as text and tone."""
        return []

    def sheet_rows(self, state: State, new: bool) -> SheetRows:
        return []

    def options(self, context: ViewContext) -> Box | None:
        """Its card among the options in the Rules lab."""
        return None

    def lab_pages(self) -> Mapping[str, Callable[[ViewContext], QWidget]]:
        """Its own pages in the Rules lab, by title. This is asked when the lab is first shown."""
        return {}
