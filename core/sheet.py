"""The keys that every creature has, whatever its harm system."""

from typing import Annotated

from msgspec import Meta, field

from core.abilities import Abilities, Score
from core.blow import Attack, Injury
from core.classes import HitDie
from core.condition import Condition
from core.doom.hours import Hour, Outcome, PoolDice
from core.record import Count, Modifier, Name, Positive, Record, Side, Text, Year


class Motif(Record, frozen=True):
    name: Name
    fame: Count = 0
    doubt: Count = 0


class Sheet(Record, frozen=True, kw_only=True):
    id: Annotated[str, Meta(max_length=120)] = ""
    name: Name
    side: Side = "party"
    character_class: Annotated[str, Meta(max_length=120)] = field(default="", name="class")
    level: Positive = 1
    hp: Count
    max_hp: Count
    hit_die: HitDie | None = None
    ac: Modifier = 10
    attack_bonus: Modifier = 0
    attacks: tuple[Attack, ...] = ()
    morale: Score | None = None
    abilities: Abilities = Abilities()
    # The scores that it had under a harm system with another set, kept against a change back.
    former_abilities: tuple[tuple[str, Score], ...] = ()
    save_death: Modifier | None = None
    save_wands: Modifier | None = None
    save_paralysis: Modifier | None = None
    save_breath: Modifier | None = None
    save_spells: Modifier | None = None
    conditions: tuple[Condition, ...] = ()
    injuries: tuple[Injury, ...] = ()
    dead: bool = False
    cause: Text = ""
    died: Text = ""
    retired: bool = False
    benched: bool = False
    # For the length of a fight.
    hidden: bool = False
    initiative: Modifier | None = None
    off_guard: bool = False
    fled: bool = False
    # A retainer's employer, by id.
    employer: Name | None = None
    loyalty: Score | None = None
    notes: Text = ""
    # For a foe: what beating it is worth, and the abilities that the rules do not play.
    xp: Count | None = None
    special: tuple[Name, ...] = ()
    # The round in which a late arrival comes. Until then it is not at the table.
    arrives: Positive | None = None

    # The Doom track, which runs beside any harm system.
    doom: Hour | None = None
    born: Year | None = None
    pool: PoolDice = 3
    motifs: tuple[Motif, ...] = ()
    outcome: Outcome | None = None
    fame_to_place: Count = 0
    doubt_to_place: Count = 0
