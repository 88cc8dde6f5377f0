"""The command bar's words for powers."""

import re
from collections.abc import Mapping

from core.base.matching import fits, one_of
from core.base.refusal import Refusal
from core.base.words import fold, listed
from core.campaign.actions.powers import Give, Prepare, SpringTrap, UsePower
from core.campaign.power_preview import effects, preview, usual_targets
from core.campaign.state import State
from core.combat.names import creature_then, creatures
from core.combat.powers import amount_of
from core.combat.verb import TWO_WORDS, PreviewedAction, Verb
from core.rules.power import Power
from core.rules.spellbook import beyond_slots, spell_level


def _power_then(text: str, powers: Mapping[str, Power], what: str) -> tuple[Power, str]:
    """The most words from the start that name a power, and the others."""
    words = text.split()
    count = next(
        (
            size
            for size in range(min(len(words), 8), 1, -1)
            if any(fits(" ".join(words[:size]), name) for name in powers)
        ),
        1,
    )
    return one_of(" ".join(words[:count]), powers, what), re.sub(r"(?i)^(?:at|on) ", "", " ".join(words[count:]))


def _cast(state: State, text: str) -> PreviewedAction:
    user, rest = creature_then(text, state)
    if not user.powers:
        raise Refusal(f"{user.name} has no spells or powers. Use prepare or give, or the Powers page of their sheet.")
    power, whom = _power_then(
        rest, {one.name: user.power(one.name) for one in user.powers}, f"power of {user.name}'s called"
    )
    targets = [] if fold(whom) == "nobody" else creatures(whom, state) if whom else usual_targets(state, user, power)
    if targets is None:
        raise Refusal(f"name whom {power.name} is for, or type nobody. It is: {effects(power, user.level, user)}.")
    action = UsePower(targets=tuple(one.id for one in targets), by=user.id, power=power.name)
    return action, f"{user.name}: {preview(state, power, user, targets)}"


def _trap(state: State, text: str) -> PreviewedAction:
    traps = {name: one for name, one in state.all_powers.items() if one.kind == "trap"}
    is_trap = any(fits(text.split()[0], name) for name in traps)
    power, whom = _power_then(text, traps if is_trap else state.all_powers, "trap called")
    amount_of(power, None)  # refuses a breath, which needs someone to breathe it
    targets = creatures(whom, state)
    return SpringTrap(tuple(one.id for one in targets), power=power), preview(state, power, None, targets)


def _prepare(state: State, text: str) -> PreviewedAction:
    caster, rest = creature_then(text, state)
    calling = state.class_named(caster.character_class)
    known = {one.name: one for one in (*state.all_powers.values(), *caster.powers) if one.kind == "spell"}
    own = {name: one for name, one in known.items() if calling and spell_level(one, calling.spells)}
    spells = [
        one_of(name.strip(), own if any(fits(name, one) for one in own) else known, "spell").but(uses=1)
        for name in rest.split(",")
    ]
    over = beyond_slots(spells, calling, caster.level)
    said = f"{caster.name} prepares {listed([one.name for one in spells])}" + f". {over}" * bool(over)
    return Prepare(caster.id, tuple(one.name for one in spells)), said


def _give(state: State, text: str, count: str | None) -> PreviewedAction:
    target, name = creature_then(text, state)
    power = one_of(name, state.all_powers, "power in the library called")
    return Give(target.id, power.name, int(count or 1)), f"{target.name} gains {power.name} ×{count or 1}"


POWER_VERBS = (
    Verb("cast", "WHO POWER [WHO…]", "Use a spell, a potion or another power", TWO_WORDS, _cast),
    Verb("trap", "NAME WHO…", "Spring a trap, or any power that has no user", "(.+)", _trap),
    Verb("prepare", "WHO SPELL, …", "Choose the day's spells", TWO_WORDS, _prepare),
    Verb(
        "give", "WHO POWER [xN]", "A potion or a power from the library", r"(\S+\s.+?)(?:\s+[x×]?([0-9]{1,3}))?", _give
    ),
)
