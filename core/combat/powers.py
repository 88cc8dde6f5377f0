"""Using a power: whom it catches, and what it does to each of them."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar, cast

from core.base.refusal import Refusal, unless_refused
from core.base.words import capital
from core.combat.attack import roll_to_hit
from core.combat.order import leave
from core.combat.saves import saves
from core.combat.tabletop import AnyTabletop, Tabletop
from core.dice.notation import Notation, repeated
from core.rules.blow import UNGUARDED, Attack, Blow, Healing
from core.rules.calendar import ROUNDS_A_TURN
from core.rules.condition import Condition, effect_name
from core.rules.condition_rules import end_conditions, timed, with_condition
from core.rules.creature import Creature
from core.rules.hits import halved, take_hit, why_harmless, with_temp_hp
from core.rules.play import Play, Roller
from core.rules.power import Power
from core.rules.turning import destroys, turning_needs
from core.rules.weapons import wielded

C = TypeVar("C", bound=Creature)
# A slow spell lands as a turn is passed, which is no moment to stop and ask.
NO_WARNING = Blow(0, heroic_save=False)
_TURNED = Condition("turned", routines=0, rounds=ROUNDS_A_TURN)


def why_passed_over(power: Power, target: Creature, level: int) -> str:
    """Why a power cannot touch this target, if it cannot. `level` is the user's."""
    if target.dead:
        return "dead"
    if (only := "undead" if power.turns_undead else power.only) and not target.is_a(only):
        return f"not {'a ' * (only == 'person')}{only}"
    if power.spares and target.is_a(power.spares):
        return power.spares
    if power.up_to is not None and target.level > power.up_to:
        return f"above level {power.up_to}"
    if power.condition and target.immune_to(power.condition.name):
        return "immune"
    if power.kills and target.immune_to("poison" if power.save == "death" else "death"):
        return "immune"
    return "too strong to turn" if power.turns_undead and turning_needs(level, target) is None else ""


def weakest_first(targets: Iterable[Creature], budget: int, at_least_one: bool = False) -> list[Creature]:
    caught: list[Creature] = []
    for target in sorted(targets, key=lambda one: one.level):
        budget -= max(1, target.level)
        if budget < 0 and (caught or not at_least_one):
            break
        caught.append(target)
    return caught


def as_used(power: Power, user: Creature | None) -> Power:
    """With its user's level, and with a grip that is theirs."""
    if user and power.condition and power.condition.grip:
        power = power.but(condition=power.condition.but(held_by=user.id))
    return power.at_level(user.level if user else 1)


def amount_of(power: Power, user: Creature | None) -> Notation | None:
    """The damage, healing or temporary hit points that are rolled once for all."""
    if power.breathes:
        if not user or not user.HAS_HP:
            raise Refusal(f"{power.name} deals its user's hit points, and there are none to go by. Give it dice.")
        return user.hp
    return next((one for one in (power.damage, power.heals, power.temp_hp) if one is not None), None)


def touch(power: Power, amount: int, target: C, play: Play, guard: Blow = UNGUARDED) -> C:
    """One target's save, its blow or its healing, and then what else the power does. A rout leaves it `fled`."""
    play.warded = False
    passed = power.save is not None and saves(target, power.save, play, power.save_bonus)
    if power.damage is not None and not (passed and power.on_save == "negates"):
        target = _struck(power, amount, passed, target, play, guard)
    elif not passed and power.harmful:
        target = target.wards_off(f"suffer {power.name}", guard, play)
    if passed or play.warded or target.dead:
        return target
    if ills := [one for one in target.conditions if effect_name(one.name) in map(effect_name, power.cures)]:
        target = end_conditions(target, ills.__contains__, play)
    elif power.heals is not None:
        try:
            target = target.take_healing(Healing(amount), play)
        except Refusal as refusal:  # one who cannot be healed must not cost the others theirs
            play.tell(capital(str(refusal)))
    if power.temp_hp is not None:
        target = with_temp_hp(target, max(amount, target.temp_hp), play)
    if power.kills:
        return target.dies(power.name, play)
    if power.condition and not target.dead:
        condition = timed(power.condition, power, target, play)
        play.tell(f"{target.name}: {condition}.", "hurt" if power.harmful else "good")
        target = with_condition(target, condition)
    return _routed(target, play) if power.routs else target


def _struck(power: Power, amount: int, passed: bool, target: C, play: Play, guard: Blow) -> C:
    fixed = amount if power.breathes else target.damage_dice(power.damage or 0, play.book)
    amount = fixed if isinstance(fixed, int) else amount
    amount = halved(amount) if passed else amount
    if not why_harmless(target, power.type, power.made):
        play.tell(f"{target.name} takes {amount}." if target.TAKES_DAMAGE else f"{target.name} is hit.")
    blow = guard.but(amount=amount, type=power.type or "", peril=power.peril, made=power.made, any_type=True)
    return take_hit(target, blow, play)


def _routed(target: C, play: Play) -> C:
    if target.status != "up":
        return target
    play.tell(f"{target.name} flees.", "good" if target.side == "foes" else "hurt")
    return target.but(fled=True)


def turned(level: int, target: C, play: Play) -> C:
    if destroys(level, target):
        play.tell(f"{target.name} is destroyed.", "good")
        return target.killed(play.cause or "Turning").but(died=play.book.date)
    return _routed(target, play)


