"""Save or Die!: who dies and who is maimed, what rest gives back, and what a raising costs."""

from collections.abc import Callable, Iterator
from typing import Annotated, Generic, TypeVar

from msgspec import Meta

from core.base.record import Modifier, Record
from core.base.words import signed
from core.dice.outcomes import every_outcome
from core.odds.figure import Figure, Series
from core.odds.findings import Findings, histograms
from core.rules.abilities import Abilities
from core.rules.classes import CharacterClass
from core.rules.play import Play, Rehearsal
from core.rules.rulebook import Rulebook
from core.rules.tables import Row
from core.systems.save_or_die.creature import SaveOrDieCreature, SaveOutcome
from core.systems.save_or_die.options import SaveOrDieOptions

B = TypeVar("B", bound=Rulebook)
LEVELS = tuple(range(1, 15))
Rolled = Annotated[int, Meta(ge=1, le=18)]

_FATES: dict[str, Callable[[SaveOutcome, Row | None], object]] = {
    "Death": lambda fate, row: fate == "dead",
    "Maiming": lambda fate, row: fate == "maimed",
    "Ability loss": lambda fate, row: fate != "dead" and row and row.ability,
}
_CHARACTER = SaveOrDieCreature(name="The character", hp=0, max_hp=1, save_death=1)


class SaveStudy(Record, Generic[B], frozen=True, tag="save_or_die"):
    book: B
    classes: dict[str, CharacterClass]
    bonus: Modifier = 0
    score: Rolled = 11
    frail: Rolled = 7
    hardy: Rolled = 15

    def answers(self) -> Iterator[Findings]:
        yield Findings((*map(self._by_class, _FATES), self._net_loss(), self.raising()))

    def _by_class(self, title: str) -> Figure:
        def chance(save: int) -> float:
            body = _CHARACTER.but(save_death=save)
            return (
                sum(bool(_FATES[title](*body.save_outcome(face, self.bonus, self.book))) for face in range(1, 21)) / 20
            )

        alike: dict[tuple[float, ...], list[str]] = {}
        for name, one in self.classes.items():
            alike.setdefault(tuple(chance(one.defaults(level)["save_death"]) for level in LEVELS), []).append(name)
        series = tuple(Series(", ".join(names), chances) for chances, names in alike.items())
        assumes = f"One save at 0 HP{f', at {signed(self.bonus)}' if self.bonus else ''}, short of massive damage."
        return Figure(title, "level", "chance", LEVELS, series, assumes=assumes)

    def _loss(
        self, score: int, rule: Callable[[SaveOrDieCreature, Play], SaveOrDieCreature], bands: bool, **options: bool
    ) -> Iterator[tuple[int, float]]:
        """The points of CON that a rule takes."""
        book = SaveOrDieOptions.of(self.book).but(**options).within(self.book)
        body = _CHARACTER.but(abilities=Abilities(constitution=score))
        for after, chance in every_outcome(lambda dice: rule(body, Rehearsal(book, dice)), bands):
            yield score - after.abilities.constitution, chance

    def _net_loss(self) -> Figure:
        def injured(body: SaveOrDieCreature, play: Play) -> SaveOrDieCreature:
            return body.injured(Row(1, ability="con"), play)

        def rested(body: SaveOrDieCreature, play: Play) -> SaveOrDieCreature:
            return injured(body, play).recuperated(play)

        losses = {
            "After recuperation": self._loss(self.score, rested, False, recuperation=True),
            "With the option off": self._loss(self.score, injured, False, recuperation=False),
        }
        assumes = f"One injury to a score of {self.score}. Below 0, the score ends higher than it began."
        return histograms("Net loss of an ability", "points lost", losses, assumes)

    def raising(self) -> Figure:
        costs = {
            f"CON {con}": self._loss(con, SaveOrDieCreature.pay_for_restoration, True, costly_restoration=True)
            for con in (self.frail, self.score, self.hardy)
        }
        return histograms("The price of a raising", "CON lost", costs, "With costly restoration on.")
