"""Save or Die!: who dies and who is maimed, what rest gives back, and what a raising costs."""

from collections.abc import Callable, Iterator
from typing import Annotated

from msgspec import Meta

from core.abilities import Abilities
from core.classes import CharacterClass
from core.dice.every import every_outcome
from core.figure import Figure, Series
from core.harm.save_or_die.saver import Fate, Saver
from core.lab.findings import Findings, histograms
from core.play import Play, Rehearsal
from core.record import Modifier, Record
from core.rulebook import Rulebook
from core.tables import Row
from core.words import signed

LEVELS = tuple(range(1, 15))
Rolled = Annotated[int, Meta(ge=1, le=18)]

_FATES: dict[str, Callable[[Fate, Row | None], object]] = {
    "Death": lambda fate, row: fate == "dead",
    "Maiming": lambda fate, row: fate == "maimed",
    "Ability loss": lambda fate, row: fate != "dead" and row and row.ability,
}
_SAVER = Saver(name="The character", hp=0, max_hp=1, save_death=1)


class SaveStudy(Record, frozen=True, tag="save_or_die"):
    book: Rulebook
    classes: dict[str, CharacterClass]
    bonus: Modifier = 0
    score: Rolled = 11
    frail: Rolled = 7
    hardy: Rolled = 15

    def answers(self) -> Iterator[Findings]:
        yield Findings((*map(self._by_class, _FATES), self._net_loss(), self.raising()))

    def _by_class(self, title: str) -> Figure:
        def chance(save: int) -> float:
            saver = _SAVER.but(save_death=save)
            return sum(bool(_FATES[title](*saver.fate(face, self.bonus, self.book))) for face in range(1, 21)) / 20

        alike: dict[tuple[float, ...], list[str]] = {}
        for name, one in self.classes.items():
            alike.setdefault(tuple(chance(one.defaults(level)["save_death"]) for level in LEVELS), []).append(name)
        series = tuple(Series(", ".join(names), chances) for chances, names in alike.items())
        assumes = f"One save at 0 HP{f', at {signed(self.bonus)}' if self.bonus else ''}, short of massive damage."
        return Figure(title, "level", "chance", LEVELS, series, assumes=assumes)

    def _loss(
        self, score: int, rule: Callable[[Saver, Play], Saver], bands: bool, **options: bool
    ) -> Iterator[tuple[int, float]]:
        """The points of CON that a rule takes."""
        book = self.book.but(rules=self.book.rules.but(save_or_die=self.book.rules.save_or_die.but(**options)))
        body = _SAVER.but(abilities=Abilities(constitution=score))
        for after, chance in every_outcome(lambda dice: rule(body, Rehearsal(book, dice)), bands):
            yield score - after.abilities.constitution, chance

    def _net_loss(self) -> Figure:
        def injured(body: Saver, play: Play) -> Saver:
            return body.injured(Row(1, ability="con"), play)

        def rested(body: Saver, play: Play) -> Saver:
            return injured(body, play).recuperated(play)

        losses = {
            "After recuperation": self._loss(self.score, rested, False, recuperation=True),
            "With the option off": self._loss(self.score, injured, False, recuperation=False),
        }
        assumes = f"One injury to a score of {self.score}. Below 0, the score ends higher than it began."
        return histograms("Net loss of an ability", "points lost", losses, assumes)

    def raising(self) -> Figure:
        costs = {
            f"CON {con}": self._loss(con, Saver.pay_for_restoration, True, costly_restoration=True)
            for con in (self.frail, self.score, self.hardy)
        }
        return histograms("The price of a raising", "CON lost", costs, "With costly restoration on.")
