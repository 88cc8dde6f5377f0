"""The save at 0 HP, the injury that it picks, and what mending costs."""

from typing import Annotated, ClassVar, Literal, Self

from core.base.record import Modifier, Positive
from core.base.refusal import Refusal
from core.base.words import signed
from core.rules.abilities import Abilities
from core.rules.blow import Blow
from core.rules.creature import Creature
from core.rules.field_marks import IN_PLAY, NO_ODDS, Needed
from core.rules.injury_rules import new_injury, scarred, with_mended
from core.rules.play import Play
from core.rules.rulebook import Rulebook
from core.rules.tables import INJURY, RAISE, Row, row_for
from core.systems.save_or_die.options import SaveOrDieOptions

SaveOutcome = Literal["dead", "maimed", "hurt"]
RECUPERATION_DAYS = 14
_BEST_SCORE = 18


class SaveOrDieCreature(Creature, frozen=True, kw_only=True, tag="save_or_die"):
    TITLE: ClassVar[str] = "Save or Die!"
    abilities: Annotated[Abilities, NO_ODDS] = Abilities()
    save_death: Annotated[Modifier | None, Needed("a save against death")] = None

    # To the save against death, until the fight ends. A blow that names its own has that instead.
    save_bonus: Annotated[Modifier, IN_PLAY] = 0
    # Days of recuperation still to sit out.
    recuperating: Annotated[Positive | None, IN_PLAY] = None

    def calls_for_save(self, damage: int) -> bool:
        return damage >= max(1, self.hp)

    def massive_from(self, book: Rulebook) -> int | None:
        """The least damage that kills with no save."""
        return self.hp + self.max_hp + 1 if SaveOrDieOptions.of(book).massive_damage else None

    def save_outcome(self, face: int, bonus: int, book: Rulebook) -> tuple[SaveOutcome, Row | None]:
        """The bonus helps to pass, but the natural roll picks the row."""
        assert self.save_death is not None  # it is Needed
        if face + bonus < self.save_death:
            return "dead", None
        row = row_for(book.table(INJURY), face)
        return "dead" if row.dead else "maimed" if row.lost or row.conditions else "hurt", row

    def hit(self, blow: Blow, play: Play) -> Self:
        body = self.lose_hp(blow.amount, play)
        if not self.calls_for_save(blow.amount):
            return body
        if (massive := self.massive_from(play.book)) and blow.amount >= massive:
            play.tell(f"Massive damage: the {blow.amount - self.hp} left over is more than {self.max_hp}.", "grave")
            return body.dies("Massive damage", play)
        added = (blow.save_bonus or self.save_bonus) + self.condition_bonus("saves")
        bonus = f" {signed(added)}" if added else ""
        label = f"Save against death: d20{bonus}, lives on {self.save_death} or more"
        assert self.save_death is not None  # it is Needed
        passes = range(max(0, self.save_death - added - 1), 20)  # every failure is alike
        face, total = play.d20(self, label, added, tuple(passes))
        fate, row = self.save_outcome(face, total - face, play.book)
        if not row:
            play.tell(f"The save fails, {total} against {self.save_death}.", "grave")
            return body.dies("A failed save", play)
        play.tell(f"Saved, {total} against {self.save_death}. Injury {face}.", "hurt", row.text)
        return body.dies(row.text, play) if fate == "dead" else body.injured(row, play)

    def stood_down(self) -> Self:
        return self.but(save_bonus=0)

    def injured(self, row: Row, play: Play) -> Self:
        body = scarred(self, row, play)
        if not row.ability:
            # A row that takes neither a part nor points is an injury all the same.
            return body if row.lost or not row.text else body.but(injuries=(*body.injuries, new_injury(row.text, play)))
        die, name = 8 if SaveOrDieOptions.of(play.book).recuperation else 4, row.ability.upper()
        was = self.abilities.score(row.ability)
        # One band, where the size of the loss cannot change whether anyone lives.
        bands = None if self.adds_abilities else ()
        now = min(was, max(1, was - play.roll(self, f"{name} lost: d{die}", (die,), bands)))
        play.tell(f"{name} falls from {was} to {now}.", "hurt")
        injury = new_injury(row.text, play).but(ability=row.ability, points=was - now)
        return body.but(abilities=self.abilities.scoring(row.ability, now), injuries=(*body.injuries, injury))

    def can_mend(self, book: Rulebook) -> bool:
        return SaveOrDieOptions.of(book).recuperation and any(one.ability and not one.mended for one in self.injuries)

    def next_to_mend(self, book: Rulebook) -> int:
        """The place of the oldest injury that rest can still help."""
        if not SaveOrDieOptions.of(book).recuperation:
            raise Refusal("recuperation is switched off in the house rules.")
        for place, injury in enumerate(self.injuries):
            if injury.ability and not injury.mended:
                return place
        raise Refusal(f"{self.name} has no injury to recuperate from.")

    def recuperated(self, play: Play) -> Self:
        place = self.next_to_mend(play.book)
        ability = self.injuries[place].ability
        assert ability
        was = self.abilities.score(ability)
        regained = play.roll(self, f"{self.name} recuperates {ability.upper()}: d4", (4,))
        now = max(was, min(_BEST_SCORE, was + regained))
        play.tell(f"{self.name}'s {ability.upper()} comes back from {was} to {now}.", "good")
        body = with_mended(self, place).but(abilities=self.abilities.scoring(ability, now), recuperating=None)
        return body.but(benched=False) if self.recuperating else body

    def days_pass(self, days: int, play: Play) -> Self:
        if self.recuperating and self.recuperating > days:
            return self.but(recuperating=self.recuperating - days)
        return self.recuperated(play) if self.recuperating else self

    def pay_for_restoration(self, play: Play) -> Self:
        con = self.abilities.constitution
        while SaveOrDieOptions.of(play.book).costly_restoration and con > 1:
            chance = row_for(play.book.table(RAISE), con).chance or 0
            face = play.roll(self, f"Restoration at CON {con}: d100, takes on {chance} or less", (100,), (chance,))
            con -= 1
            play.tell(
                f"{face} against {chance}%: {'it takes' if face <= chance else 'not yet'}. CON falls to {con}.", "hurt"
            )
            if face <= chance:
                break
        return self.but(abilities=self.abilities.scoring("con", con))

    def killed(self, cause: str) -> Self:
        return super().killed(cause).but(recuperating=None)

    def raised(self, play: Play) -> Self:
        return super().raised(play).pay_for_restoration(play)

    def settled(self, book: Rulebook) -> Self:
        """Recuperation needs the bench, the option and something to mend."""
        resting = self.can_mend(book) and self.benched and not self.dead
        return super().settled(book).but(recuperating=self.recuperating if resting else None)
