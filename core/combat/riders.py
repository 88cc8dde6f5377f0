"""Riders as a GM types them: "poison", "paralysis 2d4", "spells: cursed 3 days"."""

import re
from typing import Any, cast

from core.blow import Rider
from core.checked import checked
from core.classes import Save
from core.condition import Condition
from core.dice.notation import stored
from core.refusal import Refusal

_FORM = re.compile(r"(?:(\w+)\s*:)?\s*(\D+?)(?:\s+(\d*d\d.*?|\d+))?(?:\s*(rounds?|days?))?", re.IGNORECASE)
_DEADLY = ("poison", "death", "die")


def read_rider(typed: str) -> Rider:
    if not (found := _FORM.fullmatch(typed.strip())):
        raise Refusal(f"“{typed[:40]}” is not a rider. Try poison, paralysis 2d4, or spells: cursed 3 days.")
    against, name, lasts, unit = found.groups()
    stills = re.search("paraly|petrif", name, re.IGNORECASE)
    save: Save = checked(against, cast(Any, Save)) if against else "paralysis" if stills else "death"
    if name.lower() in _DEADLY and not lasts:
        return Rider(save)
    disabling = bool(stills or re.search("sleep|unconscious", name, re.IGNORECASE))
    in_days = bool(lasts) and (unit or "").lower().startswith("day")
    return Rider(save, Condition(name, disabling=disabling), stored(lasts) if lasts else None, in_days)


def rider_text(rider: Rider) -> str:
    name = rider.name
    lasts = "" if rider.lasts is None else f" {rider.lasts}{' days' * rider.in_days}"
    implied = "paralysis" if re.search("paraly|petrif", name, re.IGNORECASE) else "death"
    return f"{'' if rider.save == implied else f'{rider.save}: '}{name}{lasts}"
