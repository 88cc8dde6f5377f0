"""The chance of every state that a creature may be in, for any harm system."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import Protocol

from core.odds.keys import blow_for_odds
from core.odds.threat import Swing, Threat
from core.odds.transitions import Pausing, Rule, Transition, TransitionCache, without_holds
from core.rules.blow import Attack, Blow
from core.rules.condition import Condition
from core.rules.creature import Creature
from core.rules.end_of_turn import turn_steps
from core.rules.hits import take_hit, why_harmless
from core.rules.play import Play

_DEAD = -1
_HELD = (Condition("held", disabling=True),)
# A state's number, the hold that is laid on it, and the chance.
Branches = list[tuple[int, int, float]]


class Solver(Protocol):
    """Each step may drop its least likely states, as far as its allowance goes, and adds their chance to `dropped`."""

    dead: float
    dropped: float

    def strike(self, swing: Swing, allowance: float) -> Pausing[None]: ...

    def end_turn(self, allowance: float) -> Pausing[None]: ...

    def down(self) -> float: ...

    def at_worst(self) -> float:
        """The chance of being alive, but at the system's worst end."""

    def any_safe(self) -> bool: ...


# From the living states that a creature may start in, the threat and the rounds. It gives none for a case beyond it.
SolverFactory = Callable[[dict[Creature, float], Threat, int, TransitionCache], list[Solver]]


class GenericSolver:
    """Numbers each state as it is met, and asks the plain rules where it leads."""

    def __init__(
        self, starts: dict[Creature, float], threat: Threat, rounds: int, transitions: TransitionCache
    ) -> None:
        self.dead = self.dropped = 0.0
        self._threat, self._transitions = threat, transitions
        # Any hold that outlasts the question is as good as any other.
        self._beyond = rounds + 1
        self._states: list[Creature] = []
        self._numbers: dict[Creature, int] = {}
        self._branches: dict[Hashable, dict[int, Branches]] = defaultdict(dict)
        self._lands: dict[Swing, dict[tuple[int, bool], float]] = defaultdict(dict)
        self._amounts: dict[Attack, dict[int, float]] = {}
        self._weights: dict[tuple[int, int], float] = defaultdict(float)
        for creature, chance in starts.items():
            state, held = without_holds(creature)
            self._weights[self._number(state), min(held, self._beyond)] += chance

    def _number(self, state: Creature | None) -> int:
        if state is None:
            return _DEAD
        if state not in self._numbers:
            self._numbers[state] = len(self._states)
            self._states.append(state)
        return self._numbers[state]

    def _numbered(self, transitions: Iterable[Transition]) -> Branches:
        merged: dict[tuple[int, int], float] = defaultdict(float)
        for state, held, chance in transitions:
            merged[self._number(state), min(held, self._beyond)] += chance
        return [(*key, chance) for key, chance in merged.items()]

    def strike(self, swing: Swing, allowance: float) -> Pausing[None]:
        self._prune(allowance)
        lands, known = self._lands[swing], self._branches[swing.attack, swing.perilous]
        missed: dict[tuple[int, int], float] = defaultdict(float)
        landed = {}
        for (number, held), weight in self._weights.items():
            if (chance := lands.get((number, held > 0))) is None:
                state = self._states[number]
                target = state.but(conditions=state.conditions + _HELD) if held else state
                chance = lands[number, held > 0] = self._threat.chance_to_land(swing, target, self._transitions.book)
            if chance < 1:
                missed[number, held] = weight * (1 - chance)
            if chance:
                landed[number, held] = weight * chance
                if number not in known:
                    known[number] = self._numbered((yield from self._struck(self._states[number], swing)))
        harmless = why_harmless(self._states[0], swing.attack.type, swing.attack.made)
        if swing.attack.rider and not swing.perilous and not harmless:
            landed = yield from self._follow(landed, known, defaultdict(float))
            known = self._branches[swing.attack.rider]
            for number in {number for number, _ in landed} - known.keys():
                saved = yield from self._transitions.of_rider(self._states[number], swing.attack.rider)
                known[number] = self._numbered(saved)
        self._weights = yield from self._follow(landed, known, missed)

    def _struck(self, state: Creature, swing: Swing) -> Pausing[Iterable[Transition]]:
        attack = swing.attack
        if swing.perilous:
            return (yield from self._transitions.of(state, ("perilous", attack.peril), swing.land))
        if attack not in self._amounts:
            self._amounts[attack] = self._transitions.damage(attack, state)
        transitions: list[Transition] = []
        for amount, share in self._amounts[attack].items():
            blow = blow_for_odds(
                state, Blow(amount, attack.type, attack.peril, made=attack.made), self._transitions.book
            )
            found = yield from self._transitions.of(state, blow, partial(_hit, blow))
            transitions += [(after, held, share * chance) for after, held, chance in found]
        self._transitions.effort.spend(2 * len(transitions))
        return transitions

    def end_turn(self, allowance: float) -> Pausing[None]:
        self._prune(allowance)
        worn: dict[tuple[int, int], float] = defaultdict(float)
        for (number, held), weight in self._weights.items():
            worn[number, max(0, held - 1)] += weight
        self._weights, self._beyond = worn, self._beyond - 1
        for step in turn_steps(self._states[0]):
            yield from self._step(step)

    def _step(self, rule: Rule) -> Pausing[None]:
        known = self._branches[rule]
        for number in {number for number, _ in self._weights} - known.keys():
            known[number] = self._numbered((yield from self._transitions.of(self._states[number], rule, rule)))
        self._weights = yield from self._follow(self._weights, known, defaultdict(float))

    def _follow(
        self, weights: dict[tuple[int, int], float], known: dict[int, Branches], after: dict[tuple[int, int], float]
    ) -> Pausing[dict[tuple[int, int], float]]:
        for (number, held), weight in weights.items():
            for onward, laid, chance in known[number]:
                if onward == _DEAD:
                    self.dead += weight * chance
                else:
                    after[onward, laid if laid > held else held] += weight * chance
            if self._transitions.effort.spend(1 + len(known[number]) / 5):
                yield
        return after

    def _prune(self, allowance: float) -> None:
        weights, dropped = self._weights, 0.0
        if len(weights) > 200:
            for key in sorted((key for key in weights if weights[key] < allowance), key=weights.__getitem__):
                if dropped + weights[key] > allowance:
                    break
                dropped += weights.pop(key)
        self.dropped += dropped

    def down(self) -> float:
        return sum(weight for (one, held), weight in self._weights.items() if held or self._states[one].disabled())

    def at_worst(self) -> float:
        return sum(weight for (one, _), weight in self._weights.items() if self._states[one].at_worst())

    def any_safe(self) -> bool:
        return not all(self._states[one].at_worst() for one, _ in self._weights)


def _hit(blow: Blow, body: Creature, play: Play) -> Creature:
    return take_hit(body, blow, play)
