"""Delve's attributes and the things that hang from them."""

from typing import Literal, get_args

from core.base.record import Count, Name, Record
from core.rules.abilities import Score

Attribute = Literal["agi", "ath", "end", "awa", "cha", "kno"]
ATTRIBUTES: dict[Attribute, str] = dict(
    zip(get_args(Attribute), ("Agility", "Athletics", "Endurance", "Awareness", "Charm", "Knowledge"), strict=True)
)
DEFENDED: tuple[Attribute, ...] = ("agi", "end", "awa")
WEAKENED: tuple[Attribute, ...] = ("agi", "ath", "end", "awa")
VULNERABLE = -2


class Attributes(Record, frozen=True):
    agi: Score = 0
    ath: Score = 0
    end: Score = 0
    awa: Score = 0
    cha: Score = 0
    kno: Score = 0


class Attuned(Record, frozen=True):
    """An item that holds part of its bearer's Essence."""

    name: Name
    essence: Count = 1
