"""A monster's first routine of attacks, from one field or from "attacks" and "damage" apart."""

import re

from core.prep.importers.amounts import has_dice
from core.prep.importers.block import Block
from core.prep.importers.harm import damage_type, effect_in, rider_for, with_special_riders
from core.prep.importers.parts import MOST_ATTACKS, ListedAttack, read_part, with_damage
from core.prep.importers.routine import POWERS, first_routine, plain_slashes
from core.prep.importers.specials import ability_name
from core.prep.importers.text import is_blank, quoted, split_outside_brackets, stems
from core.prep.importers.to_hit import WEAPONS
from core.rules.blow import Attack, Rider

# More attacks than this, with no name, may well be some other number.
_MANY = 6


def read_attacks(block: Block) -> tuple[Attack, ...]:
    attacks, damage = _fields(block)
    if not attacks and not damage:
        if "attacks" not in block.stats:
            block.assume("No attacks are given.")
        return ()
    block.notes.append("; ".join(f"{k}: {text}" for k, text in (("Attacks", attacks), ("Damage", damage)) if text))
    if not damage and re.match(r"(?i)(?:none|nil)\b", attacks):
        return ()
    routine = first_routine(plain_slashes(re.sub(r"^Att ", "", attacks)), block)
    parts = _parts(routine.attacks, block)
    if damage:
        parts = with_damage(parts, plain_slashes(damage), routine.ends_at_or, block)
    made = [attack for part in parts if (attack := _attack(part, block)) for _ in range(part.count)]
    if len(made) > MOST_ATTACKS:
        block.assume(f"Only its first {MOST_ATTACKS} attacks are kept.")
    for other in (read_part(text, Block(0)) for text in routine.others):
        # Another weapon is no special ability.
        if effect_in(other.effect) or not re.search(WEAPONS, other.name):
            block.unplayed.append(ability_name(other.name))
    return with_special_riders(made[:MOST_ATTACKS], block)


def _fields(block: Block) -> tuple[str, str]:
    """The attacks and the damage, with any numbered columns joined."""
    attacks, damage = block.stat("attacks"), block.stat("damage")
    pairs = [(one.get("attacks", ""), one.get("damage", "")) for _, one in sorted(block.numbered.items())]
    if not pairs:
        return attacks, damage
    name, dice = pairs.pop(0) if 1 in block.numbered else ("", "")
    if not any(map(stems, (name, *(name for name, _ in pairs)))):
        return attacks, "/".join(one for one in (dice or damage, *(dice for _, dice in pairs)) if not is_blank(one))
    pairs.insert(0, (name or attacks, dice or damage))
    listed = [name if is_blank(dice) else f"{name} ({dice})" for name, dice in pairs if not is_blank(name + dice)]
    if len(listed) > 1:
        block.assume("Its numbered attacks are read as one routine, and not as a choice.")
    return ", ".join(listed), ""


def _parts(texts: list[str], block: Block) -> list[ListedAttack]:
    parts: list[ListedAttack] = []
    for text in texts:
        part = read_part(text, block)
        if parts and part.name == "each":
            parts[-1].extra = part.extra or parts[-1].extra
        elif parts and parts[-1].name and text.isdigit():
            block.cannot_read("The attack", text, "it is left out")
        elif not text.startswith("each "):
            parts.append(part)
            if part.count > _MANY and not part.name:
                block.assume(f"{quoted(text)} is read as {part.count} attacks a round, which is unusually many.")
    return parts


def _attack(part: ListedAttack, block: Block) -> Attack | None:
    name = _singular(part.name[:60] or "attack")
    extras, effects = (
        [one for one in split_outside_brackets(text, r"\+(?! ?[0-9]+(?:$| ?sav| or| to))|\bplus\b| and ") if one]
        for text in (part.extra, part.effect)
    )
    rider, rest = _rider(name, extras, effects, block)
    damage = part.damage
    if damage is None and not rider:
        if re.search("[0-9?]", f"{name} {part.effect}") and not re.search("(?i)level|per |weapon", part.effect):
            block.cannot_read("The damage", f"{part.name} {part.effect}", "it is 1d6")
            return Attack(name, "1d6", damage_type(name))
        if re.search(f"{POWERS}|special", name) and not re.search(WEAPONS, name.replace("breath weapon", "")):
            block.assume(f"{quoted(name)} deals no damage that can be rolled, so it is not among the attacks.")
            block.unplayed += [ability_name(part.effect) or ability_name(name), *map(ability_name, extras)]
            return None
        if effects and "weapon" not in part.effect.lower():
            damage = 0
            block.assume(f"No damage is dealt by {quoted(name)}, and {quoted(part.effect)} is left to the GM.")
            block.unplayed += map(ability_name, effects)
            rest = extras
        else:
            damage = "1d6"
            block.assume(f"No damage is given for {quoted(name)}, so it deals 1d6.")
    # Words straight after the dice, as in "1d6 cold", only describe them.
    aside = effects[0] if effects and not re.match(r"\+|plus\b|and ", part.effect) else None
    for text in rest:
        if text is not aside or has_dice(text) or effect_in(text):
            block.assume(f"{quoted(text)} on its {name} is not played.")
            block.unplayed.append("" if text is aside and not effect_in(text) else ability_name(text))
    return Attack(name, damage or 0, damage_type(name), rider=rider)


def _rider(name: str, extras: list[str], effects: list[str], block: Block) -> tuple[Rider | None, list[str]]:
    """An attack has room for one. With it comes all else that is said of the attack."""
    # In "bite + gaze, 1d6 + petrification" the last effect is the gaze's.
    apart = bool(extras and re.search(POWERS, extras[-1].lower()))
    own = [*extras[:-1], *effects[:-1]] if apart else [*extras, *effects]
    kind = next(filter(None, map(effect_in, (name, *own))), None)
    if not kind:
        return None, [*extras, *effects]
    said = [text for text in (name, *own) if effect_in(text) == kind]
    return rider_for(" ".join(said), block), [text for text in (*extras, *effects) if text not in said]


def _singular(name: str) -> str:
    if not name.endswith("s") or name.endswith(("ss", "is", "us")) or name in ("jaws", "mandibles"):
        return name
    return name.replace("hooves", "hoof").replace("ches", "ch").removesuffix("s") or name
