"""What a survival curve assumes will be thrown at a creature."""

from collections.abc import Iterable
from functools import lru_cache
from typing import cast

from core.blow import Attack
from core.combat.attack import hit_chance, land
from core.combat.order import other
from core.creature import Creature
from core.doom.peril import Hand, perilous_roll
from core.play import Play
from core.record import Record
from core.rulebook import Rulebook
from core.state import State
from core.words import counted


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
        return swing.chance * (1.0 if swing.bonus is None else hit_chance(swing.bonus, target, book))


def threat_to(target: Creature, state: State) -> Threat:
    assumed = state.threat
    if assumed.source == "peril":
        return Threat((Swing(assumed.attack, 1.0, perilous=True),) * (assumed.attacks if target.doom else 0))
    if assumed.source == "custom":
        return Threat((Swing(assumed.attack, assumed.hit_percent / 100),) * assumed.attacks, assumed.spares_fallen)
    # The whole roster asks this at every step, and gets one of a few answers.
    key = (Threat, target.side, targets := _targets(target, state))
    if key not in state.reckoned:
        swings = attacks_of(_standing_enemies(target, state), 1 / targets, state.book)
        state.reckoned[key] = Threat(swings, assumed.spares_fallen)
    return cast(Threat, state.reckoned[key])


def attacks_of(foes: Iterable[Creature], share: float, book: Rulebook) -> tuple[Swing, ...]:
    return tuple(_swing(attack, share, foe.attack_bonus + foe.modifier(book)) for foe in foes for attack in foe.attacks)


@lru_cache(maxsize=1024)
def _swing(attack: Attack, share: float, bonus: int) -> Swing:
    return Swing(attack.but(name="attack"), share, bonus)


def stated(target: Creature, state: State, everyone: bool = False) -> str:
    assumed, attack = state.threat, state.threat.attack
    if assumed.source == "peril":
        if everyone:
            return (
                f"{counted(assumed.attacks, 'perilous roll')} a round at Peril {attack.peril}, for those with a track"
            )
        if not target.doom:
            return "Perilous rolls, which need a Doom track: present wounds alone"
        return (
            f"{counted(assumed.attacks, 'perilous roll')} a round, pool {target.pool}, Peril {attack.peril}, no Motifs"
        )
    if assumed.source == "custom":
        harm = f"{attack.damage} {attack.type}" if target.TAKES_DAMAGE or everyone else f"Peril {attack.peril}"
        said = f"{counted(assumed.attacks, 'attack')} a round, {harm}, hitting {assumed.hit_percent}%"
    elif count := sum(len(foe.attacks) for foe in _standing_enemies(target, state)):
        targets = _targets(target, state)
        whose = "The foes'" if target.side == "party" else "The party's"
        spread = f"shared among {targets}" if targets > 1 else "all at each in turn" if everyone else "all at this one"
        said = f"{whose} {counted(count, 'attack')} a round, {spread}"
    elif _standing_enemies(target, state):
        return "No standing enemy has an attack on its sheet: present wounds alone, with no healing"
    else:
        return "No enemy is attacking: present wounds alone, with no healing"
    return f"{said}; no healing; the fallen {'spared' if state.threat.spares_fallen else 'struck too'}"


def _targets(target: Creature, state: State) -> int:
    if state.threat.source == "focus":
        return 1
    allies = state.standing(target.side) if state.threat.spares_fallen else state.on_side(target.side)
    return 1 + sum(one.id != target.id and not one.dead for one in allies)


def _standing_enemies(target: Creature, state: State) -> tuple[Creature, ...]:
    return state.standing(other(target.side))
