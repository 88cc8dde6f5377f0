"""House rules as the rest of the program meets them."""

from typing import Any, ClassVar

from core.base.validation import checked
from core.combat.action import Action
from core.odds.study import Subject
from core.rules.play import Play
from core.rules.rulebook import Rulebook
from core.systems.care import Care
from core.systems.house.actions import HOUSE_VERBS, HouseAction
from core.systems.house.checking import check_rules
from core.systems.house.creature import HouseCreature
from core.systems.house.rule import RuleAction
from core.systems.house.wording import said_name
from core.systems.report import Report
from core.systems.system import HarmSystem


class HouseReport(Report[HouseCreature]):
    def json_keys(self) -> dict[str, object]:
        body = self.creature
        return super().json_keys() | {
            "tracks": dict(body.tracks),
            "abilities": body.abilities.scores(),
            "lost": body.lost(),
        }

    def summary(self) -> list[str]:
        body = self.creature
        tracks = [f"{said_name(name)} {count}" for name, count in sorted(body.tracks.items()) if count]
        return [*super().summary(), *tracks, *(f"lost the {part}" for part in body.lost())]


class HouseCare(Care[HouseCreature]):
    def _help(self, book: Rulebook) -> RuleAction | None:
        open_ones = self.patient.open_actions(book) if self.patient.is_failing() else ()
        return next((one for one in open_ones if one.by == "ally"), None)

    def may_want_help(self, book: Rulebook) -> bool:
        return any(one.by == "ally" for one in self.patient.rule_in(book).actions)

    def wants_help(self, book: Rulebook) -> bool:
        return self._help(book) is not None

    def helped(self, skill: int, play: Play) -> HouseCreature:
        action = self._help(play.book)
        return (
            self.patient.after_action(action, self._skill(action, skill, play.book), play) if action else self.patient
        )

    def help(self, helper: str, skill: int, book: Rulebook) -> Action:
        action = self._help(book)
        assert action
        return HouseAction(self.patient.id, action.name, self._skill(action, skill, book), helper)

    def _skill(self, action: RuleAction, skill: int, book: Rulebook) -> int:
        """An action's `when` may shut out the skilled."""
        return skill if action in self.patient.open_actions(book, skill) else 0


class HouseSystem(HarmSystem[HouseCreature]):
    CREATURE = HouseCreature
    REPORT = HouseReport
    CARE = HouseCare
    VERBS = HOUSE_VERBS
    LOG_KINDS: ClassVar = {"Healing": (HouseAction,)}

    def is_on_offer(self, book: Rulebook) -> bool | None:
        return bool(book.house_rules)

    def check(self, book: Rulebook) -> None:
        check_rules(book)

    def kit_keys(self, keys: dict[str, Any]) -> dict[str, Any]:
        """For rules under which armour soaks damage: leather is 1, mail 2 and plate 3."""
        return {"armour": max(0, min(3, (keys.get("ac", 10) - 10) // 2))}

    def lab_creature(self, subject: Subject) -> HouseCreature:
        return checked(subject.keys() | subject.further, HouseCreature)
