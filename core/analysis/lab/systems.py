"""One character under one threat, across the harm systems."""

from collections.abc import Iterator
from typing import Any

from msgspec import field

from core.base.words import listed
from core.odds.findings import Findings
from core.odds.study import SUBJECT_DICE, Runs, Study, Subject, compared_findings
from core.odds.survival import answers
from core.rules.abilities import Abilities
from core.rules.creature import Creature
from core.rules.doom_track import VIGIL, hour_name
from core.systems.registry import HARM_SYSTEMS, OWN_RULE, CampaignRulebook, OwnRuleCreature, PortableRule, system_of


def _further(creature: Creature) -> dict[str, Any]:
    scores = creature.abilities if isinstance(creature.abilities, Abilities) else Abilities()
    keys = HARM_SYSTEMS[OWN_RULE].kit_keys({"ac": creature.usual_armour_class()})
    keys |= {"armour": creature.armour} if isinstance(creature, OwnRuleCreature) else {}
    return keys | {"level": creature.level, "abilities": scores.scores()}


def subject_like(creature: Creature | None) -> Subject:
    """With whichever of the lab's numbers the creature has, and the usual ones for the rest."""
    usual = Subject(
        numbers={label: one for system in HARM_SYSTEMS.values() for label, one in system.lab_numbers(None).items()}
    )
    if not creature:
        return usual.but(further=HARM_SYSTEMS[OWN_RULE].kit_keys({"ac": usual.ac}))
    return usual.but(
        hp=creature.max_hp or usual.hp,
        hit_die=creature.hit_die if creature.hit_die in SUBJECT_DICE else usual.hit_die,
        ac=creature.usual_armour_class(),
        save_death=usual.save_death if creature.save_death is None else creature.save_death,
        pool=creature.pool,
        hour=min(creature.doom or usual.hour, VIGIL - 1),
        numbers=usual.numbers | system_of(creature).lab_numbers(creature),
        further=_further(creature),
    )


class SystemStudy(Study[CampaignRulebook], frozen=True, tag="systems"):
    # The built-in systems, or None for all of them; and house rules, each under its name in the legend.
    systems: tuple[str, ...] | None = None
    own_rules: dict[str, PortableRule] = field(default_factory=dict)

    def answers(self) -> Iterator[Findings | None]:
        one, runs = self.subject, Runs()
        for title, shared in self.own_rules.items():
            book, system = shared.within(self.book), HARM_SYSTEMS[OWN_RULE]
            body = system.lab_creature(one).but(rule=shared.name).settled(book)
            runs[title] = (body, answers(system.case({body: 1.0}, book, self.threat, self.rounds)))
        for name, system in HARM_SYSTEMS.items():
            if name != OWN_RULE and (self.systems is None or name in self.systems):
                body = system.lab_creature(one)
                runs[body.TITLE] = (body, answers(system.case({body: 1.0}, self.book, self.threat, self.rounds)))
        return compared_findings(runs, self._assumed())

    def _assumed(self) -> str:
        one, perils = self.subject, sorted({swing.attack.peril for swing in self.threat.swings})
        numbers = "".join(f", {label} {number}" for label, number in one.numbers.items())
        said = (
            (
                f"{self.assumes} Hit Die d{one.hit_die}, death save {one.save_death}{numbers}; "
                f"Doom from {hour_name(one.hour)}, pool {one.pool}, Peril {listed(list(map(str, perils)))}."
            )
            if self.systems is None
            else self.assumes
        )
        if self.own_rules:
            body = HARM_SYSTEMS[OWN_RULE].lab_creature(one)
            scores = ", ".join(f"{name.upper()} {body.abilities.score(name)}" for name in ("str", "con"))
            said += f" For house rules: level {body.level}, armour {body.armour}, {scores}, and no help."
        return said
