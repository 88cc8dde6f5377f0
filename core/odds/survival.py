"""A creature's chances round by round: exact where that is affordable, and simulated where it is not.

Both forms are generators that pause often, so that a caller can drop them when the question changes.
"""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterator
from functools import partial
from math import sqrt

from core.combat.attack import land
from core.combat.order import other
from core.creature import Creature
from core.dice.every import every_outcome
from core.dice.sources import RandomDice
from core.doom.peril import Hand, perilous_roll
from core.odds.threat import Swing, Threat
from core.play import Play, Rehearsal
from core.record import Record
from core.rulebook import Rulebook
from core.words import percent

# The most chance that may be dropped, in all, as too unlikely to follow.
ALLOWANCE = 1e-8
_PAUSE_EVERY = 1000

Rule = Callable[[Creature, Play], Creature]
# The chance of each state. The dead are all one state, None.
Spread = dict[Creature | None, float]


class Survival(Record, frozen=True, tag="survival"):
    # The chance of each status after round 1, 2, 3...
    dead: tuple[float, ...]
    down: tuple[float, ...]
    # The chance of the system's worst end: death, or for some something short of it.
    worst: tuple[float, ...]
    # 0 when exact.
    trials: int = 0
    dropped: float = 0.0

    @property
    def margin(self) -> float:
        """The widest half-width of a 95% interval on any of its figures."""
        return 1.96 * sqrt(0.25 / self.trials) if self.trials else self.dropped

    def said(self, chance: float) -> str:
        return percent(chance, exact=not self.margin)

    @property
    def method(self) -> str:
        return f"simulated, ±{self.margin:.0%}" if self.trials else "exact"


class _TooBig(Exception):
    pass


def _struck(swing: Swing, target: Creature, play: Play) -> Creature:
    if swing.perilous:
        return perilous_roll(target, Hand.of(target.pool, swing.attack.peril, 0), (), play)
    return land(swing.attack, other(target.side), target, play)


class _Solver:
    """Carries a spread of states through rules, remembering where each state leads."""

    def __init__(self, book: Rulebook, budget: int) -> None:
        self._book = book
        self._budget = budget
        self._work = 0
        self._known: dict[object, dict[Creature, Spread]] = defaultdict(dict)
        self._seen: dict[Creature, Creature] = {}

    def through(
        self, spread: Spread, key: object, rule: Rule, chance_of: Callable[[Creature], float]
    ) -> Generator[None, None, Spread]:
        known = self._known[key]
        after: Spread = defaultdict(float)
        for state, weight in spread.items():
            chance = 0.0 if state is None else chance_of(state)
            if chance < 1:
                after[state] += weight * (1 - chance)
            if state is None or not chance:
                continue
            if state not in known:
                known[state] = yield from self._branches(state, rule)
            for outcome, branch in known[state].items():
                after[outcome] += weight * chance * branch
            # Following a known branch is far cheaper than finding it.
            if self._spend(1 + len(known[state]) // 40):
                yield
        return after

    def _branches(self, state: Creature, rule: Rule) -> Generator[None, None, Spread]:
        branches: Spread = defaultdict(float)
        for outcome, chance in every_outcome(lambda dice: rule(state, Rehearsal(self._book, dice))):
            if outcome.dead:
                branches[None] += chance
            else:
                outcome = outcome.for_odds()
                branches[self._seen.setdefault(outcome, outcome)] += chance
            if self._spend(1):
                yield
        return branches

    def _spend(self, work: int) -> bool:
        self._work += work
        if self._work > self._budget:
            raise _TooBig
        return self._work % _PAUSE_EVERY < work


def exactly(creature: Creature, book: Rulebook, threat: Threat, rounds: int, budget: int) -> Iterator[Survival | None]:
    """Pauses with None, then gives the answer; or ends without one once `budget` branches have been followed."""
    solver = _Solver(book, budget)
    spread: Spread = {None if creature.dead else creature.for_odds(): 1.0}
    dead, down, worst, dropped = [], [], [], 0.0
    try:
        for _ in range(rounds):
            for swing in threat.swings:
                lands = partial(threat.chance_to_land, swing, book=book)
                spread = yield from solver.through(
                    spread, (swing.attack, swing.perilous), partial(_struck, swing), lands
                )
                dropped += _prune(spread, ALLOWANCE / (rounds * len(threat.swings)))
            for step in creature.turn_steps():
                spread = yield from solver.through(spread, step, step, lambda _: 1.0)
            dead.append(min(1.0, spread.get(None, 0.0)))
            down.append(sum((weight for state, weight in spread.items() if state and state.disabled()), 0.0))
            worst.append(
                min(1.0, sum((weight for state, weight in spread.items() if not state or state.at_worst()), 0.0))
            )
    except _TooBig:
        return
    yield Survival(tuple(dead), tuple(down), tuple(worst), dropped=dropped)


def _prune(spread: Spread, allowance: float) -> float:
    """Drop the least likely states, while their chances together stay within the allowance."""
    dropped = 0.0
    if len(spread) > 200:
        for state in sorted((one for one in spread if one and spread[one] < allowance), key=spread.__getitem__):
            if dropped + spread[state] > allowance:
                break
            dropped += spread.pop(state)
    return dropped


def simulated(creature: Creature, book: Rulebook, threat: Threat, rounds: int, batch: int) -> Iterator[Survival]:
    """A sharper estimate after each batch of trials, without end. The same question gets the same answers."""
    dice = RandomDice(seed=0)
    play, start = Rehearsal(book, dice), creature.for_odds()
    dead, down, worst, trials = [0] * rounds, [0] * rounds, [0] * rounds, 0
    while True:
        for _ in range(batch):
            body = start
            for index in range(rounds):
                for swing in () if body.dead else threat.swings:
                    # Most swings go at someone else, which needs no look at the target.
                    draw = dice.random()
                    if draw < swing.chance and not body.dead and draw < threat.chance_to_land(swing, body, book):
                        body = _struck(swing, body, play)
                body = body if body.dead else body.end_turn(play)
                dead[index] += body.dead
                down[index] += body.status == "down"
                worst[index] += body.at_worst()
        trials += batch
        shares = [tuple(count / trials for count in counts) for counts in (dead, down, worst)]
        yield Survival(shares[0], shares[1], shares[2], trials)


def survival(creature: Creature, book: Rulebook, threat: Threat, rounds: int, budget: int = 20_000_000) -> Survival:
    """Exact unless the question is too big, however long that takes."""
    answer = next(filter(None, exactly(creature, book, threat, rounds, budget)), None)
    return answer or next(simulated(creature, book, threat, rounds, batch=20_000))
