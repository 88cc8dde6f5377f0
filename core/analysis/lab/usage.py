"""A usage rule as a GM designs it: what each face of each die does."""

from collections import defaultdict
from typing import Literal, Self

from core.base.record import Record
from core.rules.usage import CHAIN, Die, UsageMove, UsageRule

# Steps along the chain, where 0 is none.
Effect = int | Literal["empty"]


def effect_said(effect: Effect) -> str:
    if isinstance(effect, str):
        return "empties"
    return f"{'up' if effect > 0 else 'down'} {abs(effect)}" if effect else "stays"


class UsageDesign(Record, frozen=True):
    """Unlike a rule, it may be one that never ends, since a GM passes through those on the way."""

    effects: dict[tuple[Die, int], Effect]
    ends_past_d20: bool = False

    @classmethod
    def of(cls, rule: UsageRule) -> Self:
        effects = {(die, face): rule.effect(die, face) for die in CHAIN for face in range(1, die + 1)}
        return cls(effects, rule.ends_past_d20)

    def setting(self, die: Die, face: int, effect: Effect, every_die: bool) -> Self:
        """On other dice, a face from the upper half is counted from the top."""
        faces = {size: face if 2 * face <= die else face + size - die for size in (CHAIN if every_die else (die,))}
        return self.but(effects=self.effects | {key: effect for key in faces.items() if key in self.effects})

    def rule(self, about: str = "") -> UsageRule:
        faces: dict[tuple[Die, Effect], list[int]] = defaultdict(list)
        for (die, face), effect in self.effects.items():
            if effect:
                faces[die, effect].append(face)
        dice: dict[tuple[tuple[int, ...], Effect], list[Die]] = defaultdict(list)
        for (die, effect), named in faces.items():
            dice[tuple(face if 2 * face <= die else face - die - 1 for face in named), effect].append(die)
        moves = tuple(UsageMove(named, effect, tuple(on)) for (named, effect), on in dice.items())
        return UsageRule(moves, about, self.ends_past_d20)
