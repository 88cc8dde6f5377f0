"""No hit points: each hit is a roll of the Hit Die, which may shrink it."""

from typing import Annotated, ClassVar, Literal, Self

from core.base.record import Count
from core.base.refusal import Refusal
from core.dice.notation import Notation, parse
from core.dice.outcomes import mean_rounded_down
from core.rules.blow import Blow, Healing
from core.rules.classes import HitDie
from core.rules.creature import Creature
from core.rules.field_marks import IN_PLAY, Needed
from core.rules.play import Play
from core.rules.rulebook import Rulebook
from core.systems.hit_die.options import LADDER, Call, HitDieOptions

_RUNGS = (0, *LADDER)
_DROPS_ON = 2


class HitDieCreature(Creature, frozen=True, kw_only=True, tag="hit_die"):
    TITLE: ClassVar[str] = "Hit Die"
    HAS_HP: ClassVar[bool] = False
    WORST_END: ClassVar[str] = "Out of Action"

    hit_die: Annotated[HitDie | None, Needed("a Hit Die")] = None
    armour: Count = 0
    # Until the fight ends. A blow that names its own cover has that instead.
    cover: Annotated[Count, IN_PLAY] = 0
    # The present size where it is below `hit_die`; 0 is Out of Action.
    die_now: Annotated[Literal[0, 4, 6, 8, 10, 12] | None, IN_PLAY] = None

    @property
    def die(self) -> int:
        return (self.hit_die or 0) if self.die_now is None else self.die_now

    def _sized(self, die: int) -> Self:
        return self.but(die_now=None if die >= (self.hit_die or 0) else die)

    def damage_dice(self, notation: Notation, book: Rulebook) -> Notation:
        amount = parse(notation)
        return max(0, mean_rounded_down(amount)) if HitDieOptions.of(book).fixed_damage else notation

    def gets_through(self, damage: int, cover: int) -> int:
        return max(0, damage - self.armour - (cover or self.cover))

    def call_for(self, damage: int, cover: int, book: Rulebook) -> Call | None:
        through = self.gets_through(damage, cover)
        return HitDieOptions.of(book).call_for(self.die, through) if through and self.die else None

    def hit(self, blow: Blow, play: Play) -> Self:
        call = self.call_for(blow.amount, blow.cover, play.book)
        if not self.die:
            play.tell(f"{self.name} is already Out of Action.")
        elif self.armour or blow.cover or self.cover:
            play.tell(f"Past armour and cover, {self.gets_through(blow.amount, blow.cover) or 'nothing'} gets through.")
        if not call:
            return self
        faces = play.faces(self, f"{call.on(self.die)}, shrinks on 1 or 2", (self.die,) * call.dice)
        face = max(faces) if call.best else min(faces)
        if face > _DROPS_ON:
            play.tell(f"{call.on(self.die)} is {face}. The die holds.")
            return self
        die = _RUNGS[_RUNGS.index(self.die) - 1]
        fall = f"The die drops to d{die}." if die else f"{self.name} is Out of Action."
        play.tell(f"{call.on(self.die)} is {face}. {fall}", "hurt" if die else "grave")
        return self._sized(die)

    def heal(self, healing: Healing, play: Play) -> Self:
        if self.die_now is None:
            play.tell(f"{self.name} is at their starting die.")
            return self
        body = self._sized(_RUNGS[_RUNGS.index(self.die) + 1])
        play.tell(f"{self.name}'s die rises to d{body.die}.", "good")
        return body

    def stood_down(self) -> Self:
        return self.but(cover=0)

    def hurt(self) -> bool:
        return self.die_now is not None

    def raised(self, play: Play) -> Self:
        return super().raised(play)._sized(LADDER[0])

    def settled(self, book: Rulebook) -> Self:
        body = super().settled(book)
        if self.hit_die not in LADDER:
            raise Refusal(f"{self.name}'s Hit Die can be at most a d{LADDER[-1]} under these rules.")
        return body._sized(self.die)

    def at_worst(self) -> bool:
        return self.dead or not self.die

    def disabled(self) -> bool:
        return not self.die or super().disabled()

    def helpless(self) -> bool:
        return not self.die or super().helpless()

    def danger(self) -> str:
        return super().danger() if self.die else self.WORST_END
