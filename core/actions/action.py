"""What every action is."""

from collections.abc import Mapping
from typing import Self, TypeVar

from core.creature import Creature
from core.play import Play
from core.record import Name, Record
from core.refusal import Refusal
from core.state import State

C = TypeVar("C", bound=Creature)


class Action(Record, frozen=True, tag_field="action"):
    """Its keys are those of an event in a session file."""

    def apply(self, state: State, play: Play) -> State:
        """The state afterwards, or a refusal. It must name the step, and say what happened, through `play`."""
        raise NotImplementedError

    def with_answers(self, answers: Mapping[str, bool]) -> Self:
        """The action with the table's answers written in, so that it replays the same way."""
        return self.but(**{key: True for key, yes in answers.items() if yes and key in self.__struct_fields__})


class OnCreature(Action, frozen=True):
    target: Name

    def creature(self, state: State, system: type[C]) -> C:
        creature = state.creature(self.target)
        if not isinstance(creature, system):
            raise Refusal(f"that is a {system.TITLE} rule, and {creature.name} uses {creature.TITLE}.")
        return creature

    def living(self, state: State, system: type[C]) -> C:
        creature = self.creature(state, system)
        if creature.dead:
            raise Refusal(f"{creature.name} is dead.")
        return creature
