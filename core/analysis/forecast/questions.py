"""A forecast that sharpens batch by batch, and the search for the most foes that are safe."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated

from msgspec import Meta

from core.analysis.forecast.fast.run import TABLE_FIGHTS, Run
from core.analysis.forecast.setup import FightSetup
from core.analysis.forecast.story import Story, story_of
from core.analysis.forecast.tally import LOST, STEADY, Tally, Tuned, Weighed
from core.base.limits import MOST_FIGHTS, MOST_IN_A_FIGHT, MOST_IN_A_GROUP
from core.base.record import Count, Record
from core.base.words import listed
from core.campaign.tactics import Tactics
from core.odds.case import method_of
from core.odds.figure import Figure, Series
from core.odds.transitions import Pausing

Fights = Annotated[int, Meta(ge=1, le=MOST_FIGHTS)]
Seed = Annotated[int, Meta(ge=0, le=2**62)]
# An estimate is given after so many fights, and then at every 10,000.
_EARLY = (400, STEADY)
# In tuning: the fights for a first look at each size, and for a second.
_GLANCE, _LOOK = TABLE_FIGHTS * 3 // 100, TABLE_FIGHTS * 15 // 100


class Forecast(Record, frozen=True, tag="forecast"):
    setup: FightSetup
    tactics: Tactics = Tactics()
    fights: Fights = 10_000
    seed: Seed = 1

    def stages(self) -> tuple[int, ...]:
        return (*(one for one in _EARLY if one < self.fights), *range(10_000, self.fights, 10_000), self.fights)

    def answers(self) -> Iterator[Tally | None]:
        run = Run(self.setup, self.tactics, self.seed)
        for fights in self.stages():
            yield (yield from run.until(fights))


class Weighing(Record, frozen=True, tag="weighing"):
    """A forecast with a choice in it, beside the same without."""

    taken: Forecast
    otherwise: Forecast

    def answers(self) -> Iterator[Weighed | None]:
        taken, otherwise = (Run(one.setup, one.tactics, one.seed) for one in (self.taken, self.otherwise))
        for fights in self.taken.stages():
            yield Weighed((yield from taken.until(fights)), (yield from otherwise.until(fights)))


class OneFight(Record, frozen=True, tag="one_fight"):
    """The fight of this number, from 1, among those of a forecast."""

    forecast: Forecast
    number: Fights

    def answers(self) -> Iterator[Story]:
        yield story_of(self.forecast.setup, self.forecast.tactics, self.forecast.seed, self.number)


class Tuning(Record, frozen=True, tag="tuning"):
    """Risk against the size of one group, with the rest of the encounter as it is."""

    setup: FightSetup
    tactics: Tactics
    group: Count
    # The chance of a death or a defeat to stay under.
    limit: Annotated[int, Meta(ge=1, le=99)] = 10
    seed: Seed = 1

    def answers(self) -> Iterator[Tuned | None]:
        self.setup.check()
        runs, tallies = dict[int, Run](), dict[int, Tally]()
        others = sum(group.most for group in self.setup.foes) - self.setup.foes[self.group].most
        largest = max(1, min(MOST_IN_A_GROUP, MOST_IN_A_FIGHT - others))

        def fight(size: int, fights: int) -> Pausing[None]:
            foes = tuple(one.but(count=size) if at == self.group else one for at, one in enumerate(self.setup.foes))
            runs[size] = runs.get(size) or Run(self.setup.but(foes=foes), self.tactics, self.seed)
            tallies[size] = yield from runs[size].until(fights)

        def far_enough(size: int) -> bool:
            tally, unsafe = tallies[size], self._crossing(tallies)[1]
            return unsafe is not None and (size >= 3 * unsafe or tally.costly >= 0.99 * tally.fights)

        size = 0
        while size < largest and (size < 6 or not far_enough(size)):
            size = min(largest, size + 1 + size // 4)
            yield from fight(size, _GLANCE)
            yield self._tuned(tallies, None, 0.3 * tallies[size].costly / _GLANCE)
        for done, size in enumerate(sorted(tallies)):
            yield from fight(size, _LOOK)
            yield self._tuned(tallies, None, 0.3 + 0.4 * done / len(tallies))
        # Close in on the crossing, and then look harder at the two sizes on either side of it.
        while wanted := self._next_to_sharpen(tallies):
            yield from fight(*wanted)
            yield self._tuned(tallies, None, 0.85)
        yield self._tuned(tallies, self._crossing(tallies)[0], 1.0)

    def _crossing(self, tallies: dict[int, Tally]) -> tuple[int, int | None]:
        """The last size before the first that is over the limit, and that one."""
        for safe, size in pairwise([0, *sorted(tallies)]):
            if 100 * tallies[size].costly >= self.limit * tallies[size].fights:
                return safe, size
        return max(tallies), None

    def _next_to_sharpen(self, tallies: dict[int, Tally]) -> tuple[int, int] | None:
        safe, unsafe = self._crossing(tallies)
        if unsafe and unsafe > safe + 1:
            return (safe + unsafe) // 2, _LOOK
        for size in filter(None, (safe, unsafe)):
            tally = tallies[size]
            if tally.fights < TABLE_FIGHTS and abs(tally.costly / tally.fights - self.limit / 100) < 2 * tally.margin(
                tally.costly
            ):
                return size, TABLE_FIGHTS
        return None

    def _tuned(self, tallies: dict[int, Tally], most: int | None, progress: float) -> Tuned:
        name, sizes = self.setup.foes[self.group].creature.name, tuple(sorted(tallies))
        found = [tallies[size] for size in sizes]
        series = (
            Series("a death or a defeat", tuple(one.costly / one.fights for one in found), certain=False),
            Series("defeat", tuple(one.ends[LOST] / one.fights for one in found), certain=False),
            Series("your limit", (self.limit / 100,) * len(sizes)),
        )
        summary = ""
        if most is not None:
            edge = tallies[most or 1]
            risk = f"{edge.chance(edge.costly)} {edge.give_or_take(edge.costly)}"
            summary = f"At most {most}, at a risk of {risk}" if most else f"Even one is a risk of {risk}"
        method = method_of(min(one.fights for one in found))
        failing = [f"{one.name} is already {one.danger()}" for one in self.setup.party if one.danger() and not one.dead]
        why = f"{listed(failing)}, which is a risk with no foe at all. Try Party unhurt." if failing else ""
        figure = Figure(
            f"How many? {name}", "number", "risk", sizes, series, whole=True, method=method, summary=summary
        )
        return Tuned(figure.but(assumes=why), most, progress)
