"""The three options of Save or Die!"""

from core.record import Record


class SaveOrDieOptions(Record, frozen=True):
    massive_damage: bool = True
    recuperation: bool = True
    costly_restoration: bool = True
