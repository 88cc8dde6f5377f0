"""A command that starts with a word, and the pieces from which one is declared."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from core.base.refusal import Refusal
from core.combat.action import Action
from core.combat.names import creature, creatures
from core.combat.tabletop import Tabletop

# What Enter will do, and the words for it.
PreviewedAction = tuple[Action, str]
NUMBER = r"([+-]?[0-9]{1,7})"

# A name and then more, for a reader that parts them itself.
TWO_WORDS = r"(\S+\s.+)"


@dataclass(frozen=True)
class Verb:
    word: str
    takes: str
    help: str
    # What follows the word. Its groups are handed to `read`, after the state.
    pattern: str
    read: Callable[..., PreviewedAction]

    def meant(self, rest: str, state: Tabletop) -> PreviewedAction:
        if not (found := re.fullmatch(self.pattern, rest, re.IGNORECASE | re.DOTALL)):
            raise Refusal(f"{self.word} {self.takes}: {self.help[0].lower()}{self.help[1:]}.")
        return self.read(state, *found.groups())


def on_one(word: str, help: str, action: Callable[[str], Action], said: str, dead: bool = False) -> Verb:
    def read(state: Tabletop, who: str) -> PreviewedAction:
        target = creature(who, state, dead)
        return action(target.id), said.format(target.name)

    return Verb(word, "WHO", help, "(.+)", read)


def on_many(word: str, help: str, action: Callable[[tuple[str, ...]], Action], said: str) -> Verb:
    def read(state: Tabletop, who: str) -> PreviewedAction:
        targets = creatures(who, state)
        return action(tuple(one.id for one in targets)), said.format(state.named(targets))

    return Verb(word, "WHO…", help, "(.+)", read)
