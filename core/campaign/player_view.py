"""All that the players may know. Their screen is given this and never the state."""

from collections.abc import Iterable, Mapping
from typing import Protocol

from core.base.record import Record
from core.base.words import kind_of
from core.campaign.state import State
from core.rules.creature import Creature, Status
from core.rules.play import Result
from core.rules.rulebook import Rulebook


class PastStep(Protocol):
    """What is needed here of a step in the log."""

    @property
    def action(self) -> Mapping[str, object]: ...

    @property
    def results(self) -> tuple[Result, ...]: ...


class Turn(Record, frozen=True):
    name: str
    ours: bool
    status: Status
    acting: bool
    done: bool


class PlayerView(Record, frozen=True):
    title: str
    book: Rulebook
    party: tuple[Creature, ...]
    round: int | None
    turns: tuple[Turn, ...]
    # Who took the last wound, and its words.
    wound: tuple[str, str] | None


def player_view(state: State, newest_first: Iterable[PastStep]) -> PlayerView:
    party = tuple(map(_as_known, state.on_side("party")))
    # Rounds being counted with no enemy in sight would say that there is one.
    foes = state.on_side("foes")
    fight = None if foes and all(one.hidden for one in foes) else state.fight
    round_number, turns = (fight.round, _turns(state)) if fight else (None, ())
    return PlayerView(state.title, state.book, party, round_number, turns, _last_wound(state, newest_first))


def _as_known(member: Creature) -> Creature:
    """Without the GM's notes, or anything that points at a foe."""
    return member.but(
        notes="",
        loyalty=None,
        morale=None,
        cause="",
        casting_at=(),
        injuries=tuple(injury.but(cause="") for injury in member.injuries),
        conditions=tuple(condition.but(on=None, held_by=None) for condition in member.conditions),
    )


def _name(creature: Creature) -> str:
    """A gap in Goblin 1, Goblin 3 would tell of a hidden one, so foes go unnumbered."""
    return creature.name if creature.side == "party" else kind_of(creature.name)


def _turns(state: State) -> tuple[Turn, ...]:
    if not (fight := state.fight):
        return ()
    everyone = map(state.creature, [*(one for one in fight.order if one not in fight.waiting), *fight.waiting])
    seen = [one for one in everyone if not one.hidden]
    # On a hidden foe's turn the marker is already on the next who can be seen, or has yet to leave the last.
    coming = [one for one in seen if one.id in fight.waiting and (not one.dead or one.id == fight.active)]
    marked = next(iter(coming or [one for one in seen[::-1] if not one.dead]), None)
    return tuple(
        Turn(
            _name(one),
            one.side == "party",
            one.status,
            one is marked,
            one.id not in fight.waiting and one is not marked,
        )
        for one in seen
        if not one.dead or one is marked
    )


def _last_wound(state: State, newest_first: Iterable[PastStep]) -> tuple[str, str] | None:
    for step in newest_first:
        if step.action.get("action") == "start_fight" and not all(one.hidden for one in state.on_side("foes")):
            break
        for result in step.results[::-1]:
            if result.row and (victim := state.by_id(result.who)) and not victim.hidden:
                return _name(victim), result.row
    return None
