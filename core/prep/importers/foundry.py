"""Actors of Foundry VTT's Old-School Essentials system: one, a list, or one to a line."""

import json
import re
from collections.abc import Iterator
from typing import Any

from core.prep.importers.block import ARMOUR, HIT_DICE, LONGEST_STAT, Block, Unread
from core.prep.importers.obsidian import from_keys
from core.prep.importers.text import quoted, tidy, unmarked

# A list is taken apart here, so that each actor has its line and a broken one spoils no other.
_START = re.compile(r"[^\s,\[\]]")
# A Markdown fence, or a comment.
_WRAPPING = re.compile(r"^ *+(?:```|//).*", re.MULTILINE)
_SAVES = ("death", "wand", "paralysis", "breath", "spell")


def is_json(text: str) -> bool:
    return bool(re.match(r'\s*+(?:\[\s*+)?\{\s*+"', _WRAPPING.sub("", text[:2000])))


def read_actors(text: str) -> Iterator[Block | Unread]:
    text = _WRAPPING.sub("", text)
    decoder, at, line = json.JSONDecoder(strict=False), 0, 1
    while found := _START.search(text, at):
        start = found.start()
        line += text.count("\n", at, start)
        try:
            value, at = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            why = f"{error.msg}, on line {error.lineno}" if isinstance(error, json.JSONDecodeError) else "too large"
            yield Unread(line, f"this JSON is broken ({why}).")
            # The next actor starts a line, indented as this one is.
            indent = text[text.rfind("\n", 0, start) + 1 : start]
            if (at := text.find(f"\n{'' if indent.strip() else indent}{{", start)) < 0:
                return
        else:
            yield from (_actor(one, line) for one in _unwrapped(value))
        line += text.count("\n", start, at)


def _unwrapped(value: object) -> list[Any]:
    """Exporters may put the actors under a key."""
    if isinstance(value, dict) and not isinstance(value.get("system") or value.get("data"), dict):
        for key in ("actors", "monsters", "entries", "items", "data"):
            if isinstance(value.get(key), list) and value[key]:
                return list(value[key])
    return [value]


def _get(value: object, path: str) -> str:
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return unmarked(tidy(str(value))) if isinstance(value, str | int | float) else ""


def _system(document: object) -> object:
    return document.get("system") or document.get("data") if isinstance(document, dict) else None


def _actor(actor: object, line: int) -> Block | Unread:
    system, name = _system(actor), _get(actor, "name")
    if isinstance(actor, dict) and not system and (flat := from_keys(actor, line)).has(ARMOUR | HIT_DICE):
        return flat
    if not isinstance(actor, dict) or not (_get(system, "hp.hd") or _get(system, "aac.value")):
        return Unread(line, f"{quoted(name) if name else 'this'} is not an Old-School Essentials actor.")
    block = Block(line, line, name)
    block.put("HD", _get(system, "hp.hd"))
    block.put("hp", _get(system, "hp.max").lstrip("0"))
    # A sheet shows one of each pair, and may have left the other as it was on a new actor.
    ac, aac, thac0, bonus = (_get(system, path) for path in ("ac.value", "aac.value", "thac0.value", "thac0.bba"))
    block.put(*(("DAC", ac) if not aac or (aac == "10" and ac not in ("", "9")) else ("AAC", aac)))
    block.put(*(("THAC0", thac0) if not bonus or (bonus == "0" and thac0 not in ("", "0")) else ("AB", bonus)))
    saves = [_get(system, f"saves.{save}.value").lstrip("0") for save in _SAVES]
    block.put("Saves", " ".join(saves) if any(saves) else "")
    block.put("Morale", _get(system, "details.morale").lstrip("0"))
    block.put("XP", _get(system, "details.xp"))
    dungeon, wild = (_get(system, f"details.appearing.{where}") for where in "dw")
    block.put("Number", dungeon if dungeon.strip("0") else wild)
    block.put("Notes", _get(system, "details.biography"))
    block.put("Movement", _get(system, "details.movement") or _get(system, "movement.base"))
    block.put("Alignment", _get(system, "details.alignment"))
    items = actor["items"][:200] if isinstance(actor.get("items"), list) else []
    for item in items:
        if _get(item, "type") in ("ability", "spell"):
            block.traits.append((_get(item, "name"), _get(_system(item), "description")))
    _arm(block, [item for item in items if _get(item, "type") == "weapon"])
    return block


def _arm(block: Block, weapons: list[object]) -> None:
    """Weapons of one colour make a routine."""
    colours = [_get(_system(weapon), "pattern") for weapon in weapons]
    attacks = [_attack(weapon, block) for weapon in weapons]
    first = [attack for attack, colour in zip(attacks, colours, strict=True) if colour == colours[0]]
    if len(first) == 1 and re.search("(?i)claw|talon", first[0]):
        # Some compendiums give each head a colour of its own.
        first += [attack for attack in attacks[1:] if re.search(r"(?i)× (?:bite|gore|horn|beak)", attack)]
    first = [attack for attack in first if "× breath" not in attack.lower()] or first
    rest = [attack for attack in attacks if attack not in first]
    routine = " or ".join([f"[{', '.join(first)}]", *rest]) if rest else ", ".join(first)
    block.put("Attacks", routine[:LONGEST_STAT])


def _attack(weapon: object, block: Block) -> str:
    system, title = _system(weapon), _get(weapon, "name")[:120]
    name, _, aside = title.partition("(")
    save, said = _get(system, "save"), f"{aside} {_get(system, 'description')[:200]}".lower()
    abilities = " ".join(trait for trait, _ in block.traits).lower()
    effects = "poison|venom|disease|paralys|petrif|unconscious|sleep"
    effect = re.search(rf"(?:{effects})\w*", said) or (save and re.search(rf"(?:{effects})\w*", abilities))
    words = effect[0] if effect else {"paralysis": "paralysis", "death": "poison"}.get(save, "")
    if words and not effect:
        block.assume(f"The save against {save} on {quoted(title)} is read as {words}.")
    if described := _get(system, "description"):
        block.notes.append(f"{title}: {described}")
    harm = " + ".join(filter(None, (_get(system, "damage"), words))) or aside.rstrip(")") or "special"
    return f"{_get(system, 'counter.max').lstrip('0') or 1} × {name.strip().replace(',', '')} ({harm})"
