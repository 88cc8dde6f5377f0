"""The Death Token rules: the hit, the end of turn, and healing."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Self

from core.base.record import Positive
from core.base.words import capital, counted
from core.dice.notation import Notation
from core.rules.blow import Blow, Healing
from core.rules.classes import HitDie
from core.rules.condition_rules import end_conditions
from core.rules.creature import Creature, TurnStep
from core.rules.field_marks import IN_PLAY, Needed
from core.rules.hits import take_hit
from core.rules.injury_rules import scarred
from core.rules.play import Play
from core.rules.rulebook import Rulebook
from core.rules.tables import Row, row_for
from core.systems.death_tokens.options import Addon, DeathTokenOptions
from core.systems.death_tokens.tokens import TokenKind, Tokens, kind_in_play, named

BLEEDING = "bleeding"


class DeathTokenCreature(Creature, frozen=True, kw_only=True, tag="death_tokens"):
    TITLE: ClassVar[str] = "Death Tokens"
    READS_DAMAGE_TYPE: ClassVar[bool] = True

    hit_die: Annotated[HitDie | None, Needed("a Hit Die")] = None

    tokens: Annotated[Tokens, IN_PLAY] = Tokens()
    dies_in: Annotated[Positive | None, IN_PLAY] = None
    unconscious: Annotated[bool, IN_PLAY] = False
    staying_down: Annotated[bool, IN_PLAY] = False
    raging: Annotated[bool, IN_PLAY] = False

    def hit(self, blow: Blow, play: Play) -> Self:
        addons = DeathTokenOptions.of(play.book).addons
        table = play.book.death_table(blow.type)
        body, damage = self, blow.amount
        if "hit_points" in addons and self.hp:
            body, damage = self.lose_hp(damage, play), damage - self.hp
            if body.hp:
                return body
        kind = kind_in_play("generic", addons)
        body = body.but(tokens=body.tokens.plus(kind, 1))
        held, title = body.tokens.total, f"{capital(blow.type)} table"
        bands = tuple([row.upto - damage for row in table[:-1]])
        total = play.roll(self, f"{title}: {held}d6, to which {damage} is added", (6,) * held, bands, damage)
        row = row_for(table, total)
        text = f"+{named(1, kind)} for the hit. {title}, {held}d6+{damage} = {total}."
        play.tell(text, "grave" if row.dead or row.dies_in is not None else "hurt", row.text, ((kind, 1),))
        return body.suffer(row, play)

    def suffer(self, row: Row, play: Play) -> Self:
        if row.dead:
            return self.dies(row.text, play)
        addons = DeathTokenOptions.of(play.book).addons
        body = scarred(self._spiral(row, addons, play) if "death_spiral" in addons else self, row, play)
        if row.dies_in is not None:
            rounds = play.amount(self, "Rounds left to live", row.dies_in)
            if not rounds:
                return body.dies(row.text, play)
            body = body.but(dies_in=min(rounds, body.dies_in or rounds))
            play.tell(f"A mortal wound: {self.name} dies in {counted(body.dies_in or 0, 'round')}.", "grave")
        return body

    def _spiral(self, row: Row, addons: Sequence[Addon], play: Play) -> Self:
        tokens = self.tokens
        gains: tuple[tuple[TokenKind, Notation], ...] = (
            ("pain", row.pain),
            ("bleed", row.bleed),
            ("trauma", row.trauma),
        )
        for written, amount in gains:
            if amount:
                count, kind = play.amount(self, written.title(), amount), kind_in_play(written, addons)
                play.tell(f"+{named(count, kind)}.", "hurt", beads=((kind, count),))
                tokens = tokens.plus(kind, count)
        return self if tokens is self.tokens else self.but(tokens=tokens)

    def turn_steps(self) -> tuple[TurnStep, ...]:
        own = DeathTokenCreature
        return (own._count_down, own.check_knockout, own.check_trauma, own._bleed)

    def _count_down(self, play: Play) -> Self:
        if self.dies_in is None:
            return self
        if self.dies_in == 1:
            play.tell("The count runs out.", "grave")
            return self.but(dies_in=None).dies("A mortal wound", play)
        play.tell(f"{self.name} dies in {counted(self.dies_in - 1, 'round')}.", "grave")
        return self.but(dies_in=self.dies_in - 1)

    def check_knockout(self, play: Play) -> Self:
        pain = self.tokens.pain
        if (
            self.staying_down
            or self.unconscious
            or not pain
            or "knockout" not in DeathTokenOptions.of(play.book).addons
        ):
            return self
        face = self._roll_hit_die("Knockout", "out", pain, play)
        if face > pain:
            play.tell(f"Knockout: {face} is above {pain} Pain, so {self.name} stays awake.")
            return self
        play.tell(f"Knockout: {face} against {pain} Pain. {self.name} falls unconscious.", "hurt")
        return self.but(unconscious=True)

    def check_trauma(self, play: Play) -> Self:
        trauma = self.tokens.trauma
        if self.staying_down or not trauma or "trauma" not in DeathTokenOptions.of(play.book).addons:
            return self
        face = self._roll_hit_die("Trauma", "dead", trauma, play)
        if face > trauma:
            play.tell(f"Trauma: {face} is above {trauma}, so {self.name} holds on.")
            return self
        play.tell(f"Trauma: {face} against {trauma}.", "grave")
        return self.dies("Trauma", play)

    def _roll_hit_die(self, check: str, fate: str, limit: int, play: Play) -> int:
        assert self.hit_die  # it is Needed
        return play.roll(self, f"{check}: d{self.hit_die}, {fate} on {limit} or less", (self.hit_die,), (limit,))

    def bleeds(self, book: Rulebook) -> bool:
        return self.tokens.bleed > 0 and not self.staying_down and "so_much_blood" in DeathTokenOptions.of(book).addons

    def _bleed(self, play: Play) -> Self:
        if not self.bleeds(play.book):
            return self
        play.tell(f"{self.name} bleeds for {self.tokens.bleed}.", "hurt")
        return self.hit(Blow(self.tokens.bleed, BLEEDING), play)

    def given_first_aid(self, face: int, works: int, first: tuple[str, ...], play: Play) -> Self:
        """What a healer's d6 does, where `works` or less is a success."""
        if face == 6:
            return take_hit(self, Blow(1, BLEEDING, anyway=True), play)
        if face > works:
            return self
        body = self.shed(self.tokens.chosen(face, first), play)
        return end_conditions(body, lambda condition: condition.until == "first_aid", play)

    def heal(self, healing: Healing, play: Play) -> Self:
        taken = self.tokens.chosen(healing.amount, healing.first)
        body, left = self.shed(taken, play), healing.amount - taken.total
        if left and "hit_points" in DeathTokenOptions.of(play.book).addons:
            return Creature.heal(body, Healing(left), play)
        return body

    def shed(self, taken: Tokens, play: Play) -> Self:
        """Lose tokens, however they go, and whatever hung on them."""
        if not taken.total:
            return self
        body = self.but(tokens=self.tokens.without(taken))
        play.tell(f"{self.name} sheds {taken}, leaving {body.tokens}.", "good")
        if self.dead:
            return body
        if body.unconscious and taken.pain and not body.tokens.pain:
            play.tell(f"{self.name} wakes.", "good")
            body = body.but(unconscious=False)
        if body.staying_down and not body.tokens.total:
            play.tell(f"{self.name} gets up.", "good")
            body = body.but(staying_down=False)
        if body.dies_in and not body.tokens.total and DeathTokenOptions.of(play.book).rescue:
            play.tell(f"The count stops: {self.name} will live.", "good")
            body = body.but(dies_in=None)
        return body

    def rested(self, play: Play) -> Self:
        return super().rested(play).but(raging=False)

    def hurt(self) -> bool:
        return self.tokens.total > 0 or super().hurt()

    def raised(self, play: Play) -> Self:
        body = super().raised(play)
        return body.but(tokens=Tokens(), dies_in=None, unconscious=False, staying_down=False, raging=False)

    def settled(self, book: Rulebook) -> Self:
        stance = self.staying_down and self.tokens.total > 0 and "stay_down" in DeathTokenOptions.of(book).addons
        return super().settled(book).but(staying_down=stance)

    def stances(self) -> list[str]:
        held = [
            (self.dies_in, f"Dies in {counted(self.dies_in or 0, 'round')}"),
            (self.unconscious, "Unconscious"),
            (self.staying_down, "Staying down"),
            (self.raging, "Raging"),
        ]
        return [label for on, label in held if on and not self.dead]

    def shows_hp(self, book: Rulebook) -> bool:
        return "hit_points" in DeathTokenOptions.of(book).addons

    def disabled(self) -> bool:
        return self.unconscious or self.staying_down or self.dies_in is not None or super().disabled()

    def helpless(self) -> bool:
        return self.unconscious or super().helpless()

    def surprised(self) -> bool:
        return self.staying_down or super().surprised()

    def modifier(self, book: Rulebook) -> int:
        if "pain" not in DeathTokenOptions.of(book).addons:
            return 0
        return self.tokens.pain if self.raging else -self.tokens.pain

    def danger(self) -> str:
        if self.dies_in:
            return "dying"
        if self.tokens.trauma:
            return "bleeding, with Trauma" if self.tokens.bleed else "holding Trauma"
        return "bleeding" if self.tokens.bleed else super().danger()
