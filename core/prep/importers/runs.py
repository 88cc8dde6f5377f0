"""Finding runs of stats amid prose: "AC 6, HD 2, ..." on a line, wrapped, or one "Key: value" to a line."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from core.prep.importers.block import ARMOUR, HIT_DICE, LONGEST_STAT, Block, Unread
from core.prep.importers.labels import LabelMatch, key_of, labels
from core.prep.importers.levels import CLASS_LEVEL
from core.prep.importers.text import quoted

_UNFINISHED = re.compile(r"(?:[,;:×+/&]|\b(?:or|and|by|x))$")
_NUMBER_FIRST = re.compile(r"(?<=[:,;(] )([0-9]{1,3}(?:[+-][0-9])?) ?(HD|hd)(?=[,;)])")
# In loose notes an attack has no label: "HD 1, axe 1d8, ML 8".
_UNLABELLED = re.compile(r"[,;] (?=(?:[0-9] ?[x×]? ?)?[A-Za-z]{3}[A-Za-z ]{0,30}\(?[0-9]{0,2}d[0-9])")
_NEXT_NAME = re.compile(r"(?<=[0-9)\]]) [A-Z][a-z][^0-9.\n]{1,60}$")
_LEVEL = re.compile(rf"[,;] ({CLASS_LEVEL})(?=$|[,;])")
_CORE = ARMOUR | {"hd", "name"}


def read_runs(text: str) -> Iterator[Block | Unread]:
    line, counted, floor = 1, 0, 0
    text = _NUMBER_FIRST.sub(r"\2 \1", text)
    for run, following in pairwise(chain(_runs(text), [[]])):
        start = run[0].start()
        line, counted = line + text.count("\n", counted, start), start
        before = text[max(floor, start - 200) : start]
        block, end = Block(line, lead=before.rpartition("\n")[2]), start
        stops = [label.start() for label in run[1:]] + [following[0].start() if following else len(text)]
        for label, stop in zip(run, stops, strict=True):
            whole = text[label.end() : min(stop, label.end() + 4 * LONGEST_STAT)]
            value = _value(whole, label is run[-1], key_of(label) in ("special", "notes"))
            if label is run[-1] and following and value == whole:
                value = _NEXT_NAME.sub("", value)
            _put(block, label, " ".join(value.split()).strip(" ,;.|•\"'").removesuffix(" -"), run)
            end = label.end() + len(value)
            if label is not run[-1]:
                block.notes += filter(None, (part.strip(" ,;.") for part in whole[len(value) :].split("\n")))
        block.last_line = line + text.count("\n", start, end)
        armour, hit_dice = block.has(ARMOUR), block.has(HIT_DICE)
        if (armour and hit_dice) or ((armour or "hd" in block.stats) and len(run) >= 3):
            floor = end
            rest = text[end : min(stops[-1], end + 4 * LONGEST_STAT)].split("\n")
            if (len(rest) > 1 or not following) and (remark := rest[0].lstrip(" ,;.)]")):
                block.notes.append(remark)
            yield block
        elif len(run) >= 2 and (armour or "hd" in block.stats or {"attacks", "morale"} <= block.stats.keys()):
            lacks = "Hit Dice" if armour else "AC" if hit_dice else "AC or Hit Dice"
            yield Unread(line, f"{quoted(block.lead + text[start:end])} looks like a stat block, but has no {lacks}.")


def _put(block: Block, label: LabelMatch, value: str, run: list[LabelMatch]) -> None:
    if key_of(label) not in ("saves", "special", "notes") and (level := _LEVEL.search(value)):
        block.put("Level", level[1])
        value = value[: level.start()] + value[level.end() :]
    loose = key_of(label) in ARMOUR | HIT_DICE | {"morale", "bonus", "thac0"} and _UNLABELLED.search(value)
    if loose and value.count("(", 0, loose.start()) == value.count(")", 0, loose.start()):
        block.put("Notes" if "attacks" in map(key_of, run) else "Attacks", value[loose.end() :])
        value = value[: loose.start()]
    block.put(" ".join(label["label"].split()), value)


def _runs(text: str) -> Iterator[list[LabelMatch]]:
    run: list[LabelMatch] = []
    for label in labels(text):
        if run:
            between = text[run[-1].end("label") : min(label.start(), run[-1].end() + LONGEST_STAT + 9)]
            if _is_aside(between, text[label.end() : label.end() + 150]):
                continue
            keys = {key_of(one) for one in run}
            repeated = key_of(label) in keys & _CORE or label["label"] == run[0]["label"]
            if _ends_run(between) or len(run) > 60 or (key_of(label) == "name" and len(keys) > 3):
                yield run
                run = []
            elif repeated:
                # The stats before it on its line belong with it.
                cut = next((at for at in range(1, len(run)) if _on_one_line(text, run[at - 1], run[at], label)), None)
                yield run[:cut]
                run = run[cut:] if cut else []
        run.append(label)
    if run:
        yield run


def _on_one_line(text: str, previous: LabelMatch, first: LabelMatch, last: LabelMatch) -> bool:
    opening = text[previous.start() : first.start()].rpartition("\n")
    rest = text[first.start() : last.start()]
    return bool(opening[1] and re.search(r"[:(—–] ?$", opening[2])) and "\n" not in rest and ". " not in rest


def _is_aside(between: str, after: str) -> bool:
    """As the hp of "HD 2 (hp 9)"."""
    head, bracket, inside = between.rpartition("(")
    if not bracket or ")" in inside or ". " in head or "\n" in head or head.count(")") > head.count("("):
        return False
    return ")" in after.partition("(")[0]


def _ends_run(between: str) -> bool:
    last_line = between.rpartition("\n")[2]
    if len(between) > LONGEST_STAT or re.search(r"\n#+ ", between) or between.count("\n") > 5:
        return True
    if "\n\n" in between:
        return bool(between.partition("\n\n")[2].strip())
    return "\n" in between and between.partition("\n")[0].endswith(".") and bool(last_line.strip())


def _value(whole: str, last: bool, wordy: bool) -> str:
    """A value stops at a bracket that it did not open, or at the end of its sentence or of a finished line."""
    depth = 0
    for mark in re.finditer(r"[(\[]|[)\]]|\n|\. (?=[A-Z])", whole):
        before, after = whole[: mark.start()], whole[mark.end() :]
        if mark[0] in "([)]":
            depth += 1 if mark[0] in "([" else -1
            if depth < 0:
                return before
        elif mark[0] != "\n":
            if not depth and not wordy:
                return before
        elif after.startswith("\n") or (not depth and _ends_at_line(before, after, last)):
            return before
    return whole


def _ends_at_line(before: str, after: str, last: bool) -> bool:
    """Only the last stat of a run has no label after it to show where it ends."""
    if re.match(r"[A-Z][^:\n,;(]{0,40}:", after):
        return True
    carries_on = not before.endswith(".") and re.match(r"[(\[×]|or |[WPBS][0-9]|[a-z]+ \([0-9d]", after)
    return last and not carries_on and not _UNFINISHED.search(before[-5:])
