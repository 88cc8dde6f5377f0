"""Obsidian's statblock notes: YAML in the front matter, or in a ```statblock fence."""

import re
from collections.abc import Iterator
from typing import Any

from core.base.refusal import Refusal
from core.prep.importers.block import ARMOUR, HIT_DICE, Block, Unread, key_for
from core.prep.importers.text import quoted, unmarked

_LONGEST_YAML = 100_000
_DEEPEST = 20
_FENCE = re.compile(r"([\s>]*+)(?:```|~~~)[`~]*+ *+(\w*)")
_ABILITIES = ("traits", "actions", "reactions", "bonus_actions", "legendary_actions", "abilities", "special_abilities")
# How the plug-in draws the block, which says nothing of the monster.
_LAYOUT = re.compile(r"statblock|layout|obsidianuimode|aliases|image|dice|columns?\w*|css\w*|roll.*|stats|modifier")


def take_statblocks(lines: list[str]) -> Iterator[Block | Unread]:
    """Their lines are blanked, so that nothing is read twice. Broken YAML is left to be read as plain text."""
    front: dict[str, Any] = {}
    sections = list(_sections(lines))
    for start, end, indent in sections:
        fenced = not lines[start].startswith("---")
        try:
            keys = _load("\n".join(line.removeprefix(indent) for line in lines[start + 1 : end]))
        except Refusal as refusal:
            if fenced or any(line.startswith("statblock") for line in lines[start:end]):
                yield Unread(start + 1, f"{refusal} It is read as plain text.")
            continue
        block = from_keys(front | keys, start + 1)
        block.last_line = end + 1
        if not fenced and (len(sections) > 1 or not block.has(ARMOUR | HIT_DICE)):
            front = keys if len(sections) == 2 else {}
        elif block.has(ARMOUR | HIT_DICE):
            yield block
        else:
            yield Unread(start + 1, f"the statblock {quoted(block.name)} has no AC or Hit Dice of its own.")
        lines[start : end + 1] = [""] * len(lines[start : end + 1])


def from_keys(keys: dict[str, Any], line: int) -> Block:
    block, actions = Block(line, line), []
    for label, value in keys.items():
        if label.lower() in _ABILITIES and isinstance(value, list):
            pairs = [_ability(item) for item in value]
            if label.lower() == "actions":
                actions = pairs
            else:
                block.traits += pairs
        elif not _LAYOUT.fullmatch(label.lower()):
            block.put(label, _text(value, in_brackets=key_for(label) == "attacks"))
    block.notes += [f"{name}: {text}" for name, text in actions]
    if actions and not block.stats.get("attacks", "").strip("- "):
        # The first dice in an action may be those that it is rolled to hit with.
        routine = (f"{name} ({re.sub(r'(?i)^.*?to hit[,.]?', '', text[:300])})" for name, text in actions)
        block.stats["attacks"] = ", ".join(routine)[:500]
    return block


def _sections(lines: list[str]) -> Iterator[tuple[int, int, str]]:
    start = next((at for at, line in enumerate(lines) if line.strip()), 0)
    if lines[start].rstrip() == "---":
        end = next((at for at in range(start + 1, len(lines)) if lines[at].rstrip() in ("---", "...")), None)
        if end:
            yield start, end, ""
    opened: tuple[int, str] | None = None
    for at, line in enumerate(lines):
        if fence := _FENCE.match(line):
            if opened:
                yield opened[0], at, opened[1]
            opened = (at, fence[1]) if fence[2].lower() == "statblock" else None
    if opened:
        yield opened[0], len(lines), opened[1]


def _load(text: str) -> dict[str, Any]:
    import yaml  # slow to load, and only these notes need it

    if len(text) > _LONGEST_YAML:
        raise Refusal(f"this YAML is longer than {_LONGEST_YAML:,} characters.")
    # The base loaders build only text, lists and dictionaries, and never take 010 for 8.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        depth, scalars = 0, set()
        for event in yaml.parse(text, loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if isinstance(event, yaml.ScalarEvent) and len(event.value) < 200:
                scalars.add(event.anchor)
            elif depth > _DEEPEST or (isinstance(event, yaml.AliasEvent) and event.anchor not in scalars):
                raise Refusal("this YAML is nested too deeply, or repeats itself by aliases.")
        keys = yaml.load(text, loader)
    except (yaml.YAMLError, UnicodeError) as error:
        raise Refusal(f"this YAML is broken ({getattr(error, 'problem', None) or 'a stray character'}).") from None
    if keys and not isinstance(keys, dict):
        raise Refusal("this YAML is not a list of “key: value” lines.")
    return keys or {}


def _ability(item: object) -> tuple[str, str]:
    if isinstance(item, dict):
        if "name" in item:
            return _text(item["name"]).rstrip(".:"), _text([value for key, value in item.items() if key != "name"])
        item = next(iter(item.items()), ())
    if isinstance(item, list | tuple) and item:
        return _text(item[0]).rstrip(".:"), _text(list(item[1:]))
    name, _, text = _text(item).partition(": ")
    return name, text


def _text(value: object, in_brackets: bool = False, depth: int = 0) -> str:
    if value is None or depth > 3:
        return ""
    if isinstance(value, dict):
        if in_brackets:
            return "{} ({})".format(*_ability(value))
        return " ".join(f"{key} {_text(item, depth=depth + 1)}" for key, item in value.items())
    if isinstance(value, list):
        return ", ".join(_text(item, in_brackets, depth + 1) for item in value)
    return unmarked(str(value))
