"""Death Token odds in arrays: deep questions reach ten thousand states, far too many to play one by one.

The plain rules are still asked what a row does, and how a knockout, a Trauma roll, a save or an attack roll goes for
each count of tokens. Written again here are only the hit itself (HP, then a token, then the roll), the countdown and
the order of the end of turn. A property test holds them to the plain rules.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache, partial
from typing import NamedTuple, cast

import numpy as np

from core.combat.saves import ride
from core.dice.outcomes import TooBig
from core.odds.keys import for_odds
from core.odds.solver import Solver
from core.odds.threat import Swing, Threat
from core.odds.transitions import FOR_GOOD, Pausing, Rule, Transition, TransitionCache, without_holds
from core.rules.creature import Creature
from core.rules.hits import has_defences
from core.rules.play import Play
from core.rules.tables import Row
from core.systems.death_tokens.batch import (
    BLEED,
    COLUMNS,
    GENERIC,
    HELD,
    HP,
    MORTAL,
    PAIN,
    TRAUMA,
    Batch,
    Chances,
    Whole,
    check_size,
)
from core.systems.death_tokens.creature import BLEEDING, DeathTokenCreature
from core.systems.death_tokens.options import DeathTokenOptions
from core.systems.death_tokens.tokens import KINDS, Tokens, kind_in_play

# Well under a full tray, so that no count here is ever capped.
_MOST_TOKENS = 120


class _Outcomes(NamedTuple):
    # A column a branch. Its last two numbers are `dies_in` (0 for none) and the hold, as the rules gave them.
    effects: Whole
    # A row a case, and a column a branch.
    chances: Chances
    deaths: Chances


class TokenSolver:
    """The states of one sheet. MORTAL is 0 with no countdown, 1 for one that outlasts the question, and so on up."""

    def __init__(
        self, starts: dict[Creature, float], threat: Threat, rounds: int, transitions: TransitionCache
    ) -> None:
        self.dead = self.dropped = 0.0
        self._threat, self._transitions, self._beyond = threat, transitions, rounds + 1
        self._addons = DeathTokenOptions.of(transitions.book).addons
        self._sheet = self.sheet_of(next(iter(starts)))
        self._bleeds = self._holding(BLEED, 1).bleeds(transitions.book)
        self._learned: dict[Hashable, _Outcomes] = {}
        self._cached: dict[Hashable, Chances] = {}
        self._amounts: dict[Hashable, dict[int, float]] = {}
        states = [self._effect(self._sheet, *without_holds(one)) for one in starts]
        columns = self._in_time(np.array(states, np.int32).T)
        if "hit_points" not in self._addons:
            columns[HP] = 0
        everyone = Batch(columns, np.array(list(starts.values())))
        # Apart, because one has many hit points and few trays, and the other the reverse.
        self._hale, self._hurt = everyone.only(columns[HP] > 0), everyone.only(columns[HP] == 0)

    @staticmethod
    def sheet_of(creature: Creature) -> DeathTokenCreature:
        """All that the columns do not hold. Without healing, none of it changes."""
        return cast(DeathTokenCreature, for_odds(creature)).but(
            hp=0, max_hp=0, tokens=Tokens(), dies_in=None, unconscious=False, conditions=()
        )

    @staticmethod
    def _effect(before: DeathTokenCreature, state: Creature, held: int) -> tuple[int, ...]:
        after = cast(DeathTokenCreature, state)
        gained = (after.tokens.of(kind) - before.tokens.of(kind) for kind in KINDS)
        return (after.hp, *gained, after.dies_in or 0, FOR_GOOD if after.unconscious else held)

    def _in_time(self, effects: Whole) -> Whole:
        """With countdowns and holds that outlast the question made alike."""
        timed = effects.copy()
        timed[MORTAL] = np.where(effects[MORTAL], np.maximum(self._beyond + 1 - effects[MORTAL], 1), 0)
        np.minimum(effects[HELD], self._beyond, out=timed[HELD])
        return timed

    def _holding(self, column: int, count: int) -> DeathTokenCreature:
        return self._sheet.but(tokens=Tokens().plus(KINDS[column - GENERIC], count))

    def _tabled(self, cases: Iterable[tuple[DeathTokenCreature, tuple[Transition, ...]]]) -> _Outcomes:
        places: dict[tuple[int, ...], int] = {}
        found = [
            [
                (places.setdefault(self._effect(before, after, held), len(places)) if after else -1, chance)
                for after, held, chance in transitions
            ]
            for before, transitions in cases
        ]
        check_size(len(found) * len(places))
        table = np.zeros((len(found), len(places) + 1))
        for case, branches in enumerate(found):
            for place, chance in branches:
                table[case, place] += chance
        effects = np.array(list(places), np.int64).reshape(-1, COLUMNS).T
        return _Outcomes(effects, table[:, :-1], table[:, -1])

    def _branch(self, batch: Batch, effects: Whole, chances: Chances, deaths: Chances) -> Batch:
        self.dead += float(batch.weights @ deaths)
        return batch.branched(self._in_time(effects), chances)

    def _afford(self, branches: int) -> bool:
        check_size(branches)
        return self._transitions.effort.spend(250 + branches / 60)

    def _through(self, batch: Batch, column: int, key: Hashable, rule: Rule) -> Pausing[Batch]:
        """A plain rule that looks at one count of tokens alone."""
        if not batch.size:
            return batch
        counts, learned = batch.columns[column], self._learned.get(key)
        if learned is None or counts.max() >= len(learned.deaths):
            cases = []
            for count in range(int(counts.max()) + 4):
                probe = self._holding(column, count)
                cases.append((probe, (yield from self._transitions.of(probe, key, rule))))
            learned = self._learned[key] = self._tabled(cases)
        if self._afford(batch.size * (learned.effects.shape[1] + 4)):
            yield
        return self._branch(batch, learned.effects, learned.chances.take(counts, 0), learned.deaths.take(counts))

    def strike(self, swing: Swing, allowance: float) -> Pausing[None]:
        attack, book = swing.attack, self._transitions.book
        lands = [self._chance_to_land(swing, batch) for batch in (self._hale, self._hurt)]
        if not any(chances.any() for chances in lands):
            return
        hale, hurt = self._hale.times(lands[0]), self._hurt.times(lands[1])
        if attack not in self._amounts:
            self._amounts[attack] = self._transitions.damage(attack, self._sheet)
        amounts = self._amounts[attack]
        damage, shares = np.array(list(amounts)), np.array(list(amounts.values()))
        if damage.any():
            book.death_table(attack.type)  # refuses a type that has none
            hale, fallen = yield from self._lose_hp(hale, damage, shares, attack.type)
            hurt = yield from self._wound(self._pruned(hurt, allowance / 2), attack.type, attack, damage, shares)
            hurt = _beside(self._pruned(hurt, allowance / 2), fallen)
        if rider := attack.rider:
            hale = yield from self._through(hale, PAIN, rider, partial(ride, rider))
            hurt = yield from self._through(hurt, PAIN, rider, partial(ride, rider))
        self._hale, self._hurt = hale.plus(self._hale.times(1 - lands[0])), hurt.plus(self._hurt.times(1 - lands[1]))

    def _chance_to_land(self, swing: Swing, batch: Batch) -> Chances:
        pain, table = batch.columns[PAIN], self._cached.get(swing)
        if not batch.size:
            return batch.weights
        if table is None or 3 * pain.max() >= len(table):
            probes = [self._holding(PAIN, count) for count in range(int(pain.max()) + 8)]
            states = [state for one in probes for state in (one, one.but(dies_in=1), one.but(unconscious=True))]
            table = np.array([self._threat.chance_to_land(swing, state, self._transitions.book) for state in states])
            self._cached[swing] = table
        cases: Whole = 3 * pain + np.where(batch.columns[HELD], 2, batch.columns[MORTAL] > 0)
        return table.take(cases)

    def _lose_hp(self, hale: Batch, damage: Whole, shares: Chances, kind: str) -> Pausing[tuple[Batch, Batch]]:
        """Those with hit points left, and the rest after their wound. `damage` is a row, or a column of one each."""
        if not hale.size:
            return hale, hale
        if self._afford(8 * hale.size * len(shares)):
            yield
        columns = hale.columns.repeat(len(shares), axis=1)
        columns[HP] = (hale.columns[HP][:, None] - damage).ravel()
        struck = Batch(columns, np.outer(hale.weights, shares).ravel())
        fallen = struck.only(columns[HP] <= 0)
        if fallen.size:
            over = -fallen.columns[HP]
            fallen.columns[HP] = 0
            rows = yield from self._rows(kind)
            self._afford(fallen.size * sum(rows.chances.shape) * 4)
            landing = self._row_chances(kind, _tokens(fallen), over)
            fallen = self._branch(fallen, rows.effects, landing @ rows.chances, landing @ rows.deaths)
        return struck.only(columns[HP] > 0), fallen

    def _wound(self, hurt: Batch, kind: str, key: Hashable, damage: Whole, shares: Chances) -> Pausing[Batch]:
        """A hit on those with no hit points. Only an attack that is written as doing no damage can do none."""
        if not hurt.size:
            return hurt
        rows, held = (yield from self._rows(kind)), _tokens(hurt)
        if key not in self._cached or held.max() >= len(self._cached[key]):
            counts = np.arange(min(held.max() + 8, _MOST_TOKENS))
            self._afford(len(counts) * len(damage) * len(rows.deaths))
            self._cached[key] = shares @ self._row_chances(kind, counts[:, None], damage)
        landing = self._cached[key]
        if self._afford(hurt.size * rows.effects.shape[1]):
            yield
        return self._branch(
            hurt, rows.effects, (landing @ rows.chances).take(held, 0), (landing @ rows.deaths).take(held)
        )

    def _rows(self, kind: str) -> Pausing[_Outcomes]:
        if kind not in self._learned:
            cases = []
            for row in self._transitions.book.death_table(kind):
                cases.append((self._sheet, (yield from self._transitions.of(self._sheet, row, _suffer(row)))))
            rows = self._learned[kind] = self._tabled(cases)
            rows.effects[GENERIC + KINDS.index(kind_in_play("generic", self._addons))] += 1
            if rows.effects[GENERIC:MORTAL].max(initial=0) > _MOST_TOKENS:
                raise TooBig
        return self._learned[kind]

    def _row_chances(self, kind: str, held: Whole, damage: Whole) -> Chances:
        """The chance of each row, for one who held so many tokens before the hit."""
        bounds = [min(max(row.upto, -FOR_GOOD), FOR_GOOD) for row in self._transitions.book.death_table(kind)[:-1]]
        at_most = _at_most(32 if held.max() < 31 else _MOST_TOKENS + 1)
        tops = np.array([-FOR_GOOD, *bounds, FOR_GOOD]) - damage[..., None]
        reached: Chances = at_most[held[..., None] + 1, tops.clip(0, at_most.shape[1] - 1)]
        return np.diff(reached)

    def end_turn(self, allowance: float) -> Pausing[None]:
        self._hurt = self._pruned(self._hurt, allowance)
        self._beyond -= 1
        self._hale, self._hurt = self._count_down(self._hale), self._count_down(self._hurt)
        for column, check in ((PAIN, DeathTokenCreature.check_knockout), (TRAUMA, DeathTokenCreature.check_trauma)):
            self._hale = yield from self._through(self._hale, column, check, cast(Rule, check))
            self._hurt = yield from self._through(self._hurt, column, check, cast(Rule, check))
        if self._bleeds:
            yield from self._bleed()

    def _count_down(self, batch: Batch) -> Batch:
        over = batch.columns[MORTAL] > self._beyond
        self.dead += float(batch.weights[over].sum())
        batch = batch.only(~over)
        batch.columns[HELD] -= batch.columns[HELD] > 0
        return batch

    def _bleed(self) -> Pausing[None]:
        hale, fallen = yield from self._lose_hp(self._hale, self._hale.columns[BLEED][:, None], np.ones(1), BLEEDING)
        bleeding = self._hurt.columns[BLEED] > 0
        hurt = self._hurt.only(bleeding)
        if hurt.size:
            rows, held, bleed = (yield from self._rows(BLEEDING)), _tokens(hurt), hurt.columns[BLEED]
            across = bleed.max() + 1
            if self._afford((hurt.size + (held.max() + 1) * across) * sum(rows.chances.shape) // 2):
                yield
            landing = self._row_chances(BLEEDING, np.arange(held.max() + 1)[:, None], np.arange(across))
            landing, cases = landing.reshape(-1, len(rows.deaths)), held * across + bleed
            hurt = self._branch(
                hurt, rows.effects, (landing @ rows.chances).take(cases, 0), (landing @ rows.deaths).take(cases)
            )
        self._hale, self._hurt = hale, hurt.plus(fallen, self._hurt.only(~bleeding))

    def _pruned(self, hurt: Batch, allowance: float) -> Batch:
        """Most states are all but sure to die at this end of turn. Only their chance of outliving it is at stake."""
        if hurt.size < 200:
            return hurt
        kept, weight, stake = hurt.pruned(hurt.weights * self._hope(hurt), allowance)
        self.dead += max(0.0, weight - stake)
        self.dropped += stake
        return kept

    def _hope(self, hurt: Batch) -> Chances:
        """No less than the chance of outliving this end of turn. More blows before it can only add tokens."""
        hope: Chances = (hurt.columns[MORTAL] < self._beyond).astype(np.float64)
        if trauma := self._learned.get(DeathTokenCreature.check_trauma):
            hope *= 1 - trauma.deaths.take(hurt.columns[TRAUMA], mode="clip")
        if (rows := self._learned.get(BLEEDING)) and rows.deaths[-1] == 1 and self._bleeds:
            table, bleed = self._transitions.book.death_table(BLEEDING), hurt.columns[BLEED]
            last_chance = max((row.upto for row, dies in zip(table, rows.deaths, strict=True) if dies < 1), default=0)
            at_most = _at_most(32)
            tops = min(max(last_chance, 0), FOR_GOOD) - np.arange(_MOST_TOKENS + 1)
            tops[0] = FOR_GOOD  # with no Bleed there is no roll
            lives = at_most[1:].take(tops, axis=1, mode="clip")
            hope *= lives.take(np.minimum(_tokens(hurt), len(lives) - 1) * lives.shape[1] + bleed)
        return hope

    def down(self) -> float:
        return sum(
            float(one.weights[(one.columns[MORTAL] + one.columns[HELD] > 0) | self._sheet.disabled()].sum())
            for one in (self._hale, self._hurt)
        )

    def at_worst(self) -> float:
        return 0.0

    def any_safe(self) -> bool:
        return self._hale.size + self._hurt.size > 0


def _suffer(row: Row) -> Callable[[Creature, Play], Creature]:
    return lambda body, play: cast(DeathTokenCreature, body).suffer(row, play)


def _tokens(batch: Batch) -> Whole:
    held: Whole = batch.columns[GENERIC] + batch.columns[PAIN] + batch.columns[BLEED] + batch.columns[TRAUMA]
    if held.max() >= _MOST_TOKENS:
        raise TooBig
    return held


def _beside(one: Batch, other: Batch) -> Batch:
    """Together, and left for the next step to merge."""
    if not other.size:
        return one
    return Batch(np.concatenate([one.columns, other.columns], axis=1), np.concatenate([one.weights, other.weights]))


@lru_cache(maxsize=2)
def _at_most(most_dice: int) -> Chances:
    """The chance that so many d6 come to no more than each total."""
    table, exactly = np.ones((most_dice + 1, 6 * most_dice + 1)), np.ones(1)
    for count in range(1, most_dice + 1):
        exactly = np.convolve(exactly, [0] + [1 / 6] * 6)
        table[count, : 6 * count] = np.minimum(exactly.cumsum()[:-1], 1)
    return table


def token_solvers(
    starts: dict[Creature, float], threat: Threat, rounds: int, transitions: TransitionCache
) -> list[Solver]:
    """One for each sheet among the starts; or none, where more is in play than the arrays hold."""
    riders = [swing.attack.rider for swing in threat.swings if swing.attack.rider]
    conditions = [
        *(condition for one in starts for condition in one.conditions),
        *(rider.condition for rider in riders if rider.condition),
        *(condition for table in transitions.book.tables.values() for row in table for condition in row.conditions),
    ]
    if any(has_defences(one) or one.regenerates or one.temp_hp for one in starts):
        return []
    if any(rider.drains for rider in riders) or not all(one.is_plain for one in conditions):
        return []
    sheets: dict[Creature, dict[Creature, float]] = defaultdict(dict)
    for one, chance in starts.items():
        sheets[TokenSolver.sheet_of(one)][one] = chance
    return [TokenSolver(alike, threat, rounds, transitions) for alike in sheets.values()]
