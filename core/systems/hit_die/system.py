"""The Hit Die as the rest of the program meets it."""

from collections.abc import Sequence
from typing import Any, ClassVar

from core.combat.action import Action
from core.rules.rulebook import Rulebook
from core.systems.care import Care
from core.systems.hit_die.actions import KeepersCall
from core.systems.hit_die.creature import HitDieCreature
from core.systems.hit_die.options import LADDER
from core.systems.report import Report
from core.systems.system import HarmSystem


class HitDieReport(Report[HitDieCreature]):
    def json_keys(self) -> dict[str, object]:
        return {"hit_die": self.creature.die}

    def summary(self) -> list[str]:
        body = self.creature
        return [f"d{body.die} of d{body.hit_die}" if body.die else body.WORST_END, *super().summary()]

    @staticmethod
    def recap(path: Sequence[str], was: Any, now: Any) -> str:
        if path[0] == "die_now" and now is not None and (was is None or now < was):
            return f"was worn down to a d{now}" if now else "was put Out of Action"
        return ""


class HitDieCare(Care[HitDieCreature]):
    def wants_healing(self, book: Rulebook) -> bool:
        return self.patient.hurt() and self.patient.die <= LADDER[0]


class HitDieSystem(HarmSystem[HitDieCreature]):
    CREATURE = HitDieCreature
    PITCH = "No hit points, as in The Cthulhu Hack. A hit may shrink your Hit Die, until you are Out of Action."
    KITS = "hit_die"
    REPORT = HitDieReport
    CARE = HitDieCare
    LOG_KINDS: ClassVar[dict[str, tuple[type[Action], ...]]] = {"Healing": (KeepersCall,)}
