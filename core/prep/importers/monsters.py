"""Monsters from whatever a GM pastes or drops. The format is told by the content."""

import re
from collections.abc import Iterator

from core.base.record import Record
from core.base.refusal import Refusal
from core.base.words import fold
from core.prep.importers.armour import Direction, customs, read_ac
from core.prep.importers.attacks import read_attacks
from core.prep.importers.block import Block, Unread
from core.prep.importers.foundry import is_json, read_actors
from core.prep.importers.grid import read_sheet
from core.prep.importers.limits import limited
from core.prep.importers.names import name_from_file
from core.prep.importers.numbers import read_bonus, read_hit_dice, read_morale, read_number, read_xp
from core.prep.importers.page import read_page
from core.prep.importers.saves import read_saves
from core.prep.importers.specials import read_specials
from core.prep.importers.text import quoted, tidy
from core.prep.importers.variants import each_size
from core.prep.monster import Monster

_LONGEST_NAME = 100
_LONGEST_NOTES = 20_000


class FoundMonster(Record, frozen=True):
    monster: Monster
    line: int
    # A short sentence for everything that was inferred or dropped.
    assumed: tuple[str, ...] = ()
    # Its AC did not say which way it counts.
    bare_ac: bool = False


class FoundMonsters(Record, frozen=True):
    entries: tuple[FoundMonster, ...] = ()
    # Each starts with its line.
    problems: tuple[str, ...] = ()


def read_monsters(text: str, ac: Direction | None = None, source: str = "") -> FoundMonsters:
    """`ac` settles bare ACs only. Refuses only a text that is past the limits."""
    text, source = tidy(text), tidy(source)
    found = limited(read_actors(text) if is_json(text) else read_sheet(text) or read_page(text))
    unread = [one for one in found if isinstance(one, Unread)]
    blocks = sorted((one for one in found if isinstance(one, Block)), key=lambda block: block.line)
    for block in blocks:
        block.name = tidy(block.name).rstrip("* ")[:_LONGEST_NAME].strip()
        if not block.name:
            block.name = (len(blocks) == 1 and name_from_file(source)[:_LONGEST_NAME]) or "Unnamed monster"
            block.assume(f"No name is given, so it is called {quoted(block.name)}.")
    blocks, entries = limited(each_size(blocks)), []
    for block, custom in zip(blocks, customs(blocks), strict=True):
        try:
            entries.append(_entry(block, ac, custom, source))
            unread += [Unread(block.line, f"{block.name}: {problem}") for problem in block.problems]
        except Refusal as refusal:
            unread.append(Unread(block.line, f"{block.name}: {refusal}"))
    if not found:
        unread.append(Unread(1, "no stat block was found. One needs at least an AC and Hit Dice, as in “AC 6, HD 2”."))
    problems = (f"line {one.line}: {one.why}" for one in sorted(unread, key=lambda one: one.line))
    return FoundMonsters(tuple(_distinct(entries)), tuple(dict.fromkeys(problems)))


def _entry(block: Block, chosen: Direction | None, custom: Direction | None, source: str) -> FoundMonster:
    (ac, bare), hit_dice = read_ac(block, chosen, custom), read_hit_dice(block)
    typed_ac = block.stats.get("aac") or block.stats.get("dac") or block.stats.get("ac", "")
    if ac is None and not hit_dice:
        raise Refusal(f"neither AC {quoted(typed_ac)} nor Hit Dice {quoted(block.stats.get('hd', ''))} can be read.")
    if ac is None:
        block.cannot_read("AC", typed_ac, "it is 10")
    if not hit_dice:
        block.cannot_read("HD", block.stats.get("hd", ""), "it has 1")
    hd, hp = hit_dice or ("1", None)
    monster = Monster(
        name=block.name,
        hd=hd,
        hp=hp,
        ac=10 if ac is None else ac,
        attack_bonus=read_bonus(block, hd),
        attacks=read_attacks(block),
        morale=read_morale(block),
        saves=read_saves(block),
        number=read_number(block),
        xp=read_xp(block),
        tags=tuple(tag[:120] for tag in re.findall(r"[^,#\s][^,#]*", block.stats.get("tags", ""))[:20]),
        source=source[-200:],
    )
    notes = "\n".join([*block.notes, *(f"{name}: {text}" for name, text in block.traits if text)])
    if len(notes) > _LONGEST_NOTES:
        block.assume(f"Its notes are cut at {_LONGEST_NOTES:,} characters.")
    monster = monster.but(special=read_specials(block, monster.attacks), notes=tidy(notes[:_LONGEST_NOTES]))
    return FoundMonster(monster, block.line, tuple(block.assumed), bare)


def _distinct(entries: list[FoundMonster]) -> Iterator[FoundMonster]:
    seen: set[Monster] = set()
    names = {fold(entry.monster.name) for entry in entries}
    counts: dict[str, int] = {}
    for entry in entries:
        monster, key = entry.monster, fold(entry.monster.name)
        # The same stats in another room have other prose around them.
        if (same := monster.but(name=key, notes="")) in seen:
            continue
        seen.add(same)
        counts[key] = counts.get(key, 0) + 1
        if counts[key] == 1:
            yield entry
            continue
        while fold(name := f"{monster.name} ({counts[key]})") in names:
            counts[key] += 1
        why = f"Another monster here is called {quoted(monster.name)}, so this one is {quoted(name)}."
        yield entry.but(monster=monster.but(name=name), assumed=(*entry.assumed, why))
