"""Save or Die! as the rest of the program meets it."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from core.base.validation import plain
from core.base.words import counted
from core.odds.findings import Findings
from core.odds.study import Study
from core.rules.rulebook import Rulebook
from core.rules.tables import INJURY, RAISE
from core.systems.report import Report
from core.systems.save_or_die.actions import BeginRecuperation, Recuperate
from core.systems.save_or_die.creature import SaveOrDieCreature
from core.systems.save_or_die.study import SaveStudy
from core.systems.save_or_die.verbs import SAVE_OR_DIE_VERBS
from core.systems.system import HarmSystem


class SaveOrDieReport(Report[SaveOrDieCreature]):
    def json_keys(self) -> dict[str, object]:
        body = self.creature
        return super().json_keys() | {"abilities": body.abilities.scores(), "injuries": plain(body.injuries)}

    def summary(self) -> list[str]:
        body = self.creature
        return [*super().summary(), f"saves on {body.save_death}", *(f"lost the {part}" for part in body.lost())]

    def absence(self) -> str:
        days = self.creature.recuperating
        return f"recuperating, {counted(days, 'day')} left" if days else ""


class SaveOrDieSystem(HarmSystem[SaveOrDieCreature]):
    CREATURE = SaveOrDieCreature
    PITCH = "At 0 HP you save against death. Those who pass carry a lasting injury."
    REPORT = SaveOrDieReport
    VERBS = SAVE_OR_DIE_VERBS
    LOG_KINDS: ClassVar = {"Healing": (BeginRecuperation, Recuperate)}

    def reads(self, table: str) -> bool:
        return table in (INJURY, RAISE)

    def table_findings(self, study: Study[Any], name: str, books: Mapping[str, Rulebook]) -> Iterator[Findings | None]:
        if name == RAISE:
            return iter([Findings((SaveStudy(next(iter(books.values())), {}).raising(),))])
        return super().table_findings(study, name, books)
