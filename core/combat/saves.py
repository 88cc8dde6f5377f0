"""Saving throws, and the riders that call for them."""

from typing import TypeVar

from core.rules.blow import Rider
from core.rules.classes import Save, built_in_classes
from core.rules.condition import effect_name
from core.rules.condition_rules import afflicted, timed
from core.rules.creature import Creature
from core.rules.injury_rules import drained, sapped
from core.rules.play import Play

C = TypeVar("C", bound=Creature)


def save_number(creature: Creature, against: Save) -> int:
    """With none on its sheet, a creature saves as a fighter of its level, which for a monster is its Hit Dice."""
    own: int | None = getattr(creature, f"save_{against}")
    return built_in_classes()["Fighter"].defaults(creature.level)[f"save_{against}"] if own is None else own


def saves(creature: Creature, against: Save, play: Play, bonus: int = 0) -> bool:
    needed = save_number(creature, against)
    bonus += creature.modifier(play.book) + creature.condition_bonus("saves")
    bonus += creature.ability_bonus("wis") if against in ("wands", "spells") else 0
    label = f"{creature.name} saves against {against}: d20{f' {bonus:+d}' if bonus else ''}, needing {needed}"
    _, total = play.d20(creature, label, bonus, (needed - bonus - 1,))
    passed = total >= needed
    said = "saves" if passed else "fails to save"
    play.tell(f"{creature.name} {said} against {against}, {total} against {needed}.", "good" if passed else "hurt")
    return passed


def ride(rider: Rider, target: C, play: Play, bonus: int = 0) -> C:
    if target.dead:
        return target
    if target.immune_to(rider.name) or (rider.spares and target.is_a(rider.spares)):
        play.tell(f"{target.name} is immune to {effect_name(rider.name)}.")
        return target
    if not rider.no_save and saves(target, rider.save, play, bonus + rider.save_bonus):
        return target
    if rider.drains:
        target = sapped(target, rider.saps, rider.drains, play) if rider.saps else drained(target, rider.drains, play)
    if rider.condition and not target.dead:
        return afflicted(target, timed(rider.condition, rider, target, play), play)
    if rider.drains:
        return target
    return target.dies("Poison" if rider.save == "death" else f"A failed save against {rider.save}", play)
