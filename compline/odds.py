"""The odds commands."""

from argparse import Namespace
from itertools import accumulate

from compline import reports
from compline.terminal import print_json, print_table, say
from core.base.refusal import at
from core.base.words import percent
from core.odds import survival as chances
from core.rules.doom_track import HOURS
from core.storage.session_file.replay import replay_file


def _percent(chance: float, simulated: bool = False) -> str:
    if simulated:
        return percent(chance, exact=False)
    if 0 < chance < 0.0001:
        return "<0.01%"
    return ">99.99%" if 0.9999 < chance < 1 - 1e-12 else f"{chance:.2%}"


def usage(args: Namespace) -> None:
    with reports.as_flags(args):
        name, rule, left = reports.usage_left(args.die, args.rule, None)
    if args.json:
        print_json(reports.used(left))
        return
    say(f"A d{args.die.lower().rpartition('d')[2]} under {name} ({rule.about}). Exact.")
    say(f"Mean {left.mean:.3f} uses, median {left.median}; nine times in ten it lasts {left.lasts(0.9)} or more.")
    uses, last = left.uses, left.lasts(0.01)
    gone, counts = [0.0, *accumulate(uses)], range(1, last + 1, 1 + last // 60)
    print_table(
        ("Uses", "Exactly", "At least"), [(n, _percent(uses[n - 1]), _percent(1 - gone[n - 1])) for n in counts]
    )


def survival(args: Namespace) -> None:
    state = replay_file(args.file).state
    with at(str(args.file)), reports.as_flags(args):
        case = reports.survival_question(state, args.who, args.damage, args.type, args.hit, args.rounds, args.peril)
        odds = chances.survival(case)
    if args.json:
        print_json(reports.survived(odds))
        return
    (creature,), (swing,) = case.starts, case.threat.swings
    method = f"Too big to be exact: simulated {odds.trials:,} times, ±{odds.margin:.1%}." if odds.trials else "Exact."
    attack = f"{swing.attack.damage} {swing.attack.type}, hitting {swing.chance:.0%}"
    say(f"{creature.name} under one attack a round for {attack}. {method}")
    rounds = zip(odds.standing(creature)[1:], odds.down, odds.dead, strict=True)
    print_table(
        ("Round", "Up", "Down", "Dead"),
        [(number, *(_percent(one, odds.trials > 0) for one in three)) for number, three in enumerate(rounds, 1)],
    )


def doom(args: Namespace) -> None:
    doubt = args.doubt.replace(",", " ").split()
    with reports.as_flags(args):
        roll = reports.perilous(args.pool, args.peril, args.cut, args.hour, doubt, args.steps, args.literal_hours)
    odds, (hand, hour, _, options) = reports.doomed(*roll), roll
    if args.json:
        print_json(odds)
        return
    say(f"{hand}, from {HOURS[hour - 1]}, by the {options.steps} formula. Exact.")
    print_table(("Outcome", "Chance"), [(name.title(), _percent(chance)) for name, chance in odds["outcome"].items()])
    print_table(("Ends at", "Chance"), [(name, _percent(p)) for name, p in zip(HOURS, odds["hours"], strict=True) if p])
