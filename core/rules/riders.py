"""Riders as a GM types them: "poison", "paralysis 2d4", "spells: cursed 3 days", "stunned! 2"."""

import re
from typing import Any, cast

from core.base.refusal import Refusal
from core.base.validation import checked
from core.dice.notation import stored
from core.rules.blow import Rider
from core.rules.classes import SAVE_NAMES, Save
from core.rules.condition import Condition

_FORM = re.compile(r"(?:(\w+) ?: ?)?([^\d:!]+?)(!)?(?: (\d*d\d.*?|\d+) ?(rounds?|days?)?)?", re.IGNORECASE)
_DEADLY = ("poison", "death", "die")
_STILLS = re.compile("paraly|petrif", re.IGNORECASE)
_DISABLES = re.compile(f"{_STILLS.pattern}|sleep|unconscious", re.IGNORECASE)


def read_rider(typed: str) -> Rider:
    if not (found := _FORM.fullmatch(" ".join(typed.split()))):
        raise Refusal(f"“{typed[:40]}” is not a rider. Try poison, paralysis 2d4, or spells: cursed 3 days.")
    against, name, marked, lasts, unit = found.groups()
    save: Save = checked(SAVE_NAMES.get(against.lower(), against), cast(Any, Save)) if against else _implied(name)
    if name.lower() in _DEADLY and not lasts and not marked:
        return Rider(save)
    disabling = bool(marked or _DISABLES.search(name))
    in_days = (unit or "").lower().startswith("day")
    return Rider(save, Condition(name, disabling=disabling), stored(lasts) if lasts else None, in_days)


def rider_text(rider: Rider) -> str:
    name, lasts, in_days = rider.name, rider.lasts, rider.in_days
    condition = rider.condition or Condition(name)
    if lasts is None:
        lasts, in_days = condition.rounds or condition.days, not condition.rounds
    mark = "!" if condition.disabling and not _DISABLES.search(name) else ""
    span = "" if lasts is None else f" {lasts}{' days' * in_days}"
    return f"{'' if rider.save == _implied(name) else f'{rider.save}: '}{name}{mark}{span}"


def _implied(name: str) -> Save:
    return "paralysis" if _STILLS.search(name) else "death"
