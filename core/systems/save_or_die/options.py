"""The three options of Save or Die!"""

from typing import ClassVar

from core.rules.rulebook import SystemOptions


class SaveOrDieOptions(SystemOptions, frozen=True):
    KEY: ClassVar[str] = "save_or_die"

    massive_damage: bool = True
    recuperation: bool = True
    costly_restoration: bool = True
