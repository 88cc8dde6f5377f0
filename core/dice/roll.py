"""A roll that a rule asks for, and what may be said in answer."""

import re
import unicodedata
from typing import Protocol

from core.base.record import Modifier, Record, Side
from core.base.refusal import Refusal
from core.dice.notation import Counting, Dice, dice_text, total_of


class Adjusted(Record, frozen=True):
    """A d20 as the table gave it, with a bonus for the situation."""

    face: int
    plus: Modifier


# The total of a roll's dice before modifiers, or their faces.
Entry = int | tuple[int, ...] | Adjusted


class Roll(Record, frozen=True):
    label: str
    dice: Dice
    side: Side
    # Totals at which the outcome changes: each is the top of a band. Odds then branch once a band.
    bands: tuple[int, ...] | None = None
    by_face: bool = False
    dark: bool = False
    counting: Counting = 0
    # Whether the table may add a bonus of its own.
    adjustable: bool = False
    # The name of whoever rolls it, where that is one creature.
    who: str = ""

    def total(self, entry: Entry) -> int:
        if isinstance(entry, int):
            return entry
        return entry.face if isinstance(entry, Adjusted) else total_of(entry, self.dice, self.counting)

    def accept(self, entry: Entry) -> Entry:
        """Refuse what these dice cannot show."""
        name = dice_text(self.dice, self.counting)
        if isinstance(entry, Adjusted):
            if not self.adjustable:
                raise Refusal(f"only an attack, a save or a check takes a bonus. Give this {name} without one.")
            self.accept(entry.face)
            return entry
        if isinstance(entry, int) and self.counting == "digits":
            if not re.fullmatch("[1-6]" * len(self.dice), str(entry)):
                raise Refusal(f"{name} cannot come to {entry}: it is {len(self.dice)} digits, each from 1 to 6.")
            return entry
        if isinstance(entry, int) and len(self.dice) == 1 and (self.dice[0] > 0 or entry > 0):
            entry = (entry,)
        if isinstance(entry, int):
            if self.by_face:
                raise Refusal(
                    f"each face of the {name} matters, so give all {len(self.dice)} and not the total {entry}."
                )
            low = self.total(tuple(max(1, -sides) for sides in self.dice))
            high = self.total(tuple(max(1, sides) for sides in self.dice))
            if not low <= entry <= high:
                raise Refusal(f"{name} cannot come to {entry}: it rolls from {low} to {high}.")
            return entry
        if len(entry) != len(self.dice):
            raise Refusal(f"{name} shows {len(self.dice)} face{'s' * (len(self.dice) > 1)}, not {len(entry)}.")
        for face, sides in zip(entry, self.dice, strict=True):
            if not 1 <= face <= abs(sides):
                raise Refusal(f"a d{abs(sides)} cannot show {face}.")
        return entry

    def read(self, typed: str) -> Entry:
        """What a GM typed from real dice: "11", "5 6" or "5, 6"; or for a d20, "9+2"."""
        adjusted = re.fullmatch(r"\s*([0-9]{1,3})\s*([+-])\s*([0-9]{1,2})\s*", re.sub("[−–]", "-", typed))
        if adjusted and len(self.dice) == 1:
            return self.accept(Adjusted(int(adjusted[1]), int(adjusted[2] + adjusted[3])))
        words = re.split(r"[\s,;+]+", unicodedata.normalize("NFKC", typed).strip(" ,;+"))
        if not all(re.fullmatch(r"-?[0-9]{1,20}", word) for word in words):
            raise Refusal(f"“{typed[:40]}” is not a roll. Type the total, or each face with spaces between.")
        if self.dice == (100,) and words == ["00"]:
            words = ["100"]
        # With no total to mistake it for, 352 can only be three faces.
        if self.by_face and len(words) == 1 and words[0].isdigit() and len(words[0]) == len(self.dice):
            words = list(words[0]) if max(self.dice) < 10 else words
        return self.accept(int(words[0]) if len(words) == 1 else tuple(map(int, words)))


class Source(Protocol):
    """Where rolls come from: the app, the table, or every outcome in turn."""

    def throw(self, roll: Roll) -> Entry: ...
