"""The attack roll, and the hit that follows it."""

from functools import lru_cache
from typing import TypeVar

from core.combat.saves import ride
from core.dice.notation import parse
from core.rules.blow import UNGUARDED, Attack, Blow
from core.rules.creature import Creature
from core.rules.hits import take_hit, why_harmless
from core.rules.play import Play, Roller
from core.rules.rulebook import Rulebook
from core.rules.weapons import wielded

C = TypeVar("C", bound=Creature)


def hits(face: int, bonus: int, armour_class: int) -> bool:
    return face == 20 or (face != 1 and face + bonus >= armour_class)


def bonus_against(target: Creature, bonus: int, book: Rulebook) -> int:
    return bonus + (book.rules.combat.surprise_bonus if target.surprised() else 0)


def hit_chance(bonus: int, target: Creature, book: Rulebook, missile: bool = False) -> float:
    return (
        1.0
        if target.is_always_hit()
        else _chance(bonus_against(target, bonus, book), target.armour_class(book, missile))
    )


@lru_cache(maxsize=1024)
def _chance(bonus: int, armour_class: int) -> float:
    return sum(hits(face, bonus, armour_class) for face in range(1, 21)) / 20


def roll_to_hit(attacker: Roller, bonus: int, missile: bool, target: Creature, play: Play) -> bool:
    if target.is_always_hit():
        play.tell(f"{target.name} is helpless, so it hits." if target.helpless() else "It needs no roll to hit.")
        return True
    bonus = bonus_against(target, bonus, play.book)
    armour_class = target.armour_class(play.book, missile)
    options = play.book.rules.combat
    against = f"against AC {options.as_said(armour_class)}"
    who = "An attack on" if isinstance(attacker, str) else f"{attacker.name} attacks"
    label = f"{who} {target.name}: d20, {options.to_hit(bonus)} {against}"
    face, total = play.d20(attacker, label, bonus)
    landed = hits(face, total - face, armour_class)
    roll = f"Good for AC {options.as_said(total)}, {against}" if options.descending_ac else f"{total} {against}"
    roll = f"A natural {face}" if face in (1, 20) else roll
    play.tell(f"{roll}: {'a hit' if landed else 'a miss'}.")
    return landed


def roll_damage(attack: Attack, attacker: Roller, target: Creature, play: Play) -> int:
    """A hit deals at least 1, unless the attack is written as doing none."""
    if not target.TAKES_DAMAGE:
        return 1
    damage = target.damage_dice(attack.damage, play.book)
    amount = max(play.amount(attacker, "Damage", damage), 1 if parse(attack.damage).dice else 0)
    play.tell(f"{amount} damage.")
    return amount


def land(attack: Attack, attacker: Roller, target: C, play: Play, guard: Blow = UNGUARDED) -> C:
    """Roll an attack's damage and deal it. `guard` is the rest of the blow: the target's cover, and so on."""
    return strike(attack, roll_damage(attack, attacker, target, play), target, play, guard)


def strike(attack: Attack, amount: int, target: C, play: Play, guard: Blow = UNGUARDED) -> C:
    """Deal damage that has been rolled, and then the rider."""
    target = take_hit(target, guard.but(amount=amount, type=attack.type, peril=attack.peril, made=attack.made), play)
    if not attack.rider or play.warded or why_harmless(target, attack.type, attack.made):
        return target
    return ride(attack.rider, target, play, guard.save_bonus)


def make_attack(attacker: Creature, attack: Attack, target: C, play: Play, guard: Blow, bonus: int = 0) -> C:
    """`bonus` is for the situation."""
    play.tell(f"{attacker.name} attacks {target.name} ({attack.name}).")
    play.cause = f"{attacker.name}'s {attack.name}"
    attack = wielded(attack, attacker, play.book)
    if roll_to_hit(attacker, attack.bonus + bonus, attack.missile, target, play):
        return land(attack, attacker, target, play, guard)
    return target
