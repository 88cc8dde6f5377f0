"""Recuperation: the two weeks, and the roll at the end of them."""

from core.base.refusal import Refusal
from core.combat.action import OnCreature
from core.combat.order import join, leave
from core.combat.tabletop import AnyTabletop
from core.rules.play import Play
from core.systems.save_or_die.creature import RECUPERATION_DAYS, SaveOrDieCreature


class BeginRecuperation(OnCreature, frozen=True, tag="begin_recuperation"):
    def apply(self, state: AnyTabletop, play: Play) -> AnyTabletop:
        body = self.living(state, SaveOrDieCreature)
        body.next_to_mend(play.book)
        if body.recuperating:
            raise Refusal(f"{body.name} is already recuperating.")
        play.label = f"{body.name} takes to bed"
        play.tell(f"{play.label}, and sits out the next {RECUPERATION_DAYS} days.")
        return leave(state, body.id).with_creature(body.but(recuperating=RECUPERATION_DAYS, benched=True))


class Recuperate(OnCreature, frozen=True, tag="recuperate"):
    def apply(self, state: AnyTabletop, play: Play) -> AnyTabletop:
        body = self.living(state, SaveOrDieCreature)
        play.headline(f"{body.name} recuperates")
        mended = body.recuperated(play)
        state = state.with_creature(mended)
        return join(state, mended) if body.benched else state


SaveOrDieAction = BeginRecuperation | Recuperate
