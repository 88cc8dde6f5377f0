"""Plain hit points, dead at 0."""

from typing import ClassVar, Self

from core.rules.blow import Blow
from core.rules.creature import Creature
from core.rules.play import Play
from core.rules.rulebook import Rulebook


class ClassicCreature(Creature, frozen=True, kw_only=True, tag="classic"):
    TITLE: ClassVar[str] = "Classic hit points"
    ASSUMED: ClassVar[bool] = True

    def hit(self, blow: Blow, play: Play) -> Self:
        hurt = self.lose_hp(blow.amount, play)
        return hurt if hurt.hp else hurt.dies("Brought to 0 HP", play)

    def settled(self, book: Rulebook) -> Self:
        checked = super().settled(book)
        return checked if checked.hp else checked.killed("Brought to 0 HP")
