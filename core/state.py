"""The whole table at one moment."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Self, TypeVar, cast

from msgspec import Meta, field

from core.assumption import Assumption
from core.calendar import WANDERING, Day
from core.classes import CharacterClass, built_in_classes
from core.creature import Creature
from core.dice.notation import Notation
from core.harm.registry import AnyCreature
from core.limits import MOST_IN_A_FIGHT
from core.record import Count, Modifier, Name, Positive, Record, Side, Text, Year
from core.refusal import Refusal, at, unknown
from core.rulebook import Rulebook, Rules
from core.tables import Table, check_table
from core.usage import Supply, UsageRule, presets, rule_name
from core.words import fold, kind_of, listed

Title = Annotated[str, Meta(max_length=200)]
Named = TypeVar("Named", Creature, Supply)


class Fight(Record, frozen=True):
    title: Title = ""
    round: Positive = 1
    first: Side = "party"
    # The ids of those yet to finish their turn this round. It is the first one's turn.
    waiting: tuple[str, ...] = ()
    # Everyone's ids, in this round's order.
    order: tuple[str, ...] = ()
    # Initiative that a side rolled at the table, kept until a round calls for it.
    rolled: dict[Side, Modifier] = field(default_factory=dict)
    # Morale: how many of its two checks each side has come to, who has yet to roll, and the ids of those who failed.
    shaken: dict[Side, Count] = field(default_factory=dict)
    # The fallen who have been taken off the table still count against their side's morale.
    cleared: dict[Side, Count] = field(default_factory=dict)
    morale_due: tuple[Side, ...] = ()
    wavering: tuple[str, ...] = ()
    # The GM's, from a prepared encounter.
    notes: Text = ""

    @property
    def active(self) -> str | None:
        return self.waiting[0] if self.waiting else None


class GameSession(Record, frozen=True):
    """One evening's play. Its id is its number."""

    id: Name
    title: Title = ""
    notes: Text = ""
    ended: bool = False

    def __str__(self) -> str:
        return f"Session {self.id}: {self.title}" if self.title else f"Session {self.id}"


class KnownFoe(Record, frozen=True):
    """A kind of foe that has been met, from which more can be made."""

    creature: AnyCreature
    roll_hp: Notation | None = None


