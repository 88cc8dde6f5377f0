"""Doom as a creature's only harm system: every hit is a perilous roll."""

from typing import ClassVar, Self

from core.blow import Blow, Healing
from core.creature import Creature
from core.doom.peril import Hand, perilous_roll
from core.play import Play
from core.rulebook import Rulebook


class Doomed(Creature, frozen=True, kw_only=True, tag="doom"):
    TITLE: ClassVar[str] = "Doom"
    TAKES_DAMAGE: ClassVar[bool] = False
    NEEDS: ClassVar[tuple[str, ...]] = ("pool",)

    def hit(self, blow: Blow, play: Play) -> Self:
        return perilous_roll(self, Hand.of(self.pool, blow.peril, 0), (), play)

    def heal(self, healing: Healing, play: Play) -> Self:
        play.tell("Healing does not turn the hours back; only the GM can.")
        return self

    def settled(self, book: Rulebook) -> Self:
        return Creature.settled(self.but(doom=self.doom or self.lowest_hour(book)), book)

    def report(self) -> dict[str, object]:
        return {}
