"""What a harm system shows. The plain forms here serve any system that needs no more."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from core.campaign.state import State
from core.dice.notation import Notation
from core.rules.creature import Creature
from core.rules.rulebook import Rulebook
from gui.session.context import ViewContext
from gui.widgets import theme
from gui.widgets.fields import Field, TextField
from gui.widgets.layout import Box
from gui.widgets.painted import fill

# Lines of sheet fields by their key in a file, each with its width in columns if that is not 1.
SheetRows = list[dict[str, Field | tuple[Field, int]]]


class SystemWidget(Box):
    """A piece of a card or of the hit bar that follows one creature."""

    # Whether it shows the hit points itself, in place of the card's bar.
    SHOWS_HP: ClassVar[bool] = False

    def __init__(self, context: ViewContext) -> None:
        super().__init__()
        self.context = context
        self.amount: Notation | None = None
        self._following = ""

    def show_creature(self, creature: Creature) -> None:
        """Bring what is shown up to date."""

    def follow(self, creature: Creature) -> None:
        """What was typed here for one creature must not count for the next."""
        if creature.id != self._following:
            self._following = creature.id
            for entry in self.findChildren(TextField):
                entry.clear()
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
    # Whether the sheet has the six abilities and five saves.
    HAS_ABILITIES_AND_SAVES: ClassVar[bool] = True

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
            bar.setWidth(bar.width() * creature.hp / creature.max_hp)
            fill(painter, bar, theme.GREEN if 2 * creature.hp > creature.max_hp else theme.AMBER, 7)

    def about(self, creature: Creature) -> str:
        """Its words in the line under the name."""
        return creature.TITLE

    def marks(self, creature: Creature, book: Rulebook) -> list[tuple[str, str]]:
        """Chips for the card, as text and tone."""
        return []

    def classes(self, state: State, level: int) -> dict[str, dict[str, int]]:
        """The sheet's defaults for each class on offer."""
        return {name: one.defaults(level) for name, one in state.all_classes.items()}

    def sheet_rows(self, new: bool) -> SheetRows:
        return []

    def options(self, context: ViewContext) -> Box | None:
        """Its card among the options in the Rules lab."""
        return None

    def lab_pages(self) -> Mapping[str, Callable[[ViewContext], QWidget]]:
        """Its own pages in the Rules lab, by title. This is asked when the lab is first shown."""
        return {}
