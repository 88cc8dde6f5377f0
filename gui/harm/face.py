"""What a harm system shows. The plain forms here serve any system that needs no more."""

from core.creature import Creature
from core.rulebook import Rulebook
from gui.desk import Desk
from gui.widgets.fields import Field
from gui.widgets.layout import Box


class Part(Box):
    """A piece of a card or of the hit bar that follows one creature."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk

    def show_creature(self, creature: Creature) -> None:
        raise NotImplementedError

    def treats_first(self) -> tuple[str, ...]:
        """The healer's choice, where this part offers one."""
        return ()


class Face:
    def card_part(self, desk: Desk) -> Part | None:
        return None

    def controls(self, desk: Desk) -> Part | None:
        return None

    def marks(self, creature: Creature, book: Rulebook) -> list[tuple[str, str]]:
        """Chips for the card, as text and tone."""
        return []

    def sheet_fields(self) -> list[dict[str, Field]]:
        """Lines of fields, by their key in a file."""
        return []

    def options(self, desk: Desk) -> Box | None:
        """Its card on the House rules page."""
        return None
