"""Who has just died, and what is said of them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, Protocol
from zlib import crc32

import resources
from core.campaign.state import State
from core.rules.creature import Creature
from core.rules.play import Result


class PastChange(Protocol):
    @property
    def path(self) -> list[str]: ...

    @property
    def after(self) -> Any: ...


class PastStep(Protocol):
    """What is needed here of a step in the log."""

    @property
    def action(self) -> Mapping[str, object]: ...

    @property
    def results(self) -> tuple[Result, ...]: ...

    @property
    def changes(self) -> Sequence[PastChange]: ...


@cache
def _epitaphs() -> list[str]:
    return list(resources.load("epitaphs")["lines"])


def epitaph_of(creature: Creature) -> str:
    return creature.epitaph or _epitaphs()[crc32(f"{creature.id} {creature.name}".encode()) % len(_epitaphs())]


def just_died(state: State, newest_first: Iterable[PastStep]) -> list[Creature]:
    """Those of the party whom the last step killed. Writing an epitaph does not end the moment."""
    for step in newest_first:
        changes = [(one.path, one.after) for one in step.changes]
        keys = [(path[1], path[2], now) for path, now in changes if len(path) == 3 and path[0] == "creature"]
        if not keys or any(key != "epitaph" for _, key, _ in keys):
            killed = {who for who, key, now in keys if key == "dead" and now}
            return [one for one in state.on_side("party") if one.id in killed and one.dead]
    return []
