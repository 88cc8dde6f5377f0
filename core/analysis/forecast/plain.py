"""One fight at a time, with whole sheets and the rules as they are played. It is the reference for the fast form."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from core.analysis.forecast.setup import MOST_ROUNDS, FightSetup, Tactics
from core.analysis.forecast.tally import GOING, LOST, RAN, UNDECIDED, WON, Tally
from core.base.record import Side
from core.base.words import kind_of
from core.combat.attack import make_attack
from core.combat.morale import losses
from core.combat.order import other
from core.dice.sources import RandomDice
from core.rules.blow import Blow
from core.rules.creature import Creature
from core.rules.end_of_turn import end_turn
from core.rules.play import Rehearsal
from core.systems.registry import care_of


@dataclass(eq=False)
class _Fighter:
    body: Creature
    # None for one of a group whose dice came up short.
    comes: int | None = 1
    fled: bool = False


class _Fight:
    def __init__(self, setup: FightSetup, tactics: Tactics, rng: Random) -> None:
        self.setup, self.tactics, self.rng = setup, tactics, rng
        self.play = play = Rehearsal(setup.book, RandomDice(rng.getrandbits(64)))
        self.party, self.foes = [_Fighter(one) for one in setup.party], list[_Fighter]()
        for group in setup.foes:
            count = max(1, play.amount("foes", "How many", group.count))
            for number in range(group.most):
                foe = group.creature
                if group.roll_hp is not None:
                    hp = max(1, play.amount("foes", "Hit points", group.roll_hp))
                    foe = foe.but(hp=hp, max_hp=hp)
                self.foes.append(_Fighter(foe, setup.comes_in(foe) if number < count else None, foe.fled))
        self.sides: dict[Side, list[_Fighter]] = {"party": self.party, "foes": self.foes}
        for side, fighters in self.sides.items():
            if setup.surprise == side or (setup.surprise == "roll" and rng.randint(1, 6) <= 2):
                for one in fighters:
                    one.body = one.body.but(off_guard=True)
        self.round, self.end, self.cures = 1, GOING, tactics.cures
        self.shaken = setup.shaken
        self.marked: dict[Side, _Fighter | None] = {"party": None, "foes": None}
        self.living = sum(not one.dead for one in setup.party)

    def here(self, side: Side) -> list[_Fighter]:
        return [one for one in self.sides[side] if one.comes and one.comes <= self.round]

    def up(self, side: Side) -> list[_Fighter]:
        return [one for one in self.here(side) if one.body.status == "up" and not one.fled]

    def judge(self) -> None:
        cleared = self.setup.fight.cleared.get("foes", 0) if self.setup.fight else 0
        members = len(self.here("foes")) + cleared
        if self.tactics.morale and (level := losses(members - len(self.up("foes")), members)) > self.shaken:
            self.shaken, rolls = level, dict[object, int]()
            for one in self.up("foes"):
                if (rating := one.body.morale) is not None:
                    roll = rolls.setdefault((kind_of(one.body.name), rating), self.play.roll("foes", "", (6, 6)))
                    one.fled = roll > rating
            self.judge()  # those who fled count as lost
            return
        if not self.up("party"):
            self.end = LOST
        elif not self.up("foes") and all((one.comes or 0) <= self.round for one in self.foes):
            self.end = WON
        elif len(self.up("party")) <= self.setup.runs_at(self.tactics):
            self.end = RAN

    def target(self, side: Side) -> _Fighter | None:
        """Whom that side attacks next."""
        targets = self.up(other(side))
        if side == "foes" and self.tactics.finish_fallen:
            targets = [one for one in self.party if not one.body.at_worst()]
        focus = self.tactics.foes_focus if side == "foes" else self.tactics.party_focus
        if not focus or self.marked[side] not in targets:
            self.marked[side] = self.rng.choice(targets) if targets else None
        return self.marked[side]

    def tend(self, healer: _Fighter) -> bool:
        book, skill = self.setup.book, self.tactics.aid_skill
        if self.cures and (patient := self._first(lambda body: care_of(body).wants_healing(book))):
            self.cures -= 1
            patient.body = self.tactics.cured(patient.body, self.play)
        elif skill and (patient := self._first(lambda body: care_of(body).wants_first_aid(book))):
            patient.body = care_of(patient.body).tended(skill + healer.body.modifier(book), self.play)
        else:
            return False
        return True

    def _first(self, wants: Callable[[Creature], bool]) -> _Fighter | None:
        return next((one for one in self.party if not one.body.dead and wants(one.body)), None)

    def turn(self, fighter: _Fighter, side: Side) -> None:
        if side == "party" and self.tactics.stay_down and not fighter.body.dead:
            fighter.body = care_of(fighter.body).lying_low(self.play)
            self.judge()
        heals = side == "party" and fighter is self.party[self.setup.healer(self.tactics)]
        if not self.end and fighter.body.status == "up":
            if heals and self.tend(fighter):
                self.judge()
            else:
                self.attack(fighter, side)
        if not self.end:
            fighter.body = end_turn(fighter.body, self.play)
            self.judge()

    def attack(self, fighter: _Fighter, side: Side) -> None:
        attacked = False
        for attack in fighter.body.attacks:
            if not self.end and (target := self.target(side)):
                target.body, attacked = make_attack(fighter.body, attack, target.body, self.play, Blow(0)), True
                self.judge()
        if attacked and not self.end:
            fighter.body = fighter.body.exerted(self.play)
            self.judge()

    def fight(self) -> None:
        resumed = self.setup.resumed()
        self.judge()
        while not self.end:
            first: Side = resumed[0] if resumed else self.rng.choice(["party", "foes"])
            for side in (first, other(first)):
                for one in self.here(side):
                    if not (self.end or one.fled or one.body.off_guard or (resumed and one.body.id not in resumed[1])):
                        self.turn(one, side)
            if not self.end and self.round == MOST_ROUNDS:
                self.end = UNDECIDED
            elif not self.end:
                self.round, resumed = self.round + 1, None
                for one in (*self.party, *self.foes):
                    one.body = one.body.but(off_guard=False)
                self.judge()
        if self.end == LOST and self.tactics.finish_fallen:
            for one in self.party:
                one.body = one.body.killed("Finished off")

    def aftermath(self) -> None:
        for _ in range(MOST_ROUNDS):
            if not any(one.body.danger() and not one.body.dead for one in self.party):
                return
            if standing := self.up("party"):
                self.tend(standing[0])
            for one in self.party:
                if self.tactics.stay_down and not one.body.dead:
                    one.body = care_of(one.body).lying_low(self.play)
                one.body = end_turn(one.body, self.play)

    def tally(self) -> Tally:
        self.fight()
        dead = [one.body.dead and one.comes is not None for one in (*self.party, *self.foes)]
        self.aftermath()
        bled = [one.body.dead and not was for one, was in zip(self.party, dead, strict=False)]
        left = sum(not one.body.dead for one in self.party)
        injured = [
            len(one.body.injuries) > len(was.injuries) and not one.body.dead
            for one, was in zip(self.party, self.setup.party, strict=True)
        ]

        def one_of(value: int, size: int) -> tuple[int, ...]:
            return tuple(Counter([value])[place] for place in range(size))

        return Tally(
            1,
            one_of(self.end, UNDECIDED + 1),
            int(not left),
            int(left < self.living or self.end == LOST),
            int(any(bled)),
            tuple(map(int, dead)),
            tuple(map(int, bled)),
            tuple(map(int, injured)),
            deaths=one_of(self.living - left, self.living + 1),
            rounds=one_of(self.round, MOST_ROUNDS + 1),
        )


def one_at_a_time(setup: FightSetup, tactics: Tactics, fights: int, seed: int) -> Tally:
    rng, tally = Random(seed), Tally()
    for _ in range(fights):
        tally = tally.plus(_Fight(setup, tactics, rng).tally())
    return tally
