"""What a cleric needs to turn the undead."""

from core.rules.creature import Creature


def is_special(undead: Creature) -> bool:
    return bool(undead.special or undead.powers or any(attack.rider for attack in undead.attacks))


def _lead(level: int, undead: Creature) -> int:
    """The cleric's level, less the undead's place on the table. Past 9 Hit Dice, each adds a place."""
    dice = max(1, undead.level)
    place = (
        dice + 1 if 3 <= dice <= 6 or (dice == 2 and is_special(undead)) else dice if dice <= 2 else max(8, dice - 1)
    )
    return level - place


def turning_needs(level: int, undead: Creature) -> int | None:
    """On 2d6: 0 where no roll is needed, and None where none will do."""
    lead = _lead(level, undead)
    return None if lead <= -3 else 7 - 2 * lead if lead <= 0 else 0


def destroys(level: int, undead: Creature) -> bool:
    return _lead(level, undead) >= 3
