"""Delve as the rest of the program meets it."""

from collections.abc import Sequence
from typing import Any, ClassVar

from core.odds.study import Subject
from core.rules.rulebook import Rulebook
from core.systems.care import Care
from core.systems.delve.actions import AttributeCheck, Decide, Exert, HeroicSave, Sacrifice, Surge
from core.systems.delve.creature import DelveCreature
from core.systems.delve.sheet import Attributes
from core.systems.delve.verbs import DELVE_VERBS
from core.systems.report import Report
from core.systems.system import HarmSystem

_ENDURANCE = "Delve END"


class DelveReport(Report[DelveCreature]):
    def json_keys(self) -> dict[str, object]:
        body = self.creature
        return super().json_keys() | {
            "stage": body.stage_name,
            "essence": body.essence_left,
            "heroics": body.heroics_left,
        }

    def summary(self) -> list[str]:
        body = self.creature
        stage = [] if body.stage_name in ("standing", "dead") else [body.stage_name.replace("_", " ")]
        pools = [f"Essence {body.essence} ({body.essence_left})", f"{body.talent} {body.heroics_left}"]
        return [*stage, *super().summary(), *pools]

    @staticmethod
    def recap(path: Sequence[str], was: Any, now: Any) -> str:
        return {"dying": "lay dying", "unconscious": "fell unconscious"}.get(now, "") if path[0] == "stage" else ""


class DelveCare(Care[DelveCreature]):
    def wants_healing(self, book: Rulebook) -> bool:
        """Not with the last of its Essence."""
        return self.patient.stage != "undecided" and self.patient.essence_left > 1 and super().wants_healing(book)


class DelveSystem(HarmSystem[DelveCreature]):
    CREATURE = DelveCreature
    PITCH = "Hits, Essence and Heroics. At 0 Hits you die by stages, and even healing has a price."
    KITS = "delve"
    REPORT = DelveReport
    CARE = DelveCare
    VERBS = DELVE_VERBS
    LOG_KINDS: ClassVar = {
        "Blows": (HeroicSave,),
        "Conditions and checks": (AttributeCheck, Exert, Surge, Sacrifice, Decide),
    }

    def lab_numbers(self, creature: DelveCreature | None) -> dict[str, int]:
        return {_ENDURANCE: creature.abilities.end if creature else 3}

    def lab_creature(self, subject: Subject) -> DelveCreature:
        endurance = (self.lab_numbers(None) | subject.numbers)[_ENDURANCE]
        return super().lab_creature(subject).but(essence=1, abilities=Attributes(end=endurance))
