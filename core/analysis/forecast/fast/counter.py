"""Running the loop, and counting what comes of each fight."""

from array import array

from core.analysis.forecast.fast.loop import Loop
from core.analysis.forecast.setup import MOST_ROUNDS
from core.analysis.forecast.tally import UNDECIDED


class FightCounter:
    """Counts by creature are in the order of the loop's fighters, and those by round have MOST_ROUNDS for each."""

    def __init__(self, creatures: int, party: int) -> None:
        self._party = party
        self.fights = self.bleed_outs = 0
        self.died_in, self.out_in = (
            array("i", [0]) * (creatures * MOST_ROUNDS),
            array("i", [0]) * (creatures * MOST_ROUNDS),
        )
        self.bled_out, self.worst, self.injured = (
            array("i", [0]) * party,
            array("i", [0]) * party,
            array("i", [0]) * party,
        )
        self.failing = array("i", [0]) * party
        self.bled_in = array("i", [0]) * (party * MOST_ROUNDS)
        # The number of the first fight in which each of the party came to its worst end, or 0.
        self.first_worst = array("i", [0]) * party
        # By the end, the number of the party who are dead at the last, and the rounds: how many, and the first.
        size = (UNDECIDED + 1) * (party + 1) * (MOST_ROUNDS + 1)
        self._alike, self._first_alike = array("i", [0]) * size, array("i", [0]) * size

    def shapes(self) -> list[tuple[int, int, int, int, int]]:
        """Each end, number of dead and length that has come about, with how often, and in which fight first."""
        found = []
        for shape in range(len(self._alike)):
            if self._alike[shape]:
                outcome, rounds = divmod(shape, MOST_ROUNDS + 1)
                end, dead = divmod(outcome, self._party + 1)
                found.append((end, dead, rounds, self._alike[shape], self._first_alike[shape]))
        return found

    def count(self, loop: Loop, fights: int) -> None:
        for _ in range(fights):
            self.fights += 1
            loop.fight(self.fights)
            loop.aftermath()
            self._note(loop)

    def _note(self, loop: Loop) -> None:
        dead, bled = 0, False
        for one in loop.everyone:
            if one.died_in:
                self.died_in[one.place * MOST_ROUNDS + one.died_in - 1] += 1
            if one.out_in:
                self.out_in[one.place * MOST_ROUNDS + one.out_in - 1] += 1
            if one.party:
                dead += one.body.dead
                self.injured[one.place] += one.injured and not one.body.dead
                self.failing[one.place] += one.body.failing
                if one.body.dead and not one.died_in:
                    self.bled_out[one.place] += 1
                    bled = True
                if one.bled_in:
                    self.bled_in[one.place * MOST_ROUNDS + one.bled_in - 1] += 1
                if one.body.dead or one.out_in:
                    self.worst[one.place] += 1
                    self.first_worst[one.place] = self.first_worst[one.place] or self.fights
        self.bleed_outs += bled
        shape = (loop.end * (self._party + 1) + dead) * (MOST_ROUNDS + 1) + loop.rounds
        self._alike[shape] += 1
        self._first_alike[shape] = self._first_alike[shape] or self.fights
