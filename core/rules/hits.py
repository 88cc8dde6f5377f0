"""A blow on its way to a creature's harm system: past its defences, and then its temporary hit points."""

from typing import TypeVar

from core.base.words import counted, fold, listed
from core.rules.blow import Blow
from core.rules.condition import Condition, Made
from core.rules.condition_rules import end_conditions
from core.rules.creature import Creature
from core.rules.play import Play
from core.rules.tables import DEFAULT_TYPE

C = TypeVar("C", bound=Creature)


def _among(word: str | None, words: tuple[str, ...]) -> bool:
    return bool(word) and fold(word or "") in map(fold, words)


def why_harmless(target: Creature, damage_type: str | None, made: Made | None) -> str:
    """The reason that such a blow does nothing, if it does nothing."""
    if _among(damage_type, target.immune):
        return f"{target.name} is immune to {damage_type}"
    only = target.harmed_only_by
    if only and not (_among(damage_type, only) or _among(made, only)):
        return f"{target.name} is harmed only by {listed(only, 'or')}"
    return ""


def has_defences(creature: Creature) -> bool:
    return bool(creature.immune or creature.resists or creature.harmed_only_by or creature.not_regenerated)


def take_hit(target: C, blow: Blow, play: Play) -> C:
    """Afterwards `play.warded` says whether the target ignored it by a rule of its own system."""
    play.victim, play.warded = target.id, False
    if target.dead:
        play.tell(f"{target.name} is already dead.")
    if target.dead or blow.amount <= 0:
        return target
    if not blow.anyway and has_defences(target):
        if why := why_harmless(target, blow.type, blow.made):
            play.tell(f"{why}, so it does nothing.")
            return target
        if _among(blow.type, target.resists) and target.TAKES_DAMAGE:
            blow = blow.but(amount=halved(blow.amount))
            play.tell(f"{target.name} resists {blow.type}, and takes {blow.amount}.")
    soaked = min(target.temp_hp, blow.amount) if target.TAKES_DAMAGE else 0
    body = target
    if soaked:
        body = target.but(temp_hp=target.temp_hp - soaked)
        play.tell(f"Temporary hit points take {soaked}, leaving {body.temp_hp}.")
    if soaked < blow.amount:
        untabled = blow.any_type and fold(blow.type) not in play.book.damage_types()
        body = body.meet(blow.but(amount=blow.amount - soaked, type=DEFAULT_TYPE if untabled else blow.type), play)
    if play.warded:
        return body.but(temp_hp=target.temp_hp)
    if _among(blow.type, target.not_regenerated):
        body = body.but(seared=body.seared + target.hp - body.hp)
    return body if body.dead else _jolted(body, target.conditions, play)


def halved(amount: int) -> int:
    return min(amount, max(1, amount // 2))


def _jolted(body: C, held: tuple[Condition, ...], play: Play) -> C:
    if body.casting:
        play.tell(f"{body.name} loses the spell, {body.casting}.", "hurt")
        body = body.but(casting=None, casting_at=())
    if any(one.wakes for one in held):
        body = end_conditions(body, lambda one: one.wakes and one in held, play)
    return body


def with_temp_hp(target: C, amount: int, play: Play) -> C:
    if not target.TAKES_DAMAGE:
        play.tell(f"{target.name} takes no damage, so has no use for temporary hit points.")
        return target
    play.tell(f"{target.name} has {counted(amount, 'temporary hit point')}.", "good")
    return target.but(temp_hp=amount)
