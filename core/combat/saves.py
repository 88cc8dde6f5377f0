"""Saving throws, and the riders that call for them."""

from typing import TypeVar

from core.rules.blow import Rider
from core.rules.classes import Save, built_in_classes
from core.rules.condition_rules import with_condition
from core.rules.creature import Creature
from core.rules.play import Play

C = TypeVar("C", bound=Creature)


def save_number(creature: Creature, against: Save) -> int:
    """With none on its sheet, a creature saves as a fighter of its level, which for a monster is its Hit Dice."""
    own: int | None = getattr(creature, f"save_{against}")
    return built_in_classes()["Fighter"].defaults(creature.level)[f"save_{against}"] if own is None else own


def saves(creature: Creature, against: Save, play: Play, bonus: int = 0) -> bool:
    needed, bonus = save_number(creature, against), bonus + creature.modifier(play.book)
    label = f"{creature.name} saves against {against}: d20{f' {bonus:+d}' if bonus else ''}, needing {needed}"
    total = play.roll(creature.side, label, (20,), (needed - bonus - 1,), bonus)
    passed = total >= needed
    said = "saves" if passed else "fails to save"
    play.tell(f"{creature.name} {said} against {against}, {total} against {needed}.", "good" if passed else "hurt")
    return passed


def ride(rider: Rider, target: C, play: Play, bonus: int = 0) -> C:
    if target.dead or saves(target, rider.save, play, bonus):
        return target
    if not rider.condition:
        return target.dies("Poison" if rider.save == "death" else f"A failed save against {rider.save}", play)
    condition = rider.condition
    if rider.lasts is not None:
        unit = "Days" if rider.in_days else "Rounds"
        span = max(1, play.amount(target.side, f"{unit} of {condition.name}", rider.lasts))
        condition = condition.but(days=span) if rider.in_days else condition.but(rounds=span)
    play.tell(f"{condition}.", "hurt")
    return with_condition(target, condition)
