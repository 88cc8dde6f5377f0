"""Doom as a creature's only harm system: every hit is a perilous roll."""

from typing import Annotated, ClassVar, Self

from core.rules.blow import Blow, Healing
from core.rules.creature import Creature
from core.rules.doom_track import PoolDice
from core.rules.field_marks import Needed
from core.rules.perilous_roll import Hand, perilous_roll
from core.rules.play import Play
from core.rules.rulebook import Rulebook


class DoomCreature(Creature, frozen=True, kw_only=True, tag="doom"):
    TITLE: ClassVar[str] = "Doom"
    TAKES_DAMAGE: ClassVar[bool] = False
    HAS_HP: ClassVar[bool] = False

    pool: Annotated[PoolDice, Needed("at least one die in the pool", least=1)] = 3

    def hit(self, blow: Blow, play: Play) -> Self:
        return perilous_roll(self, Hand.of(self.pool, blow.peril, 0), (), play)

    def heal(self, healing: Healing, play: Play) -> Self:
        play.tell("Healing does not turn the hours back; only the GM can.")
        return self

    def settled(self, book: Rulebook) -> Self:
        return Creature.settled(self.but(doom=self.doom or self.lowest_hour(book)), book)
