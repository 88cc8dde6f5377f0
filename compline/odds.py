"""The odds commands."""

from argparse import Namespace
from itertools import accumulate
from typing import cast

from compline.terminal import print_json, print_table, say
from core.blow import Attack
from core.checked import checked
from core.doom.hours import HOURS, VIGIL, DoomOptions
from core.doom.peril import Hand
from core.odds import survival as chances
from core.odds.case import Case
from core.odds.peril import peril_odds
from core.odds.threat import Swing, Threat
from core.record import Count
from core.refusal import Refusal, at
from core.session_file.replay import replay_file
from core.usage import Die, presets, rule_name
from core.words import fold, percent

MOST_ROUNDS = 1000


def _percent(chance: float, simulated: bool = False) -> str:
    if simulated:
        return percent(chance, exact=False)
    if 0 < chance < 0.0001:
        return "<0.01%"
    return ">99.99%" if 0.9999 < chance < 1 - 1e-12 else f"{chance:.2%}"


def usage(args: Namespace) -> None:
    from core.odds.usage import uses_left  # NumPy is slow to load, and only this command needs it

    with at("the die"):
        die = checked(args.die, cast(type[int], Die))
    with at("--rule"):
        name = rule_name(args.rule, presets())
    left = uses_left(presets()[name], die)
    if args.json:
        print_json({"mean": left.mean, "median": left.median, "nine_in_ten": left.lasts(0.9), "uses": left.uses})
        return
    say(f"A d{die} under {name} ({presets()[name].about}). Exact.")
    say(f"Mean {left.mean:.3f} uses, median {left.median}; nine times in ten it lasts {left.lasts(0.9)} or more.")
    gone = [0.0, *accumulate(left.uses)]
    last = left.lasts(0.01)
    counts = range(1, last + 1, 1 + last // 60)
    print_table(
        ("Uses", "Exactly", "At least"), [(n, _percent(left.uses[n - 1]), _percent(1 - gone[n - 1])) for n in counts]
    )


def survival(args: Namespace) -> None:
    attack = checked({"damage": args.damage, "type": args.type, "peril": args.peril}, Attack)
    hit = _chance(args.hit)
    if not 1 <= args.rounds <= MOST_ROUNDS:
        raise Refusal(f"--rounds: should be from 1 to {MOST_ROUNDS}, not {args.rounds}.")
    state = replay_file(args.file).state
    with at(f"{args.file}: --who"):
        creature = state.creature(args.who)
    with at(f"{args.file}: --type"):
        odds = chances.survival(Case({creature: 1.0}, state.book, Threat((Swing(attack, hit),)), args.rounds))
    if args.json:
        print_json({"dead": odds.dead, "down": odds.down, "exact": not odds.trials, "margin": odds.margin})
        return
    method = f"Too big to be exact: simulated {odds.trials:,} times, ±{odds.margin:.1%}." if odds.trials else "Exact."
    say(f"{creature.name} under one attack a round for {attack.damage} {attack.type}, hitting {hit:.0%}. {method}")
    print_table(
        ("Round", "Up", "Down", "Dead"),
        [
            (number, *(_percent(one, odds.trials > 0) for one in (max(0.0, round(1 - dead - down, 12)), down, dead)))
            for number, (dead, down) in enumerate(zip(odds.dead, odds.down, strict=True), 1)
        ],
    )


def _chance(typed: str) -> float:
    try:
        chance = float(typed[:-1]) / 100 if typed.endswith("%") else float(typed)
    except ValueError:
        chance = -1
    if not 0 <= chance <= 1:
        raise Refusal(f"--hit: should be a chance from 0 to 1, such as 0.55 or 55%, not “{typed}”.")
    return chance


def doom(args: Namespace) -> None:
    for flag in ("pool", "peril", "cut"):
        if getattr(args, flag) < 0:
            raise Refusal(f"--{flag}: should be 0 or more, not {getattr(args, flag)}.")
    hours = {word: hour for hour, name in enumerate(HOURS[:-1], 1) for word in (str(hour), fold(name))}
    if fold(args.hour) not in hours:
        raise Refusal(f"--hour: should be from 1 (Lauds) to {VIGIL - 1} (Compline), not “{args.hour}”. Vigil is death.")
    hour = hours[fold(args.hour)]
    with at("--doubt"):
        doubts = checked(args.doubt.replace(",", " ").split(), tuple[Count, ...])
    options = checked({"steps": args.steps, "literal_hours": args.literal_hours}, DoomOptions)
    hand = Hand.of(args.pool, args.peril, args.cut)
    odds = peril_odds(hand, hour, doubts, options)
    if args.json:
        print_json({"outcome": odds.outcome, "hours": odds.hours})
        return
    say(f"{hand}, from {HOURS[hour - 1]}, by the {options.steps} formula. Exact.")
    print_table(("Outcome", "Chance"), [(name.title(), _percent(chance)) for name, chance in odds.outcome.items()])
    print_table(("Ends at", "Chance"), [(name, _percent(p)) for name, p in zip(HOURS, odds.hours, strict=True) if p])
