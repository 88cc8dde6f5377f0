"""What each add-on does to one character's odds."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, TypeVar, cast

from msgspec import Meta

from core.base.words import listed
from core.odds.findings import Findings
from core.odds.simulation import simulated
from core.odds.study import AS_PLAYED, Runs, Study, compared_findings
from core.odds.survival import answers
from core.odds.transitions import Rule
from core.rules.creature import Creature
from core.rules.play import Play
from core.rules.rulebook import Rulebook
from core.systems.death_tokens.creature import DeathTokenCreature
from core.systems.death_tokens.options import ADDONS, Addon, DeathTokenOptions, addon_title
from core.systems.death_tokens.system import DeathTokenCare, DeathTokenSystem

B = TypeVar("B", bound=Rulebook)
Skill = Annotated[int, Meta(ge=1, le=5)]


def _first_aid(skill: int, patient: Creature, play: Play) -> Creature:
    body = cast(DeathTokenCreature, patient)
    return DeathTokenCare(body).tended(skill, play) if body.tokens.total else body


def _stay_down(creature: Creature, play: Play) -> Creature:
    return DeathTokenCare(cast(DeathTokenCreature, creature)).lying_low(play)


class AddonStudy(Study[B], frozen=True, tag="addons"):
    """Two add-ons only offer a choice, so their curves are of the choice being taken."""

    aid_skill: Skill = 2

    def answers(self) -> Iterator[Findings | None]:
        system = DeathTokenSystem()
        body, own = system.lab_creature(self.subject), DeathTokenOptions.of(self.book)
        uses: dict[Addon, Rule] = {"first_aid": partial(_first_aid, self.aid_skill), "stay_down": _stay_down}
        runs: Runs = {AS_PLAYED: (body, answers(system.case({body: 1.0}, self.book, self.threat, self.rounds)))}
        for addon in ADDONS:
            on = addon in uses or addon not in own.addons
            options = own.switched(addon, on)
            case = system.case({body: 1.0}, options.within(self.book), self.threat, self.rounds)
            along = [
                addon_title(one) for one in ADDONS if one != addon and (one in options.addons) != (one in own.addons)
            ]
            name = f"{addon_title(addon)} {'used' if addon in uses else 'on' if on else 'off'}"
            run = simulated(case, uses[addon]) if addon in uses else answers(case)
            runs[f"{name} (and {listed(along)})" if along else name] = (body, run)
        used = (
            f"First Aid used: an ally of skill {self.aid_skill} tries it each round. Stay Down used: from the first "
            "Bleed or Trauma. In every other curve neither is used, which is the same as off."
        )
        return compared_findings(runs, f"{self.assumes} {used}")
