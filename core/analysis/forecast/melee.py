"""A batch of fights in arrays. Only who acts, and on whom, is written here; `plain.py` is its reference."""

from collections.abc import Hashable
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from core.analysis.forecast.draw_up import drawn_up, rolled
from core.analysis.forecast.roll_trees import (
    AC,
    DEAD,
    HELPLESS,
    IN_DANGER,
    MODIFIER,
    SURPRISED,
    UP,
    WANTS_AID,
    WANTS_HEALING,
    Numbers,
    RollTrees,
)
from core.analysis.forecast.setup import MOST_ROUNDS, FightSetup, Tactics
from core.analysis.forecast.side_arrays import Flags, SideArrays
from core.analysis.forecast.tally import GOING, LOST, RAN, UNDECIDED, WON, Tally
from core.base.record import Side
from core.base.words import kind_of
from core.combat.attack import hits, land
from core.combat.morale import losses
from core.combat.order import other
from core.odds.transitions import Pausing, Rule
from core.rules.blow import Attack
from core.rules.creature import Creature
from core.rules.end_of_turn import end_turn
from core.rules.play import Play
from core.systems.registry import care_of


@cache
def _to_hit() -> NDArray[np.float64]:
    """By the number that is needed on the die, from 0 to 21."""
    return np.array([sum(hits(face, 0, needed) for face in range(1, 21)) / 20 for needed in range(22)])


def _end_turn(body: Creature, play: Play) -> Creature:
    return end_turn(body, play)


def _exerted(body: Creature, play: Play) -> Creature:
    return body.exerted(play)


def _lying_low(body: Creature, play: Play) -> Creature:
    return care_of(body).lying_low(play)


def _tended(skill: int, body: Creature, play: Play) -> Creature:
    return care_of(body).tended(skill, play)


