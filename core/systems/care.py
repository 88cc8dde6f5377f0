"""What a forecast does for a wounded creature, where a player would have to choose."""

from typing import ClassVar, Generic, TypeVar

from core.combat.action import Action
from core.rules.creature import Creature
from core.rules.play import Play
from core.rules.rulebook import Rulebook

C = TypeVar("C", bound=Creature)


class Care(Generic[C]):
    # Whether `lying_low` can ever do anything.
    CAN_LIE_LOW: ClassVar[bool] = False

    def __init__(self, patient: C) -> None:
        self.patient = patient

    def wants_healing(self, book: Rulebook) -> bool:
        """Whether it is worth a cure."""
        body = self.patient
        dying = body.danger() not in ("", *(one.name for one in body.conditions))  # no cure stops a poison
        return body.hurt() and (dying or 3 * body.hp <= body.max_hp)

    def wants_first_aid(self, book: Rulebook) -> bool:
        return False

    def tended(self, skill: int, play: Play) -> C:
        """After a try at First Aid, by a healer whose wounds are already counted in `skill`."""
        return self.patient

    def lying_low(self, play: Play) -> C:
        """After taking whatever stance keeps its wounds from killing it."""
        return self.patient

    def first_aid(self, healer: str, skill: int) -> Action:
        """The action at the table that does what `tended` does."""
        raise NotImplementedError

    def change_of_stance(self) -> Action:
        """The same for `lying_low`, where that changes anything."""
        raise NotImplementedError

    # Help is what any ally may give, with or without a skill.

    def may_want_help(self, book: Rulebook) -> bool:
        return False

    def wants_help(self, book: Rulebook) -> bool:
        return False

    def helped(self, skill: int, play: Play) -> C:
        return self.patient

    def help(self, helper: str, skill: int, book: Rulebook) -> Action:
        """The action at the table that does what `helped` does."""
        raise NotImplementedError
