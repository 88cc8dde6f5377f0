"""What a GM can do that only Death Tokens has."""

from typing import Annotated, ClassVar

from msgspec import Meta

from core.base.record import Name
from core.base.refusal import Refusal
from core.base.words import signed
from core.combat.action import OnCreature
from core.combat.tabletop import WHOLE_TURN, AnyTabletop, Tabletop
from core.rules.play import Play
from core.systems.death_tokens.creature import DeathTokenCreature
from core.systems.death_tokens.options import DeathTokenOptions
from core.systems.death_tokens.tokens import MOST_TOKENS, TokenKind, Tokens, named


class FirstAid(OnCreature, frozen=True, tag="first_aid"):
    PRICED: ClassVar[bool] = True

    skill: Annotated[int, Meta(ge=0, le=99)]
    by: Name | None = None
    first: tuple[TokenKind, ...] = ()

    def apply(self, state: AnyTabletop, play: Play) -> AnyTabletop:
        patient = self.living(state, DeathTokenCreature)
        DeathTokenOptions.of(play.book).require("first_aid")
        if not patient.tokens.total and not any(condition.until for condition in patient.conditions):
            raise Refusal(f"{patient.name} has no tokens and nothing else that First Aid could treat.")
        healer = state.creature(self.by) if self.by else None
        if healer and healer.helpless():
            raise Refusal(f"{healer.name} is in no state to give First Aid.")
        pain = healer.modifier(play.book) if healer else 0
        works = min(self.skill + pain, 5)
        play.headline(f"{healer.name} gives {patient.name} First Aid" if healer else f"First Aid for {patient.name}")
        needs = f"works on {works} or less" if works > 0 else "cannot work"
        face = play.roll((healer or patient), f"First Aid: d6, {needs}, harms on 6", (6,))
        rolled = f"A {face} against skill {self.skill}" + (f" {signed(pain)} for Pain" if pain else "")
        if face == 6:
            play.tell("A 6: the wound opens, for 1 bleeding damage.", "hurt")
        elif face > works:
            play.tell(f"{rolled}: no help.")
        else:
            play.tell(f"{rolled}: it works.", "good")
        return state.with_creature(patient.given_first_aid(face, works, self.first, play))

    def spends(self, state: Tabletop) -> dict[str, int]:
        return {state.creature(self.by).id: WHOLE_TURN} if self.by else {}


class StayDown(OnCreature, frozen=True, tag="stay_down"):
    PRICED: ClassVar[bool] = True
    STANCE: ClassVar[bool] = True

    def apply(self, state: AnyTabletop, play: Play) -> AnyTabletop:
        body = self.living(state, DeathTokenCreature)
        DeathTokenOptions.of(play.book).require("stay_down")
        if body.staying_down:
            raise Refusal(f"{body.name} is already staying down.")
        if body.unconscious:
            raise Refusal(f"{body.name} is unconscious, and cannot choose to stay down.")
        if not body.tokens.total:
            raise Refusal(f"{body.name} holds no tokens, so cannot stay down.")
        play.headline(f"{body.name} stays down")
        return state.with_creature(body.but(staying_down=True))


class GetUp(OnCreature, frozen=True, tag="get_up"):
    PRICED: ClassVar[bool] = True
    STANCE: ClassVar[bool] = True

    def apply(self, state: AnyTabletop, play: Play) -> AnyTabletop:
        body = self.living(state, DeathTokenCreature)
        if not body.staying_down:
            raise Refusal(f"{body.name} is not staying down.")
        play.headline(f"{body.name} gets up")
        return state.with_creature(body.but(staying_down=False))


class Rage(OnCreature, frozen=True, tag="rage"):
    PRICED: ClassVar[bool] = True

    on: bool = True

    def apply(self, state: AnyTabletop, play: Play) -> AnyTabletop:
        body = self.living(state, DeathTokenCreature)
        if body.raging == self.on:
            raise Refusal(f"{body.name} is {'already' if self.on else 'not'} raging.")
        if self.on:
            DeathTokenOptions.of(play.book).require("pain")
        play.headline(f"{body.name} rages" if self.on else f"{body.name} stops raging")
        return state.with_creature(body.but(raging=self.on))


class MoveTokens(OnCreature, frozen=True, tag="tokens"):
    """Put beads in the tray by hand, or with a negative count take them out."""

    kind: TokenKind
    count: Annotated[int, Meta(ge=-MOST_TOKENS, le=MOST_TOKENS)] = 1

    def apply(self, state: AnyTabletop, play: Play) -> AnyTabletop:
        body = self.creature(state, DeathTokenCreature)
        held = body.tokens.of(self.kind)
        if not 0 <= held + self.count <= MOST_TOKENS:
            raise Refusal(
                f"{body.name} holds {named(held, self.kind)}; a tray takes from 0 to {MOST_TOKENS} of a kind."
            )
        if self.count < 0:
            play.label = f"Take {named(-self.count, self.kind)} from {body.name}"
            return state.with_creature(body.shed(Tokens().plus(self.kind, -self.count), play))
        play.label = f"Give {body.name} {named(self.count, self.kind)}"
        play.tell(f"{body.name} gains {named(self.count, self.kind)}.", "hurt", beads=((self.kind, self.count),))
        return state.with_creature(body.but(tokens=body.tokens.plus(self.kind, self.count)))


DeathTokenAction = FirstAid | StayDown | GetUp | Rage | MoveTokens