class Melee:
    def __init__(self, setup: FightSetup, tactics: Tactics, paths: RollTrees, fights: int) -> None:
        self._setup, self._tactics, self._paths = setup, tactics, paths
        self._party, self._foes, self._comes = drawn_up(setup, tactics, paths, fights)
        self._sides: dict[Side, SideArrays] = {"party": self._party, "foes": self._foes}
        self._all: Numbers = np.arange(fights)
        self._round = 1
        self._end, self._rounds = np.full(fights, GOING), np.full(fights, MOST_ROUNDS)
        self._last_arrival = self._comes.max(axis=0)
        self._cures = np.full(fights, tactics.cures)
        self._shaken = np.full(fights, setup.shaken)
        self._healer = setup.healer(tactics) if tactics.tends else None
        self._runs_at = setup.runs_at(tactics)
        self._living = sum(not one.dead for one in setup.party)
        # Those who flee together: their rating and their rows.
        self._bands: dict[tuple[str, int], list[int]] = {}
        for slot, foe in enumerate(self._foes.sheets):
            if foe.morale is not None and tactics.morale:
                self._bands.setdefault((kind_of(foe.name), foe.morale), []).append(slot)

    def _going(self, fights: Numbers) -> Numbers:
        return np.asarray(fights[self._end.take(fights) == GOING])

    def _fact(self, fact: int, states: Numbers) -> Numbers:
        return np.asarray(self._paths.facts[fact].take(states))

    def _apply(
        self, ranks: SideArrays, slots: Numbers | int, fights: Numbers, key: Hashable, rule: Rule, judged: bool = True
    ) -> Pausing[None]:
        if not fights.size:
            return
        before = ranks.states[slots, fights]
        ends = yield from self._paths.through(key, rule, before)
        if (changed := (ends != 2 * before).nonzero()[0]).size:
            whose = np.full(len(changed), slots) if isinstance(slots, int) else slots[changed]
            swayed = ranks.become(whose, fights[changed], ends[changed])
            if judged and swayed.size:
                self._judge(swayed, morale=ranks is self._foes)

    def _judge(self, fights: Numbers, morale: bool = True) -> None:
        if morale and self._bands:
            self._check_morale(fights)
        standing = self._party.standing.take(fights)
        end = np.where(standing <= self._runs_at, RAN, GOING)
        end[(self._foes.standing.take(fights) == 0) & (self._last_arrival.take(fights) <= self._round)] = WON
        end[standing == 0] = LOST
        self._end[fights] = end
        self._rounds[fights[end > GOING]] = self._round

    def _check_morale(self, fights: Numbers) -> None:
        foes, members = self._foes, self._foes.members.take(fights)
        level = losses(members - foes.standing.take(fights), members)
        if not (due := (level > self._shaken.take(fights)).nonzero()[0]).size:
            return
        fights = fights[due]
        self._shaken[fights] = level[due]
        broken = np.zeros(len(fights), bool)
        for (_, rating), slots in self._bands.items():
            breaks = rolled("2d6", len(fights), self._paths) > rating
            cells = np.ix_(slots, fights[breaks])
            foes.here[cells] &= self._fact(UP, foes.states[cells]) == 0
            broken |= breaks
        if broken.any():
            foes.recount(fights[broken])
            self._check_morale(fights[broken])  # those who fled count as lost

    def _turn(self, side: Side, slot: int, fights: Numbers) -> Pausing[None]:
        ranks = self._sides[side]
        able = ranks.here[slot].take(fights) & (self._fact(DEAD, ranks.states[slot].take(fights)) == 0)
        fights = fights[able & ~ranks.off_guard[slot].take(fights) if self._round == 1 else able]
        if not fights.size:
            return
        if side == "party" and self._tactics.stay_down:
            yield from self._apply(ranks, slot, fights, _lying_low, _lying_low)
            fights = self._going(fights)
        acting = fights[self._fact(UP, ranks.states[slot].take(fights)) == 1]
        if side == "party" and slot == self._healer:
            acting = yield from self._tend(acting, ranks.states[slot].take(acting), judged=True)
        # With no target for the first attack there is none for the rest.
        acting = acting[self._sides[other(side)].targets.take(acting) > 0]
        for attack in ranks.sheets[slot].attacks:
            yield from self._attack(side, slot, attack, acting)
            acting = self._going(acting)
        if ranks.sheets[slot].attacks and type(ranks.sheets[slot]).exerted is not Creature.exerted:
            yield from self._apply(ranks, slot, acting, _exerted, _exerted)
        yield from self._apply(ranks, slot, self._going(fights), _end_turn, _end_turn)
        yield

    def _attack(self, side: Side, slot: int, attack: Attack, fights: Numbers) -> Pausing[None]:
        ranks, enemy = self._sides[side], self._sides[other(side)]
        fights = fights[enemy.targets.take(fights) > 0]
        if not fights.size:
            return
        slots = enemy.pick(fights, self._tactics.foes_focus if side == "foes" else self._tactics.party_focus)
        states = enemy.states[slots, fights]
        surprised = self._fact(SURPRISED, states)
        if self._round == 1:
            surprised |= enemy.off_guard[slots, fights]
        bonus = self._fact(MODIFIER, ranks.states[slot].take(fights)) + ranks.sheets[slot].attack_bonus
        needed = self._fact(AC, states) - bonus - surprised * self._setup.book.rules.combat.surprise_bonus
        chance = _to_hit().take(needed, mode="clip") + self._fact(HELPLESS, states)
        landed = (self._paths.rng.random(len(fights)) < chance).nonzero()[0]
        blow = attack.but(name="attack")
        yield from self._apply(enemy, slots[landed], fights[landed], blow, partial(land, blow, side))

    def _tend(self, fights: Numbers, healers: Numbers, judged: bool) -> Pausing[Numbers]:
        """Gives the fights where nobody needed it."""
        party, tactics = self._party, self._tactics
        wanting = self._fact(WANTS_HEALING, party.states[:, fights]) * (self._cures.take(fights) > 0)
        cured = wanting.any(axis=0)
        self._cures[fights[cured]] -= 1
        yield from self._apply(party, wanting.argmax(axis=0)[cured], fights[cured], "cure", tactics.cured, judged)
        wanting = self._fact(WANTS_AID, party.states[:, fights]) * ~cured * bool(tactics.aid_skill)
        aided, skills = wanting.any(axis=0), tactics.aid_skill + self._fact(MODIFIER, healers)
        for skill in np.unique(skills[aided]).tolist():
            these = aided & (skills == skill)
            rule = partial(_tended, skill)
            yield from self._apply(party, wanting.argmax(axis=0)[these], fights[these], (_tended, skill), rule, judged)
        return fights[~cured & ~aided]

    def _side_acts(self, side: Side, fights: Numbers, waiting: frozenset[str] | None) -> Pausing[None]:
        for slot, sheet in enumerate(self._sides[side].sheets):
            if (fights := self._going(fights)).size and (waiting is None or sheet.id in waiting):
                yield from self._turn(side, slot, fights)

    def _arrive(self, fights: Numbers) -> None:
        if (self._comes == self._round).any() or self._round == 1:
            coming = self._comes[:, fights] == self._round
            self._foes.members[fights] += coming.sum(axis=0)
            self._foes.here[:, fights] |= coming & ~np.array([foe.fled for foe in self._foes.sheets])[:, None]
            self._foes.recount(fights)
            self._judge(fights)

    def _aftermath(self) -> Pausing[None]:
        party, fights = self._party, self._all
        for _ in range(MOST_ROUNDS):
            before = party.states[:, fights]
            at_risk = self._fact(IN_DANGER, before)
            fights = fights[at_risk.any(axis=0)]
            if self._tactics.tends:
                up = self._fact(UP, party.states[:, fights])
                helped = up.any(axis=0)
                healers = party.states[up.argmax(axis=0)[helped], fights[helped]]
                yield from self._tend(fights[helped], healers, judged=False)
            for slot in range(len(party.sheets)):
                if self._tactics.stay_down:
                    yield from self._apply(party, slot, fights, _lying_low, _lying_low, judged=False)
                yield from self._apply(party, slot, fights, _end_turn, _end_turn, judged=False)
            if not self._tactics.tends:
                # Left alone, those whom an end of turn cannot change will stay as they are.
                fights = fights[self._paths.restless(_end_turn, party.states[:, fights]).any(axis=0)]
            if not fights.size:
                return

    def fought(self) -> Pausing[Tally]:
        fights, resumed, party = self._all, self._setup.resumed(), self._party
        for self._round in range(1, MOST_ROUNDS + 1):
            self._arrive(fights)
            first = (
                np.full(len(fights), resumed[0] == "party") if resumed else self._paths.rng.random(len(fights)) < 0.5
            )
            turns: tuple[tuple[Side, Numbers], ...] = (
                ("party", fights[first]),
                ("foes", fights),
                ("party", fights[~first]),
            )
            for side, these in turns:
                yield from self._side_acts(side, these, resumed[1] if resumed else None)
            fights, resumed = self._going(fights), None
            if not fights.size:
                break
        self._end[fights] = UNDECIDED
        if self._tactics.finish_fallen:
            party.states[:, self._end == LOST] = self._paths.number(party.sheets[0].killed("Finished off"))
        dead = self._fact(DEAD, party.states) == 1
        yield from self._aftermath()
        return self._tally(dead, self._fact(DEAD, party.states) == 1)

    def _tally(self, dead: Flags, gone: Flags) -> Tally:
        left, slain = (~gone).sum(axis=0), self._fact(DEAD, self._foes.states) * (self._comes > 0)

        def counts(values: Numbers, size: int) -> tuple[int, ...]:
            return tuple(np.bincount(values, minlength=size).tolist())

        return Tally(
            len(self._all),
            counts(self._end, UNDECIDED + 1),
            int((left == 0).sum()),
            int(((left < self._living) | (self._end == LOST)).sum()),
            int((gone & ~dead).any(axis=0).sum()),
            (*dead.sum(axis=1).tolist(), *slain.sum(axis=1).tolist()),
            tuple((gone & ~dead).sum(axis=1).tolist()),
            tuple((self._party.injured & ~gone).sum(axis=1).tolist()),
            counts(self._living - left, self._living + 1),
            counts(self._rounds, MOST_ROUNDS + 1),
        )
