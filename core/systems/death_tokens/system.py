"""Death Tokens as the rest of the program meets them."""

from collections.abc import Sequence
from typing import Any, ClassVar

from msgspec import structs

from core.combat.action import Action
from core.odds.severity import Severity, severity
from core.odds.solver import SolverFactory
from core.odds.threat import Threat
from core.rules.play import Play
from core.rules.rulebook import Rulebook
from core.rules.tables import DEFAULT_TYPE, INJURY, RAISE
from core.systems.care import Care
from core.systems.death_tokens.actions import FirstAid, GetUp, MoveTokens, Rage, StayDown
from core.systems.death_tokens.creature import BLEEDING, DeathTokenCreature
from core.systems.death_tokens.options import DeathTokenOptions
from core.systems.death_tokens.verbs import DEATH_TOKENS_VERBS
from core.systems.report import Report
from core.systems.system import HarmSystem


class DeathTokenReport(Report[DeathTokenCreature]):
    def json_keys(self) -> dict[str, object]:
        return super().json_keys() | {"tokens": structs.asdict(self.creature.tokens), "dies_in": self.creature.dies_in}

    def summary(self) -> list[str]:
        return [*super().summary(), str(self.creature.tokens), *self.creature.stances()]

    @staticmethod
    def recap(path: Sequence[str], was: Any, now: Any) -> str:
        match path[0]:
            case "tokens" if now > was:
                return {"bleed": "bled", "trauma": "took Trauma"}.get(path[1], "was wounded")
            case "dies_in" if now and not was:
                return "was mortally wounded"
            case "unconscious" if now:
                return "fell unconscious"
        return ""


class DeathTokenCare(Care[DeathTokenCreature]):
    CAN_LIE_LOW = True

    def _past_help(self, book: Rulebook) -> bool:
        return self.patient.dies_in is not None and not DeathTokenOptions.of(book).rescue

    def wants_healing(self, book: Rulebook) -> bool:
        body = self.patient
        return not self._past_help(book) and (
            body.tokens.total > 0 or (body.shows_hp(book) and super().wants_healing(book))
        )

    def wants_first_aid(self, book: Rulebook) -> bool:
        allowed = "first_aid" in DeathTokenOptions.of(book).addons
        body = self.patient
        return (
            allowed
            and bool(body.tokens.total and (body.tokens.bleed or body.tokens.trauma or body.dies_in))
            and not self._past_help(book)
        )

    def tended(self, skill: int, play: Play) -> DeathTokenCreature:
        return self.patient.given_first_aid(play.roll(self.patient, "First Aid", (6,)), skill, (), play)

    def lying_low(self, play: Play) -> DeathTokenCreature:
        body = self.patient
        if body.unconscious or "stay_down" not in DeathTokenOptions.of(play.book).addons:
            return body
        return body.but(staying_down=body.tokens.bleed + body.tokens.trauma > 0)

    def first_aid(self, healer: str, skill: int) -> Action:
        return FirstAid(self.patient.id, skill, healer)

    def change_of_stance(self) -> Action:
        return (GetUp if self.patient.staying_down else StayDown)(self.patient.id)


class DeathTokenSystem(HarmSystem[DeathTokenCreature]):
    CREATURE = DeathTokenCreature
    PITCH = "At 0 HP each hit adds a token and rolls on a death table. Pain, Bleed and Trauma pile up as beads."
    REPORT = DeathTokenReport
    CARE = DeathTokenCare
    VERBS = DEATH_TOKENS_VERBS
    LOG_KINDS: ClassVar = {
        "Blows": (MoveTokens,),
        "Healing": (FirstAid,),
        "Conditions and checks": (StayDown, GetUp, Rage),
    }

    def solver_factory(self) -> SolverFactory:
        from core.systems.death_tokens.solver import token_solvers  # NumPy is slow to load, and play does without it

        return token_solvers

    def severity(self, before: DeathTokenCreature, after: DeathTokenCreature) -> Severity:
        """Every hit past the hit points costs one token, so that alone is still a scratch."""
        if after.tokens.total != before.tokens.total + 1:
            return severity(before, after)
        beside = severity(before, after.but(tokens=before.tokens))
        return "scratch" if beside == "unhurt" else beside

    def reads(self, table: str) -> bool:
        return table not in (INJURY, RAISE)

    def table_threat(self, threat: Threat, name: str) -> Threat:
        """The bleeding table is reached through other wounds."""
        kind = DEFAULT_TYPE if name == BLEEDING else name
        return threat.but(swings=tuple(swing.but(attack=swing.attack.but(type=kind)) for swing in threat.swings))
