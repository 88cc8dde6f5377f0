"""Every harm system. This is the only module outside a system's own packages that imports one."""

from collections.abc import Mapping
from typing import Any, TypeVar

from core.odds.case import SurvivalCase
from core.odds.threat import Threat
from core.rules.creature import Creature
from core.rules.rulebook import Rulebook, SharedRules
from core.systems.care import Care
from core.systems.classic.creature import ClassicCreature
from core.systems.classic.system import ClassicSystem
from core.systems.death_tokens.actions import DeathTokenAction
from core.systems.death_tokens.creature import DeathTokenCreature
from core.systems.death_tokens.options import DeathTokenOptions
from core.systems.death_tokens.study import AddonStudy
from core.systems.death_tokens.system import DeathTokenSystem
from core.systems.death_tokens.tokens import TokenKind
from core.systems.delve.actions import DelveAction
from core.systems.delve.creature import DelveCreature
from core.systems.delve.options import DelveOptions
from core.systems.delve.system import DelveSystem
from core.systems.doom.creature import DoomCreature
from core.systems.doom.study import DoomStudy
from core.systems.doom.system import DoomSystem
from core.systems.hit_die.actions import KeepersCall
from core.systems.hit_die.creature import HitDieCreature
from core.systems.hit_die.options import HitDieOptions
from core.systems.hit_die.system import HitDieSystem
from core.systems.house.actions import HouseAction
from core.systems.house.creature import HouseCreature
from core.systems.house.rule import HouseRule, SharedRule, presets
from core.systems.house.system import HouseSystem
from core.systems.report import Report
from core.systems.save_or_die.actions import SaveOrDieAction
from core.systems.save_or_die.creature import SaveOrDieCreature
from core.systems.save_or_die.options import SaveOrDieOptions
from core.systems.save_or_die.study import SaveStudy
from core.systems.save_or_die.system import SaveOrDieSystem
from core.systems.system import HarmSystem

AnyCreature = (
    DeathTokenCreature
    | SaveOrDieCreature
    | HitDieCreature
    | DelveCreature
    | DoomCreature
    | ClassicCreature
    | HouseCreature
)
SystemAction = DeathTokenAction | SaveOrDieAction | KeepersCall | DelveAction | HouseAction
# What a creature is unless it says otherwise, as monsters are.
DefaultCreature = ClassicCreature
# What a healer may choose to treat first.
WoundKind = TokenKind
# A rule of the GM's own; one with its tables; the creature that plays by one; and those that Compline ships.
OwnRule = HouseRule
PortableRule = SharedRule
OwnRuleCreature = HouseCreature
rule_presets = presets
OWN_RULE = str(HouseCreature.__struct_config__.tag)

_ALL: tuple[HarmSystem[Any], ...] = (
    DeathTokenSystem(),
    SaveOrDieSystem(),
    HitDieSystem(),
    DelveSystem(),
    DoomSystem(),
    ClassicSystem(),
    HouseSystem(),
)
# Both by the system's name in files.
HARM_SYSTEMS = {str(system.CREATURE.__struct_config__.tag): system for system in _ALL}
CREATURE_TYPES: dict[str, type[Creature]] = {name: system.CREATURE for name, system in HARM_SYSTEMS.items()}


class Rules(SharedRules, frozen=True):
    death_tokens: DeathTokenOptions = DeathTokenOptions()
    save_or_die: SaveOrDieOptions = SaveOrDieOptions()
    hit_die: HitDieOptions = HitDieOptions()
    delve: DelveOptions = DelveOptions()


class CampaignRulebook(Rulebook, frozen=True):
    """A rulebook as it is read back from JSON, with every system's options."""

    rules: Rules = Rules()
    house_rules: dict[str, HouseRule] = {}  # noqa: RUF012 (msgspec copies an empty default)


# The systems' own questions in the Rules lab.
OwnStudy = AddonStudy[CampaignRulebook] | SaveStudy[CampaignRulebook] | DoomStudy

C = TypeVar("C", bound=Creature)


def system_of(creature: C) -> HarmSystem[C]:
    return HARM_SYSTEMS[creature.harm]


def report_on(creature: C) -> Report[C]:
    return system_of(creature).REPORT(creature)


def care_of(creature: C) -> Care[C]:
    return system_of(creature).CARE(creature)


def survival_case(starts: Mapping[Creature, float], book: Rulebook, threat: Threat, rounds: int) -> SurvivalCase:
    """`starts` are states of one creature, with their chances."""
    return system_of(next(iter(starts))).case(starts, book, threat, rounds)
