"""One step for several creatures: a group's attacks, a blast, saving throws."""

from collections.abc import Mapping
from itertools import cycle
from typing import Self

from core.base.record import Modifier, Name, Names, Positive
from core.base.refusal import Refusal
from core.campaign.state import State
from core.combat.action import Action
from core.combat.attack import make_attack
from core.combat.order import other
from core.combat.saves import saves
from core.dice.notation import Notation, check_amount
from core.rules.blow import Blow, Healing
from core.rules.classes import Save
from core.rules.creature import Creature
from core.rules.doom_track import PoolDice
from core.rules.play import Play
from core.rules.tables import DEFAULT_TYPE


class OnMany(Action, frozen=True):
    targets: Names

    def living(self, state: State) -> list[Creature]:
        if not (alive := [one for one in state.several(self.targets) if not one.dead]):
            raise Refusal(f"{state.named(state.several(self.targets))}: dead already.")
        return alive


class ManyBlows(OnMany, frozen=True, kw_only=True):
    # Which blows, counted from 1, are met with a Heroic Save.
    heroic_saves: tuple[Positive, ...] = ()

    def guard(self, number: int) -> Blow:
        return Blow(0, heroic_save=number in self.heroic_saves or None, number=number)

    def with_answers(self, answers: Mapping[str, bool]) -> Self:
        saved = [int(key.split()[1]) for key, yes in answers.items() if yes and key.startswith("heroic_save ")]
        return self.but(heroic_saves=(*self.heroic_saves, *saved))


class Volley(ManyBlows, frozen=True, tag="attacks"):
    """Each attacker who is able makes all its attacks. They take the targets in turn, and move on from the dead."""

    by: Names

    def apply(self, state: State, play: Play) -> State:
        targets = self.living(state)
        attackers = [one for one in state.several(self.by) if one.status == "up" and one.attacks and one not in targets]
        if not attackers:
            raise Refusal(
                f"{state.named(state.several(self.by))}: nobody there is able to attack, with an attack to make."
            )
        play.label = f"{state.named(attackers)} attack{'s' * (len(attackers) == 1)} {state.named(targets)}"
        ids, number = [one.id for one in targets], 0
        for attacker, place in zip(attackers, cycle(range(len(ids)))):
            for attack in attacker.attacks:
                in_turn = map(state.creature, ids[place:] + ids[:place])
                if target := next((one for one in in_turn if not one.dead), None):
                    number += 1
                    play.next_part()
                    state = state.with_creature(make_attack(attacker, attack, target, play, self.guard(number)))
            state = state.with_creature(state.creature(attacker.id).exerted(play))
        return state


class Blast(ManyBlows, frozen=True, tag="damage_all"):
    """One roll of damage for everyone. Those in `half`, and those who make the `save`, take half."""

    amount: Notation
    type: Name = DEFAULT_TYPE
    half: tuple[Name, ...] = ()
    save: Save | None = None
    peril: PoolDice = 1

    def __post_init__(self) -> None:
        check_amount(self.amount, "damage")

    def apply(self, state: State, play: Play) -> State:
        targets, halved = self.living(state), {one.id for one in state.several(self.half)}
        if strays := halved - {one.id for one in state.several(self.targets)}:
            raise Refusal(f"{state.creature(min(strays)).name} is not among those hit, so cannot take half.")
        play.label = f"Hit {state.named(targets)}"
        rolled = play.amount(other(targets[0].side), "Damage", self.amount)
        play.headline(f"{play.label} for {rolled} {self.type}")
        for number, target in enumerate(targets, 1):
            play.next_part()
            fixed = target.damage_dice(self.amount, play.book)
            amount = fixed if isinstance(fixed, int) else rolled
            if amount and (target.id in halved or (self.save and saves(target, self.save, play))):
                amount = max(1, amount // 2)
            play.cause = f"{amount} {self.type} damage"
            play.tell(f"{target.name} takes {amount}." if target.TAKES_DAMAGE else f"{target.name} is hit.")
            state = state.with_creature(
                target.take_hit(self.guard(number).but(amount=amount, type=self.type, peril=self.peril), play)
            )
        return state


class HealAll(OnMany, frozen=True, tag="heal_all"):
    amount: Notation

    def __post_init__(self) -> None:
        check_amount(self.amount, "healing")

    def apply(self, state: State, play: Play) -> State:
        targets = self.living(state)
        play.label = f"Heal {state.named(targets)}"
        amount = play.amount(targets[0].side, "Healing", self.amount)
        play.headline(f"{play.label} for {amount}")
        for target in targets:
            state = state.with_creature(target.take_healing(Healing(amount), play))
        return state


class SavingThrow(OnMany, frozen=True, tag="save"):
    """It only says who saved. What follows is up to the GM."""

    against: Save
    bonus: Modifier = 0

    def apply(self, state: State, play: Play) -> State:
        targets = self.living(state)
        play.label = f"{state.named(targets)} save{'s' * (len(targets) == 1)} against {self.against}"
        for target in targets:
            saves(target, self.against, play, self.bonus)
        return state


ManyAction = Volley | Blast | HealAll | SavingThrow
