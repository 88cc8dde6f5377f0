"""The read commands: what an import would bring in."""

from argparse import Namespace
from collections.abc import Sequence
from itertools import groupby

import msgspec

from compline.terminal import print_json, print_table, say
from core.base.files import read_text
from core.base.refusal import Refusal, at
from core.base.validation import canonical, plain
from core.base.words import counted, signed
from core.prep.importers.monsters import FoundMonster, read_monsters
from core.prep.importers.ranges import range_text
from core.prep.importers.table import read_table
from core.rules.blow import Attack
from core.rules.riders import rider_text


def monsters(args: Namespace) -> None:
    with at(str(args.file)):
        found = read_monsters(read_text(args.file), args.ac, args.file.name)
        if not found.entries:
            raise Refusal(found.problems[0])
    if args.json:
        print_json({"monsters": [_keys(entry) for entry in found.entries], "problems": found.problems})
        return
    print_table(
        ("Name", "AC", "HD", "Bonus", "Attacks", "Morale"),
        [
            (one.name, one.ac, one.hd, signed(one.attack_bonus), _routine(one.attacks), one.morale or "")
            for one in (entry.monster for entry in found.entries)
        ],
    )
    say(f"{counted(len(found.entries), 'monster')}. AC is shown ascending.")
    assumed = [f"{entry.monster.name}: {' '.join(entry.assumed)}" for entry in found.entries if entry.assumed]
    _list("Assumed", assumed)
    _list("Problems", found.problems)


def table(args: Namespace) -> None:
    with at(str(args.file)):
        found = read_table(read_text(args.file), args.file.name)
        if not found.rows:
            raise Refusal(found.problems[0])
    if args.json:
        print_json({"rows": [canonical(span.row) for span in found.rows], "problems": found.problems})
        return
    print_table(
        ("Total", "Text", "Effects"),
        [(range_text(span.low, span.row.upto), span.row.text, span.row.effects()) for span in found.rows],
    )
    _list("Problems", found.problems)


def _keys(entry: FoundMonster) -> dict[str, object]:
    """Every key is there, even at its default, so that a script can count on it."""
    attacks = [
        {"name": one.name, "damage": str(one.damage), "type": one.type, "rider": one.rider and rider_text(one.rider)}
        for one in entry.monster.attacks
    ]
    more = {"attacks": attacks, "line": entry.line, "bare_ac": entry.bare_ac, "assumed": entry.assumed}
    return dict(plain(msgspec.structs.asdict(entry.monster) | more))


def _routine(attacks: Sequence[Attack]) -> str:
    return ", ".join(
        f"{len(list(like))} × {one.name} ({one.damage}{f' + {rider_text(one.rider)}' if one.rider else ''})"
        for one, like in groupby(attacks)
    )


def _list(heading: str, lines: Sequence[str]) -> None:
    if lines:
        say(f"\n{heading}:")
        for line in lines:
            say(f"  {line}")
