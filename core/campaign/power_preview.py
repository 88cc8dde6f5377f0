"""Before a power is used: whom it would be aimed at, and what would come of it, in words."""

from collections import defaultdict
from collections.abc import Sequence

from core.base.words import listed, percent
from core.campaign.state import State
from core.combat.order import other
from core.combat.powers import passed_over, weakest_first, why_passed_over
from core.combat.ranks import marching_order
from core.dice.notation import parse
from core.dice.outcomes import mean_rounded_down, totals, values
from core.rules.creature import Creature
from core.rules.hits import why_harmless
from core.rules.power import Power
from core.rules.turning import destroys, turning_needs


def usual_targets(state: State, user: Creature, power: Power) -> list[Creature] | None:
    """Those whom it takes when nobody is named. None where the GM must choose."""
    if power.aimed_at == "self":
        return [user]
    if power.words_only:
        return []
    if power.kind == "item" and power.aimed_at == "allies":  # a potion
        return [user]
    side = other(user.side) if power.aimed_at == "enemies" else user.side
    able = [one for one in state.standing(side) if not one.hidden or user.side == "foes"]
    crowd = power.hit_dice is not None or power.turns_undead
    return (
        able if able and (crowd or parse(power.catches).most >= 20 or (len(able) == 1 and side != user.side)) else None
    )


def likely_targets(state: State, user: Creature, power: Power) -> list[Creature]:
    """A first guess for the GM to change: the nearest enemies whom it can touch, or the worst hurt ally."""
    if power.aimed_at == "enemies":
        near = [one for one in marching_order(state, other(user.side)) if one.status == "up" and not one.hidden]
    else:
        near = sorted(state.on_side(user.side), key=lambda one: (not one.danger(), not one.hurt(), one.hp))
    able = [one for one in near if not why_passed_over(power, one, user.level)]
    return able[: max(1, mean_rounded_down(parse(power.catches)))]


def effects(power: Power, level: int, user: Creature | None = None) -> str:
    """Its mechanics in a line, for a user of that level."""
    darts, power = power.darts(level), power.at_level(level)
    damage = (user.hp if user else "its HP in") if power.breathes else power.damage
    unit = "days" if power.in_days else "turns" if power.in_turns else "rounds"
    condition = power.condition
    lasting = (
        f"{condition.name} for {power.lasts} {unit}" if condition and power.lasts else str(condition or "").lower()
    )
    said = [
        (power.attack_roll, f"a {power.attack_roll} attack"),
        (power.hit_dice, f"{power.hit_dice} Hit Dice, weakest first"),
        (power.turns_undead, "turns 2d6 Hit Dice of undead, weakest first"),
        (damage is not None, f"{damage} {power.type or 'damage'}" + f" in {darts} darts" * (darts > 1)),
        (power.heals is not None, f"heals {power.heals}"),
        (power.temp_hp is not None, f"{power.temp_hp} temporary hit points"),
        (
            power.cures,
            f"{'or ' * (power.heals is not None)}ends {listed(power.cures[:4], 'or')}{'…' * (len(power.cures) > 4)}",
        ),
        (condition, lasting + (f" ({', '.join(condition.effects())})" if condition and condition.effects() else "")),
        (power.kills, "kills"),
        (power.routs, "puts to flight"),
        (power.save, f"a save against {power.save} {'halves it' if power.on_save == 'half' else 'avoids it'}"),
    ]
    return ", ".join(words for applies, words in said if applies)


def preview(state: State, power: Power, user: Creature | None, targets: Sequence[Creature]) -> str:
    level = user.level if user else 1
    if power.words_only:
        return f"{power.name}: {power.text or 'what it does is for you to say.'}".rstrip(".")
    caught = [one for one in targets if not why_passed_over(power, one, level)]
    said = [f"{power.name} on {state.named(caught) or 'nobody'}: {effects(power, level, user)}"]
    if power.hit_dice is not None and caught:
        counts: dict[int, float] = defaultdict(float)
        for budget, chance in values(parse(power.hit_dice)).items():
            counts[len(weakest_first(caught, budget))] += chance
        mean = sum(count * chance for count, chance in counts.items())
        said.append(
            f"It catches {min(counts)}"
            if len(counts) == 1
            else f"It catches {min(counts)} to {max(counts)}, {mean:.1f} on average"
        )
    if power.scales == "darts":
        said += [f"There is no dart left for {state.named(caught[power.darts(level) :])}"] * (
            len(caught) > power.darts(level)
        )
    elif user and power.hit_dice is None and len(caught) > (most := parse(power.catches).most):
        said.append(f"It usually catches no more than {most}")
    if user and power.aimed_at == "self" and any(one.id != user.id for one in caught):
        said.append("It is meant for its user alone")
    if power.turns_undead:
        said += _turning(state, level, caught)
    if power.damage is not None:
        said += dict.fromkeys(filter(None, (why_harmless(one, power.type, power.made) for one in caught[:3])))
    if passed := passed_over(state, power, targets, level):
        said.append(f"It passes over {listed(passed)}")
    return ". ".join(said)


def _turning(state: State, level: int, undead: Sequence[Creature]) -> list[str]:
    groups: dict[str, list[Creature]] = defaultdict(list)
    for one in undead:
        needed = turning_needs(level, one) or 0
        chance = sum(share for total, share in totals((6, 6)) if total >= needed)
        groups[
            f"needs {needed} ({percent(chance)})" if needed else "destroyed" if destroys(level, one) else "no roll"
        ].append(one)
    return [f"{state.named(group)}: {how}" for how, group in groups.items()]