def _turn_undead(state: AnyTabletop, user: Creature | None, targets: list[Creature], play: Play) -> AnyTabletop:
    level = user.level if user else 1
    needs = [turning_needs(level, one) or 0 for one in targets]
    if any(needs):
        total = play.roll(user or "party", f"Turning: 2d6, needing {min(filter(None, needs))}", (6, 6))
        targets = [one for one, needed in zip(targets, needs, strict=True) if total >= needed]
        play.tell(
            f"Turning: {total}, {'which is enough' if targets else 'and they come on'}.", "good" if targets else "hurt"
        )
    if targets:
        budget = play.roll(user or "party", "Hit Dice turned: 2d6", (6, 6))
        play.tell(f"It turns {budget} Hit Dice.")
        for target in weakest_first(targets, budget, at_least_one=True):
            state = _with_target(state, turned(level, target, play))
    return state


def _with_target(state: AnyTabletop, target: Creature) -> AnyTabletop:
    """Outside a fight there is nothing to flee from, so a rout is a condition."""
    if not target.fled:
        return state.with_creature(target)
    if not state.fight:
        return state.with_creature(with_condition(target.but(fled=False), _TURNED))
    return leave(state, target.id).with_creature(target)


def unleash(
    state: AnyTabletop,
    power: Power,
    user: Creature | None,
    targets: Sequence[Creature],
    play: Play,
    guard: Callable[[int], Blow] = lambda _: UNGUARDED,
) -> AnyTabletop:
    """All that follows once a use is spent. A trap has no user."""
    level, roller = (user.level, user) if user else (1, cast(Roller, "foes"))
    play.cause = f"{user.name}'s {power.name}" if user else power.name
    # Where the rules cannot play all of it, its words say the rest.
    if power.words_only or (power.text and (not targets or (power.condition and not power.condition.effects()))):
        play.tell(power.text or "What it does is for the GM to say.")
    if power.words_only:
        return state
    for words in passed_over(state, power, targets, level):
        play.tell(f"It passes over {words}.")
    caught = [one for one in targets if not why_passed_over(power, one, level)]
    if power.turns_undead:
        return _turn_undead(state, user, caught, play)
    if power.hit_dice is not None:
        budget = play.amount(roller, "Hit Dice caught", power.hit_dice)
        caught = weakest_first(caught, budget)
        play.tell(f"{budget} Hit Dice: it catches {state.named(caught) or 'nobody'}.")
    shared = power.scales == "darts" and len(caught) > 1
    if shared and (spared := caught[power.darts(level) :]):
        play.tell(f"There is no dart left for {state.named(spared)}.")
    scaled = as_used(power, user).against(len(caught))
    amount = 0 if shared else _rolled(scaled, user, roller, play)
    for number, target in enumerate(caught[: power.darts(level)] if shared else caught, 1):
        play.next_part()
        if shared:
            darts = len(range(number - 1, power.darts(level), len(caught)))
            scaled = scaled.but(damage=repeated(power.damage or 0, darts))
            amount = _rolled(scaled, user, roller, play)
        if power.attack_roll:
            aim = Attack(missile=power.attack_roll == "missile")
            bonus = wielded(aim, user, play.book).bonus if user else 0
            if not roll_to_hit(roller, bonus, aim.missile, target, play):
                continue
        state = _with_target(state, touch(scaled, amount, target, play, guard(number)))
    if user and power.harmful:
        state = state.with_creature(state.creature(user.id).exerted(play))
    return state


def _rolled(power: Power, user: Creature | None, roller: Roller, play: Play) -> int:
    if (notation := amount_of(power, user)) is None:
        return 0
    what = "Damage" if power.damage is not None else "Healing" if power.heals is not None else "Temporary hit points"
    amount = play.amount(roller, what, notation)
    play.tell(f"{what}: {amount}.")
    return amount


def passed_over(state: Tabletop, power: Power, targets: Sequence[Creature], level: int) -> list[str]:
    """Such as "Skeleton ×3 (undead)", for each reason."""
    reasons: dict[str, list[Creature]] = {}
    for target in targets:
        reasons.setdefault(why_passed_over(power, target, level), []).append(target)
    return [f"{state.named(group)} ({why})" for why, group in reasons.items() if why]


def spells_go_off(state: AnyTabletop, play: Play) -> AnyTabletop:
    """At the end of a round, in its order, under the option of slow spells."""
    for caster_id in [one for one in (state.fight.order if state.fight else ()) if state.creature(one).casting]:
        caster = state.creature(caster_id)
        if not (name := caster.casting):
            continue
        targets = [one for one in map(state.by_id, caster.casting_at) if one and one.present]
        caster = caster.but(casting=None, casting_at=())
        state = state.with_creature(caster)
        power = unless_refused(partial(caster.power, name))
        play.next_part()
        if power and caster.status == "up" and caster.present:
            play.tell(f"{caster.name}'s {name} goes off.")
            state = unleash(
                state, power, caster, state.several([one.id for one in targets]), play, lambda _: NO_WARNING
            )
        else:
            play.tell(f"{caster.name} loses the spell, {name}.", "hurt")
    return state
