"""Doom needs nothing beyond its creature, since the track is a rule that any character may use."""

from core.systems.doom.creature import DoomCreature
from core.systems.system import HarmSystem


class DoomSystem(HarmSystem[DoomCreature]):
    CREATURE = DoomCreature
    PITCH = "No damage at all. Each perilous roll may move your hour on the clock towards Vigil."
    KITS = "doom"
