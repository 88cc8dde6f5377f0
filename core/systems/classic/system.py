"""Classic hit points need nothing beyond their creature."""

from core.systems.classic.creature import ClassicCreature
from core.systems.system import HarmSystem


class ClassicSystem(HarmSystem[ClassicCreature]):
    CREATURE = ClassicCreature
