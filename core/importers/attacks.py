"""A monster's first routine of attacks, from one field or from "attacks" and "damage" apart."""

import re
from dataclasses import dataclass

from core.blow import Attack
from core.dice.notation import Notation
from core.importers.amounts import has_dice, take_amount
from core.importers.block import Block
from core.importers.harm import damage_type, rider_for, with_special_riders
from core.importers.text import quoted, split_outside_brackets

MOST_ATTACKS = 40
_AND = r"[,;&]|/(?! ?(?:r(?:ou)?nd|rd|turn|day|head)\b)| and | \+ (?=[0-9]+ ?[x× ] ?[a-z]{3})"
_COUNT = re.compile(r"([0-9]{1,3})(?: ?[x×*](?![a-z]) ?| (?=[^\d\s+-])|$)|(two|three|four) ", re.IGNORECASE)
_TO_HIT = re.compile(r"(?<![\w)])(?<![0-9] )([+-][0-9]{1,2})(?: to hit,?|,| (?=\(|[0-9]*d[0-9]|[a-z]))")


@dataclass
class _Part:
    count: int
    name: str
    damage: Notation | None
    # What else is said of it, such as "poison".
    effect: str


def read_attacks(block: Block) -> tuple[Attack, ...]:
    attacks, damage = block.stat("attacks"), block.stat("damage")
    if not attacks and not damage:
        if "attacks" not in block.stats:
            block.assume("No attacks are given.")
        return ()
    block.notes.append("; ".join(f"{k}: {text}" for k, text in (("Attacks", attacks), ("Damage", damage)) if text))
    parts = [_part(text, block) for text in _routine(re.sub(r"^Att ", "", attacks), block)]
    if damage:
        parts = _with_damage(parts, damage, block)
    made = [attack for part in parts if (attack := _attack(part, block)) for _ in range(part.count)]
    if len(made) > MOST_ATTACKS:
        block.assume(f"Only its first {MOST_ATTACKS} attacks are kept.")
    return with_special_riders(made[:MOST_ATTACKS], block)


def bonus_in_attacks(block: Block) -> int | None:
    """As in "2 claws (+3, 1d6)"."""
    found = _TO_HIT.search(block.stat("attacks").partition(" or ")[0])
    return int(found[1]) if found else None


def _routine(text: str, block: Block) -> list[str]:
    if several := re.match(r"([0-9]+)(?: or | to |-)[0-9]+(?= ?[×x] | [a-z]+s\b|$)", text):
        block.assume(f"{quoted(several[0])} attacks are read as {several[1]}.")
        text = several[1] + text[several.end() :]
    parts = []
    for item in filter(None, split_outside_brackets(text, _AND)):
        first, *others = split_outside_brackets(f" {item}", " or ")
        if others and not (len(others) == 1 and others[0].lower().startswith("by weapon")):
            block.assume(f"The first routine is used, without {quoted(' or '.join(others))}.")
        if not first:
            break
        bracketed = first.startswith("[") and first.endswith("]")
        parts += split_outside_brackets(first[1:-1], _AND) if bracketed else [first]
    # "claw/claw/bite 1d3/1d3/1d6" lists the names, then the damage.
    named = sum(bool(re.search("[a-z]{3}", part.lower())) for part in parts)
    if named > 1 and len(parts) == 2 * named - 1 and not any(map(has_dice, parts[: named - 1])):
        names = " / ".join(parts).split(" / ")
        names[named - 1 : named] = names[named - 1].rsplit(" ", 1)
        return [f"{name} ({dice})" for name, dice in zip(names[:named], names[named:], strict=False)]
    return [part for part in parts if part and not part.startswith("each ")]


