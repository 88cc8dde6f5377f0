"""From a script's or a command's arguments to a checked question, and from an answer to plain data."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any, TypeVar, cast

from msgspec import Meta

from core.blow import Attack
from core.checked import checked, plain
from core.creature import Creature
from core.doom.hours import HOURS, VIGIL, DoomOptions
from core.doom.peril import Hand
from core.odds.case import Case, Survival
from core.odds.peril import peril_odds
from core.odds.threat import Swing, Threat
from core.record import Count
from core.refusal import Refusal, at
from core.session_file.read import SessionFile
from core.session_file.replay import Replay
from core.state import State
from core.usage import Die, Supply, UsageRule, rule_name
from core.words import fold

if TYPE_CHECKING:  # these need NumPy, which is slow to load
    from core.forecast.questions import Forecast
    from core.odds.usage import UsesLeft

Named = TypeVar("Named", Creature, Supply)
MOST_ROUNDS = 1000
_ARGUMENT = re.compile("^(who|damage|type|hit|rounds|pool|peril|cut|hour|doubt|steps|rule|fights|seed|cures?|healer):")
Perilous = tuple[Hand, int, tuple[int, ...], DoomOptions]


@contextmanager
def as_flags() -> Iterator[None]:
    """For the command line, where an argument that is refused was typed as a flag."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(_ARGUMENT.sub(r"--\g<0>", str(refusal))) from None


def _argument(name: str, value: object, kind: Any) -> Any:
    with at(name):
        return checked(value, kind)


def by_name(things: Sequence[Named]) -> dict[str, Named]:
    names = Counter(thing.name for thing in things)
    return {f"{thing.name} ({thing.id})" if names[thing.name] > 1 else thing.name: thing for thing in things}


def replayed(played: Replay) -> dict[str, Any]:
    everyone: Sequence[Creature] = played.state.creatures
    return {
        "creatures": {name: _sheet(creature) for name, creature in by_name(everyone).items()},
        "usage": {name: supply.die for name, supply in by_name(played.state.supplies).items()},
        "events": [step.text for step in played.steps],
    }


def _sheet(creature: Creature) -> dict[str, object]:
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


def survival_case(
    state: State, who: str, damage: object, kind: str, hit: object, rounds: object, peril: object
) -> Case:
    attack = checked({"damage": damage, "type": kind, "peril": peril}, Attack)
    threat = Threat((Swing(attack, _chance(hit)),))
    count = _argument("rounds", rounds, Annotated[int, Meta(ge=1, le=MOST_ROUNDS)])
    with at("who"):
        creature = state.creature(str(who))
    with at("type"):
        state.book.death_table(attack.type)
    return Case({creature: 1.0}, state.book, threat, count)


def _chance(given: object) -> float:
    typed = str(given)
    try:
        chance = float(typed[:-1]) / 100 if typed.endswith("%") else float(typed)
    except ValueError:
        chance = -1
    if not 0 <= chance <= 1:
        raise Refusal(f"hit: should be a chance from 0 to 1, such as 0.55 or 55%, not “{typed}”.")
    return chance


def survived(odds: Survival) -> dict[str, Any]:
    return {"dead": list(odds.dead), "down": list(odds.down), "exact": not odds.trials, "margin": odds.margin}


def usage_left(die: object, rule: str, state: State | None) -> tuple[str, UsageRule, "UsesLeft"]:
    from core.odds.usage import uses_left

    rules = (state or State()).all_usage_rules
    with at("rule"):
        name = rule_name(str(rule), rules)
    return name, rules[name], uses_left(rules[name], _argument("the die", die, cast(Any, Die)))


def used(left: "UsesLeft") -> dict[str, Any]:
    return {"mean": left.mean, "median": left.median, "nine_in_ten": left.lasts(0.9), "uses": list(left.uses)}


def perilous(
    pool: object, peril: object, cut: object, hour: object, doubt: Sequence[object], steps: str, literal_hours: bool
) -> Perilous:
    dice = [_argument(name, value, Count) for name, value in (("pool", pool), ("peril", peril), ("cut", cut))]
    hours = {word: number for number, name in enumerate(HOURS[:-1], 1) for word in (str(number), fold(name))}
    if fold(str(hour)) not in hours:
        raise Refusal(f"hour: should be from 1 (Lauds) to {VIGIL - 1} (Compline), not “{hour}”. Vigil is death.")
    doubts = _argument("doubt", list(doubt) if isinstance(doubt, tuple) else doubt, tuple[Count, ...])
    options = checked({"steps": steps, "literal_hours": literal_hours}, DoomOptions)
    return Hand.of(*dice), hours[fold(str(hour))], doubts, options


def doomed(hand: Hand, hour: int, doubts: tuple[int, ...], options: DoomOptions) -> dict[str, Any]:
    odds = peril_odds(hand, hour, doubts, options)
    return {"outcome": odds.outcome, "hours": list(odds.hours)}


def forecast_of(
    file: SessionFile, state: State, fights: object, seed: object, given: Mapping[str, object]
) -> "Forecast":
    from core.forecast.muster import Tactics
    from core.forecast.questions import Fights, Forecast, Seed
    from core.forecast.report import muster_in

    tactics, muster = checked(dict(given), Tactics), muster_in(file, state)
    muster.check()
    with at("healer"):
        tactics = tactics.but(healer=state.creature(tactics.healer).id) if tactics.healer else tactics
    return Forecast(muster, tactics, _argument("fights", fights, Fights), _argument("seed", seed, Seed))
