"""The commands replay, import and export."""

import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from typing import TypeVar

from compline.terminal import print_json, print_table, say
from core.checked import plain
from core.creature import Creature
from core.files import write_whole
from core.history.campaign import Campaign
from core.refusal import at
from core.session_file.replay import import_file, replay_file
from core.session_file.write import export
from core.usage import Supply
from core.words import counted

Named = TypeVar("Named", Creature, Supply)


def replay(args: Namespace) -> None:
    played = replay_file(args.file, args.recompute, args.seed)
    everyone: Sequence[Creature] = played.state.creatures
    creatures, supplies = _by_name(everyone), _by_name(played.state.supplies)
    if args.json:
        report: dict[str, object] = {
            "creatures": {name: _report(creature) for name, creature in creatures.items()},
            "usage": {name: supply.die for name, supply in supplies.items()},
            "events": [step.text for step in played.steps],
        }
        print_json(report | ({"differences": played.differences} if args.recompute else {}))
        return
    if played.state.title:
        say(played.state.title)
    for number, step in enumerate(played.steps, 1):
        say(f"{number:4}. {step.text}")
    if creatures:
        rows = [(name, one.TITLE, one.status, _in_words(one)) for name, one in creatures.items()]
        print_table(("Creature", "Rules", "Status", "State"), rows)
    if supplies:
        print_table(
            ("Supply", "Die"), [(name, f"d{one.die}" if one.die else "empty") for name, one in supplies.items()]
        )
    if args.recompute:
        say(f"{counted(len(played.differences), 'difference')} from the record.")
        for difference in played.differences:
            say(f"  {difference}")


def import_session(args: Namespace) -> None:
    with closing(import_file(args.file, args.campaign)) as campaign:
        say(f"Made {args.campaign}, with {counted(len(campaign.store.line_ids(None)), 'step')} of history.")


def export_log(args: Namespace) -> None:
    with closing(Campaign(args.campaign)) as campaign, at(str(args.campaign)):
        log = export(campaign, args.session)
    if args.output:
        write_whole(args.output, log)
    else:
        sys.stdout.buffer.write(log)


def _by_name(things: Sequence[Named]) -> dict[str, Named]:
    names = Counter(thing.name for thing in things)
    return {f"{thing.name} ({thing.id})" if names[thing.name] > 1 else thing.name: thing for thing in things}


def _report(creature: Creature) -> dict[str, object]:
    report = {"id": creature.id, "harm": creature.harm, "side": creature.side, "status": creature.status}
    keys = report | creature.report() | {"conditions": plain(creature.conditions), "lost": creature.lost()}
    if creature.doom:
        keys |= {
            "doom": creature.doom,
            "doubt": {motif.name: motif.doubt for motif in creature.motifs},
            "fame": {motif.name: motif.fame for motif in creature.motifs},
            "outcome": creature.outcome,
        }
    return keys


def _in_words(creature: Creature) -> str:
    return "; ".join([*creature.summary(), *map(str, creature.conditions)])