class State(Record, frozen=True, dict=True):
    """Its keys are those at the top of a session file."""

    title: Title = ""
    year: Year | None = None
    day: Day = 1
    # Ten-minute turns so far today, and the rolls that they have called for: supplies by id, and WANDERING.
    turn: Count = 0
    due: tuple[str, ...] = ()
    # Ids are never used twice, so that the log always means one creature by each.
    next_id: Positive = 1
    rules: Rules = Rules()
    tables: dict[str, Table] = field(default_factory=dict)
    usage_rules: dict[str, UsageRule] = field(default_factory=dict)
    known_foes: dict[str, KnownFoe] = field(default_factory=dict)
    threat: Assumption = Assumption()
    classes: dict[str, CharacterClass] = field(default_factory=dict)
    fight: Fight | None = None
    sessions: tuple[GameSession, ...] = field(default=(), name="session")
    creatures: tuple[AnyCreature, ...] = field(default=(), name="creature")
    supplies: tuple[Supply, ...] = field(default=(), name="usage")

    @cached_property
    def book(self) -> Rulebook:
        return Rulebook(self.rules, self.tables, self.year, self.day)

    @cached_property
    def reckoned(self) -> dict[object, object]:
        """For what is worked out from this state over and over. A changed state starts with none of it."""
        return {}

    @property
    def all_usage_rules(self) -> dict[str, UsageRule]:
        return presets() | dict(sorted(self.usage_rules.items()))

    @property
    def open_session(self) -> GameSession | None:
        return self.sessions[-1] if self.sessions and not self.sessions[-1].ended else None

    @cached_property
    def _sides(self) -> dict[Side, list[Creature]]:
        here: list[Creature] = [creature for creature in self.creatures if creature.present]
        places: dict[str | None, int] = {creature.id: place for place, creature in enumerate(here)}
        here.sort(key=lambda one: (places.get(one.employer or one.id, len(here)), bool(one.employer)))
        return {
            "party": [one for one in here if one.side == "party"],
            "foes": [one for one in here if one.side == "foes"],
        }

    @cached_property
    def _standing(self) -> dict[Side, tuple[Creature, ...]]:
        return {side: tuple(one for one in here if one.status == "up") for side, here in self._sides.items()}

    @cached_property
    def _ids(self) -> dict[str | None, Creature]:
        return {creature.id: creature for creature in self.creatures}

    def on_side(self, side: Side) -> list[Creature]:
        """Those present, each retainer after their employer."""
        return list(self._sides[side])

    def standing(self, side: Side) -> tuple[Creature, ...]:
        return self._standing[side]

    @property
    def all_classes(self) -> dict[str, CharacterClass]:
        """By name. The campaign's own replace those built in."""
        own = set(map(fold, self.classes))
        return dict(
            sorted(
                (
                    {name: one for name, one in built_in_classes().items() if fold(name) not in own} | self.classes
                ).items()
            )
        )

    def supplies_at_hand(self) -> list[Supply]:
        away = {creature.id for creature in self.creatures if not creature.present}
        return [supply for supply in self.supplies if supply.owner not in away]

    def no_longer_due(self, roll: str) -> Self:
        """One fewer of these is owed; or none, if its die is empty or gone."""
        due = list(self.due)
        if roll in due:
            due.remove(roll)
        possible = {WANDERING, *(supply.id for supply in self.supplies if supply.die)}
        return self.but(due=tuple(one for one in due if one in possible))

    def at_risk(self) -> str:
        """Those of the party who are not out of danger, as a clause."""
        return listed(
            [f"{one.name} is still {one.danger()}" for one in self.on_side("party") if one.danger() and not one.dead]
        )

    def employed(self, creature: Creature) -> Creature:
        """A typed creature, with its employer looked up."""
        return creature.but(employer=self.creature(creature.employer).id) if creature.employer else creature

    def by_id(self, creature_id: str | None) -> Creature | None:
        return self._ids.get(creature_id)

    def creature(self, target: str) -> Creature:
        """By id, or by the name of someone present; failing that, of someone retired."""
        if found := self.by_id(target):
            return found
        present: list[Creature] = [creature for creature in self.creatures if creature.present]
        everyone: Sequence[Creature] = self.creatures
        is_present = any(fold(creature.name) == fold(target) for creature in present)
        return _find(target, present if is_present else everyone, "creature")

    def several(self, targets: Sequence[str]) -> list[Creature]:
        return list({one.id: one for one in map(self.creature, targets)}.values())

    @staticmethod
    def named(group: Sequence[Creature]) -> str:
        """A few by name, and more by kind and count."""
        if len(group) <= 2:
            return listed([one.name for one in group])
        kinds = Counter(kind_of(one.name) for one in group)
        names = {kind_of(one.name): one.name for one in group}
        said = [names[kind] if count == 1 else f"{kind} ×{count}" for kind, count in kinds.items()]
        return listed(said) if len(said) <= 4 else f"{len(group)} creatures"

    @property
    def all_known_foes(self) -> dict[str, KnownFoe]:
        """Those remembered, and any at the table that came from a file."""
        unrecorded = {
            kind_of(one.name): one for one in self.on_side("foes") if kind_of(one.name) not in self.known_foes
        }
        return {
            kind: KnownFoe(cast(AnyCreature, one.but(name=kind).unharmed())) for kind, one in unrecorded.items()
        } | dict(sorted(self.known_foes.items()))

    def knowing(self, foe: Creature, roll_hp: Notation | None = None) -> Self:
        if foe.side != "foes":
            return self
        model = cast(AnyCreature, foe.but(name=kind_of(foe.name)).unharmed())
        return self.but(known_foes=self.known_foes | {model.name: KnownFoe(model, roll_hp)})

    def supply(self, target: str) -> Supply:
        return _find(target, self.supplies, "usage die")

    def with_creature(self, changed: Creature) -> Self:
        return self.but(creatures=tuple(changed if one.id == changed.id else one for one in self.creatures))

    def with_supply(self, changed: Supply) -> Self:
        return self.but(supplies=tuple(changed if one.id == changed.id else one for one in self.supplies))

    def new_id(self, prefix: str) -> tuple[Self, str]:
        taken = {creature.id for creature in self.creatures} | {supply.id for supply in self.supplies}
        number = self.next_id
        while f"{prefix}{number}" in taken:
            number += 1
        return self.but(next_id=number + 1), f"{prefix}{number}"

    def check_crowd(self) -> None:
        if sum(not (one.retired or one.benched) for one in self.creatures) > MOST_IN_A_FIGHT:
            raise Refusal(f"there can be at most {MOST_IN_A_FIGHT} creatures at the table.")

    def check(self) -> None:
        """Refuse a state whose parts do not fit together."""
        self.check_crowd()
        for what, ids in (
            ("creature", [creature.id for creature in self.creatures]),
            ("usage die", [supply.id for supply in self.supplies]),
        ):
            for one, count in Counter(ids).items():
                if count > 1 or not one:
                    raise Refusal(f"each {what} needs an id of its own, and “{one}” is not one.")
        if [session.id for session in self.sessions] != [str(number + 1) for number in range(len(self.sessions))]:
            raise Refusal("game sessions must have the ids 1, 2, 3 and so on, in order.")
        for name, table in self.tables.items():
            with at(f"table {name}"):
                check_table(name, table)
        book = self.book
        for creature in self.creatures:
            settled = creature.settled(book)
            if (settled.dead, settled.doom is None) != (creature.dead, creature.doom is None):
                raise Refusal(f"{creature.name}'s “dead” or “doom” does not agree with the rest of their sheet.")
        for supply in self.supplies:
            if supply.rule not in self.all_usage_rules:
                raise unknown("usage rule", supply.rule, self.all_usage_rules)
        for roll in self.due:
            if roll != WANDERING and roll not in [supply.id for supply in self.supplies]:
                raise Refusal(f"“{roll}” is due, but no usage die has that id.")
        for creature in self.creatures:
            employer = self.by_id(creature.employer) if creature.employer else None
            if creature.employer and (not employer or employer.employer or "foes" in (employer.side, creature.side)):
                raise Refusal(f"{creature.name} can only be a retainer in the party, to a character who is not one.")
        mentioned = [supply.owner for supply in self.supplies if supply.owner]
        known = {creature.id for creature in self.creatures}
        for creature_id in (
            *mentioned,
            *(self.fight.waiting + self.fight.order + self.fight.wavering if self.fight else ()),
        ):
            if creature_id not in known:
                raise Refusal(f"no creature has the id “{creature_id}”.")

    def settled_supply(self, supply: Supply) -> Supply:
        """A typed supply, with its rule and owner looked up."""
        return supply.but(
            rule=rule_name(supply.rule, self.all_usage_rules),
            owner=self.creature(supply.owner).id if supply.owner else None,
            full=supply.full or supply.die or None,
        )


def _find(target: str, among: Sequence[Named], what: str) -> Named:
    found = (
        [one for one in among if one.id == target]
        or [one for one in among if one.name == target]
        or [one for one in among if fold(one.name) == fold(target)]
    )
    if not found:
        raise unknown(f"{what} called", target, [one.name for one in among])
    if len(found) > 1:
        raise Refusal(
            f"more than one {what} is called “{target}”. Use an id: {listed([one.id for one in found], 'or')}."
        )
    return found[0]
