"""The command bar's words for Delve."""

from core.base.matching import one_of
from core.combat.names import creature
from core.combat.tabletop import Tabletop
from core.combat.verb import NUMBER, PreviewedAction, Verb, on_one
from core.systems.delve.actions import AttributeCheck, Exert, Sacrifice, Surge
from core.systems.delve.sheet import ATTRIBUTES


def _check(state: Tabletop, who: str, attribute: str, number: str) -> PreviewedAction:
    target, key = creature(who, state), one_of(attribute, {name: key for key, name in ATTRIBUTES.items()}, "attribute")
    return AttributeCheck(target.id, key, int(number)), f"{target.name} checks {ATTRIBUTES[key]} against {number}"


DELVE_VERBS = (
    Verb("check", "WHO ATTRIBUTE NUMBER", "A Delve check", rf"(.+?)\s+(\S+)\s+{NUMBER}", _check),
    on_one("surge", "A Heroic Surge", Surge, "{} Surges"),
    on_one("exert", "Finish an Attack or Risky action", Exert, "{} finishes a Risky action"),
    on_one("sacrifice", "A last great deed", Sacrifice, "{} makes the Sacrifice, and dies for good"),
)
