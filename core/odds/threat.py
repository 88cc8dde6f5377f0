"""What a survival curve assumes will be thrown at a creature."""

from collections.abc import Iterable
from functools import lru_cache

from core.base.record import Record
from core.combat.attack import hit_chance, land
from core.combat.order import other
from core.rules.blow import Attack
from core.rules.creature import Creature
from core.rules.perilous_roll import Hand, perilous_roll
from core.rules.play import Play
from core.rules.rulebook import Rulebook
from core.rules.weapons import routines, wielded


class Swing(Record, frozen=True):
    """An attack that comes with some chance each round. With a `bonus`, it must then beat the target's AC."""

    attack: Attack
    chance: float
    bonus: int | None = None
    # Not a hit but a perilous roll at the attack's Peril, for anyone who has a track.
    perilous: bool = False

    def land(self, target: Creature, play: Play) -> Creature:
        if self.perilous:
            return perilous_roll(target, Hand.of(target.pool, self.attack.peril, 0), (), play)
        return land(self.attack, other(target.side), target, play)


class Threat(Record, frozen=True):
    swings: tuple[Swing, ...]
    spares_fallen: bool = False

    def chance_to_land(self, swing: Swing, target: Creature, book: Rulebook) -> float:
        if self.spares_fallen and target.disabled():
            return 0.0
        return swing.chance * (
            1.0 if swing.bonus is None else hit_chance(swing.bonus, target, book, swing.attack.missile)
        )


def attacks_of(foes: Iterable[Creature], share: float, book: Rulebook) -> tuple[Swing, ...]:
    """Each foe's first routine."""
    made = (wielded(one, foe, book) for foe in foes for routine in routines(foe.attacks)[:1] for one in routine)
    return tuple(_swing(attack, share) for attack in made)


@lru_cache(maxsize=1024)
def _swing(attack: Attack, share: float) -> Swing:
    return Swing(attack.but(name="attack", routine="", bonus=0), share, attack.bonus)
