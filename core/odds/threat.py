"""What a survival curve assumes will be thrown at a creature."""

from typing import Annotated, Literal

from msgspec import Meta

from core.combat.attack import hit_chance
from core.combat.turns import other
from core.creature import Attack, Creature
from core.record import Record
from core.rulebook import Rulebook
from core.state import State
from core.words import counted

# The roster's "soon", in rounds.
SOON = 3


class Swing(Record, frozen=True):
    """An attack that comes with some chance each round. With a `bonus`, it must then beat the target's AC."""

    attack: Attack
    chance: float
    bonus: int | None = None


class Threat(Record, frozen=True):
    swings: tuple[Swing, ...]
    spares_fallen: bool = False

    def chance_to_land(self, swing: Swing, target: Creature, book: Rulebook) -> float:
        if self.spares_fallen and target.disabled():
            return 0.0
        return swing.chance * (1.0 if swing.bonus is None else hit_chance(swing.bonus, target, book))


class Assumption(Record, frozen=True):
    """The GM's choice of threat. It is a setting of the campaign, not a step in its history."""

    source: Literal["foes", "focus", "custom"] = "foes"
    attack: Attack = Attack(damage="1d8")
    attacks: Annotated[int, Meta(ge=1, le=20)] = 1
    hit_percent: Annotated[int, Meta(ge=0, le=100)] = 55
    spares_fallen: bool = True
    rounds: Annotated[int, Meta(ge=SOON, le=30)] = 6

    def threat_to(self, target: Creature, state: State) -> Threat:
        if self.source == "custom":
            return Threat((Swing(self.attack, self.hit_percent / 100),) * self.attacks, self.spares_fallen)
        share = 1 / self._targets(target, state)
        swings = (
            Swing(attack, share, foe.attack_bonus + foe.modifier(state.book))
            for foe in _standing_enemies(target, state)
            for attack in foe.attacks
        )
        return Threat(tuple(swings), self.spares_fallen)

    def stated(self, target: Creature, state: State) -> str:
        if self.source == "custom":
            harm = f"{self.attack.damage} {self.attack.type}" if target.TAKES_DAMAGE else f"Peril {self.attack.peril}"
            said = f"{counted(self.attacks, 'attack')} a round, {harm}, hitting {self.hit_percent}%"
        elif count := sum(len(foe.attacks) for foe in _standing_enemies(target, state)):
            targets = self._targets(target, state)
            whose = "The foes'" if target.side == "party" else "The party's"
            spread = f"shared among {targets}" if targets > 1 else "all at this one"
            said = f"{whose} {counted(count, 'attack')} a round, {spread}"
        else:
            return "No enemy is attacking: present wounds alone, with no healing"
        return f"{said}; no healing; the fallen {'spared' if self.spares_fallen else 'struck too'}"

    def _targets(self, target: Creature, state: State) -> int:
        if self.source == "focus":
            return 1
        allies = [one for one in state.on_side(target.side) if one.id != target.id and not one.dead]
        return 1 + sum(one.status == "up" or not self.spares_fallen for one in allies)


def _standing_enemies(target: Creature, state: State) -> list[Creature]:
    return [one for one in state.on_side(other(target.side)) if one.status == "up"]
