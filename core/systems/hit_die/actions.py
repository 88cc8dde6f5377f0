"""The keeper's call on someone who is Out of Action."""

from typing import Literal

from core.base.record import Text
from core.base.refusal import Refusal
from core.combat.action import OnCreature
from core.combat.order import leave
from core.combat.tabletop import AnyTabletop
from core.rules.blow import Healing
from core.rules.injury_rules import new_injury
from core.rules.play import Play
from core.systems.hit_die.creature import HitDieCreature

Ruling = Literal["comes_round", "scarred", "taken", "dies"]


class KeepersCall(OnCreature, frozen=True, tag="keepers_call"):
    call: Ruling
    # The scar, or the cause of death.
    words: Text = ""

    def apply(self, state: AnyTabletop, play: Play) -> AnyTabletop:
        body = self.living(state, HitDieCreature)
        if body.die:
            raise Refusal(f"{body.name} is not Out of Action.")
        if self.call == "dies":
            play.label = f"{body.name} dies"
            return state.with_creature(body.dies(self.words or "Never came round", play))
        if self.call == "taken":
            if body.side != "party":
                raise Refusal("only one of the party can sit out. Let a foe flee instead.")
            play.headline(f"{body.name} is carried off, and sits out until found", "hurt")
            return leave(state, body.id).with_creature(body.but(benched=True))
        play.headline(f"{body.name} comes round" + ", but is marked for good" * (self.call == "scarred"), "good")
        if self.call == "scarred":
            body = body.but(injuries=(*body.injuries, new_injury(self.words or "Scarred", play)))
        return state.with_creature(body.take_healing(Healing(1), play))
