"""What a harm system gives the rest of the program, beside its creature's rules."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, Generic, TypeVar

from core.base.validation import checked
from core.combat.action import Action
from core.combat.verb import Verb
from core.odds.case import SurvivalCase
from core.odds.findings import Findings
from core.odds.severity import Severity, severity
from core.odds.solver import SolverFactory
from core.odds.study import Runs, Study, Subject, compared_findings
from core.odds.survival import answers
from core.odds.threat import Threat
from core.rules.creature import Creature
from core.rules.rulebook import Rulebook
from core.systems.care import Care
from core.systems.report import Report

C = TypeVar("C", bound=Creature)


class HarmSystem(Generic[C]):
    """The defaults here serve a system that needs no more."""

    CREATURE: type[C]
    # What it is like, for a GM who is choosing a game. With nothing, it is not offered as one.
    PITCH: ClassVar[str] = ""
    # Its table of callings in resources/kits.toml.
    KITS: ClassVar[str] = "old_school"
    REPORT: type[Report[C]] = Report
    CARE: type[Care[C]] = Care
    VERBS: ClassVar[tuple[Verb, ...]] = ()
    # Its actions, under the headings by which the log is searched.
    LOG_KINDS: ClassVar[dict[str, tuple[type[Action], ...]]] = {}

    def solver_factory(self) -> SolverFactory | None:
        """A quicker form of its exact odds, if it has one."""
        return None

    def is_on_offer(self, book: Rulebook) -> bool | None:
        """Whether the window offers it, where that does not go by the campaign's game."""
        return None

    def check(self, book: Rulebook) -> None:
        """Refuse a rulebook that it cannot play by."""

    def kit_keys(self, keys: dict[str, Any]) -> dict[str, Any]:
        """What it adds to a new character who starts with these."""
        return {}

    def case(self, starts: Mapping[C, float], book: Rulebook, threat: Threat, rounds: int) -> SurvivalCase:
        return SurvivalCase(dict[Creature, float](starts.items()), book, threat, rounds, self.solver_factory())

    def severity(self, before: C, after: C) -> Severity:
        return severity(before, after)

    def lab_numbers(self, creature: C | None) -> dict[str, int]:
        """By label, what the lab must ask for this system alone: the creature's numbers, or else the usual ones."""
        return {}

    def lab_creature(self, subject: Subject) -> C:
        return checked(subject.keys(), self.CREATURE)

    def reads(self, table: str) -> bool:
        """Whether a table of this name is one of the system's."""
        return False

    def table_findings(self, study: Study[Any], name: str, books: Mapping[str, Rulebook]) -> Iterator[Findings | None]:
        """What a table that it reads does to a character, under each of the rulebooks."""
        body = self.lab_creature(study.subject)
        threat = self.table_threat(study.threat, name)
        runs: Runs = {
            title: (body, answers(self.case({body: 1.0}, book, threat, study.rounds))) for title, book in books.items()
        }
        return compared_findings(runs, study.assumes)

    def table_threat(self, threat: Threat, name: str) -> Threat:
        """The threat under which that table comes into play."""
        return threat
