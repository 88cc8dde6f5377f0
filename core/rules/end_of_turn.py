"""A creature's end of turn: regeneration, its conditions, and then whatever its harm system asks."""

from typing import TypeVar

from core.rules.blow import Blow
from core.rules.condition_rules import count_round
from core.rules.creature import Creature, TurnStep
from core.rules.hits import take_hit
from core.rules.play import Play

C = TypeVar("C", bound=Creature)


def regenerate(body: C, play: Play) -> C:
    """This is not healing: it removes no tokens, and costs nothing."""
    amount = min(body.regenerates, body.max_hp - body.seared - body.hp)
    if amount <= 0 or not body.shows_hp(play.book) or (mended := body.regenerated(amount)) == body:
        return body
    play.tell(f"{body.name} regenerates {amount} {body.HP}: {mended.hp} of {body.max_hp}.", "good")
    return mended


def suffer_conditions(body: C, play: Play) -> C:
    for condition in body.conditions:
        if condition.hurts is not None and not body.dead:
            dice = body.damage_dice(condition.hurts, play.book) if body.TAKES_DAMAGE else 1
            amount = play.amount(body, f"Damage from being {condition.name}", dice)
            play.tell(f"{body.name} is {condition.name}" + f", and takes {amount}" * body.TAKES_DAMAGE + ".", "hurt")
            blow = Blow(amount, condition.type or "", any_type=True, heroic_save=False)
            body = take_hit(body, blow, play)
    return body


def wear_off(body: C, play: Play) -> C:
    return count_round(body, None, play) if body.conditions else body


# They do nothing to a creature that has no conditions and does not regenerate.
SHARED_STEPS: tuple[TurnStep, ...] = (regenerate, suffer_conditions, wear_off)


def turn_steps(creature: Creature) -> tuple[TurnStep, ...]:
    return (*SHARED_STEPS, *creature.turn_steps())


def end_turn(creature: C, play: Play) -> C:
    play.victim = creature.id
    for step in turn_steps(creature):
        if not creature.dead:
            creature = step(creature, play)
    return creature
