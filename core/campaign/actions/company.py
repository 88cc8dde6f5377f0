"""The wider company: the bench, and retainers."""

from core.base.refusal import Refusal
from core.campaign.state import State
from core.combat.action import OnCreature
from core.combat.order import join, leave
from core.rules.creature import Creature
from core.rules.play import Play
from core.systems.registry import report_on


class Bench(OnCreature, frozen=True, tag="bench"):
    """Sit this adventure out, or with `on = false` rejoin."""

    on: bool = True

    def apply(self, state: State, play: Play) -> State:
        target = state.creature(self.target)
        if target.benched == self.on:
            raise Refusal(f"{target.name} is {'already' if self.on else 'not'} on the bench.")
        if self.on and (target.dead or target.retired):
            raise Refusal(f"{target.name} is {'dead' if target.dead else 'retired'}, and has nothing to sit out.")
        play.headline(f"{target.name} sits out" if self.on else f"{target.name} rejoins the party")
        if not self.on and report_on(target).absence():
            play.tell(f"That cuts short their time away ({report_on(target).absence()}).", "hurt")
        target = target.but(benched=self.on).settled(play.book)
        return join(leave(state, target.id).with_creature(target), target)


class OnRetainer(OnCreature, frozen=True):
    def retainer(self, state: State) -> Creature:
        target = self.living(state, Creature)
        if not target.employer:
            raise Refusal(f"{target.name} is nobody's retainer.")
        return target


class CheckLoyalty(OnRetainer, frozen=True, tag="loyalty"):
    """What a disloyal retainer does is left to the GM."""

    def apply(self, state: State, play: Play) -> State:
        target = self.retainer(state)
        if target.loyalty is None:
            raise Refusal(f"{target.name} has no loyalty rating. Give them one on their sheet.")
        play.label = f"{target.name}'s loyalty is tested"
        total = play.roll(target, f"Loyalty: 2d6, holds on {target.loyalty} or less", (6, 6))
        holds = total <= target.loyalty
        said = "stays true" if holds else "has had enough"
        play.tell(f"Loyalty: {total} against {target.loyalty}. {target.name} {said}.", "good" if holds else "grave")
        return state


class Promote(OnRetainer, frozen=True, tag="promote"):
    def apply(self, state: State, play: Play) -> State:
        target = self.retainer(state)
        play.headline(f"{target.name} becomes a full character", "good")
        return state.with_creature(target.but(employer=None, loyalty=None))


CompanyAction = Bench | CheckLoyalty | Promote
