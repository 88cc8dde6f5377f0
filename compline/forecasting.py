"""The forecast command."""

import sys
from argparse import Namespace

from compline.reports import as_flags, forecast_of
from compline.terminal import print_json, print_table, say
from core.analysis.forecast.questions import Forecast
from core.analysis.forecast.report import reported
from core.analysis.forecast.setup import Tactics
from core.analysis.forecast.tally import LOST, RAN, UNDECIDED, WON, Tally
from core.base.refusal import at
from core.storage.session_file.read import read_session
from core.storage.session_file.replay import replay


def forecast(args: Namespace) -> None:
    given = {key: value for key in Tactics.__struct_fields__ if (value := getattr(args, key, None)) is not None}
    with at(str(args.file)):
        file = read_session(args.file)
        state = replay(file, seed=args.seed).state
    with at(str(args.file)), as_flags(args):
        question = forecast_of(file, state, args.fights, args.seed, given)
        setup, tally = question.setup, _run(question)
    report = reported(question, tally)
    if args.json:
        print_json(report)
        return

    def said(count: int) -> str:
        return f"{tally.chance(count)} {tally.give_or_take(count)}"

    say(f"{tally.fights:,} simulated fights, with 95% margins in points. {report['assumes']}")
    ends = [("Win", tally.ends[WON]), ("Defeat", tally.ends[LOST])]
    ends += [(name, tally.ends[end]) for name, end in (("Retreat", RAN), ("Undecided", UNDECIDED)) if tally.ends[end]]
    ends += [
        ("Wipe-out", tally.wipe_outs),
        ("Someone bleeds out", tally.bleed_outs),
        ("A death or a defeat", tally.costly),
    ]
    print_table(("Outcome", "Chance"), [(name, said(count)) for name, count in ends])
    counts = zip(setup.party, tally.dead, tally.bled_out, tally.injured, strict=False)
    print_table(
        ("Character", "Dead at the end", "Bleeds out after", "Lasting injury"),
        [(one.name, *map(said, figures)) for one, *figures in counts],
    )
    for figure in tally.figures():
        shares = zip(figure.xs, figure.series[0].chances, strict=True)
        say(f"{figure.title}, {figure.series[0].note}. " + ", ".join(f"{x}: {p:.0%}" for x, p in shares if p > 0.005))
    if left_out := setup.left_out():
        say(left_out)


def _run(question: Forecast) -> Tally:
    tallies = filter(None, question.answers())
    if not sys.stderr.isatty() or question.fights <= 10_000:
        return list(tallies)[-1]
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("Fighting", total=question.fights)
        for tally in tallies:
            progress.update(task, completed=tally.fights)
    return tally