def _part(text: str, block: Block) -> _Part:
    text = _TO_HIT.sub("", re.sub(r"^[a-z ]+: (?=[0-9]+ ?[×x ])", "", text)).strip()
    count = 1
    if found := _COUNT.match(text):
        count = int(found[1]) if found[1] else ("two", "three", "four").index(found[2].lower()) + 2
        text = text[found.end() :]
    elif found := re.search(r"\(?(?<![a-z])[x×] ?([1-9])\b\)?", text):
        count, text = int(found[1]), text.replace(found[0], "")
    name, _, inside = text.partition("(")
    damage, effect = take_amount(inside, block)
    if damage is None or has_dice(name):
        damage, name = take_amount(name, block, fixed=False)
        effect = inside
    name, _, extra = name.partition("+")
    if not name.strip() and re.fullmatch(r"[A-Za-z ]+\)", effect) and not rider_for(effect, Block(0)):
        name, effect = effect, ""
    return _Part(count, " ".join(name.split()).strip(" :)[]*").lower(), damage, f"{extra} {effect}".strip(" )"))


def _words(text: str) -> set[str]:
    return {word.replace("hooves", "hoof").removesuffix("s") for word in re.findall("[a-z]{3,}", text.lower())}


def _with_damage(parts: list[_Part], text: str, block: Block) -> list[_Part]:
    listed = [item for item in split_outside_brackets(text, _AND) if item]
    if not any(part.name or part.damage is not None for part in parts):
        count = sum(part.count for part in parts) if parts else len(listed)
        parts = [_Part(1, "", None, "") for _ in range(min(count, MOST_ATTACKS + 1))]
        if 0 < count < len(listed):
            block.assume(f"Only the first {count} of {quoted(text)} are used.")
    total = sum(part.count for part in parts)
    by_name = any(_words(part.name) & _words(item.partition(" or ")[0]) for part in parts for item in listed)
    if len(listed) == total and not by_name:
        parts = [_Part(1, part.name, part.damage, part.effect) for part in parts for _ in range(part.count)]
    elif not by_name and 1 < len(listed) != len(parts):
        block.assume(f"The damage {quoted(text)} does not match the attacks, and is dealt out in order.")
    for at, part in enumerate(parts if listed else []):
        best = max(listed, key=lambda item: len(_words(part.name) & _words(item)))
        item = best if by_name and _words(part.name) & _words(best) else listed[min(at, len(listed) - 1)]
        if part.damage is None:
            part.damage, effect = take_amount(re.sub(r" or (?!by weapon).*", "", item), block)
            part.effect += " " + " ".join(word for word in effect.split() if not _words(word) & _words(part.name))
    return parts


def _attack(part: _Part, block: Block) -> Attack | None:
    name, effect = part.name[:60] or "attack", part.effect.strip()
    rider = rider_for(f"{name} {effect}", block)
    damage = part.damage
    if damage is None and not rider:
        damage, ability = "1d6", name if not effect or re.search("special|see ", effect) else effect
        if re.search("[0-9?]", f"{name} {effect}") and not re.search("level|per ", effect):
            block.cannot_read("The damage", f"{part.name} {effect}", "it is 1d6")
        elif re.search("breath|spell|magic|gaze|special|bolt|spray", name):
            block.assume(f"{quoted(name)} deals no damage that can be rolled, so it is kept as a special ability.")
            block.traits.append((ability, ""))
            return None
        elif effect and "weapon" not in effect:
            damage = 0
            block.assume(f"Its {name} deals no damage, and {quoted(effect)} is left to the GM.")
            block.traits.append((ability, ""))
        else:
            block.assume(f"No damage is given for {quoted(name)}, so it deals 1d6.")
    elif not rider and (
        extra := re.search(r"(?:\+|plus|and) ?(?:[0-9]\S* )?(?!special|if |see )([a-z][a-z ]{2,40})", effect)
    ):
        block.assume(f"{quoted(extra[1])} on its {name} is not played, and is kept as a special ability.")
        block.traits.append((extra[1].strip(), ""))
    elif has_dice(effect):
        block.assume(f"Its {name} deals {damage}, without {quoted(effect)}.")
    if name.endswith("s") and not name.endswith("ss") and name not in ("jaws", "mandibles"):
        name = name.replace("hooves", "hoof").replace("ches", "ch").removesuffix("s") or name
    return Attack(name, damage or 0, damage_type(name), rider=rider)
