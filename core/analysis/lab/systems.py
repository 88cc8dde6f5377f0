"""One character under one threat, across the harm systems."""

from collections.abc import Iterator

from core.base.words import listed
from core.odds.findings import Findings
from core.odds.study import SUBJECT_DICE, Runs, Study, Subject, compared_findings
from core.odds.survival import answers
from core.rules.creature import Creature
from core.rules.doom_track import VIGIL, hour_name
from core.systems.registry import HARM_SYSTEMS, CampaignRulebook, system_of


def subject_like(creature: Creature | None) -> Subject:
    """With whichever of the lab's numbers the creature has, and the usual ones for the rest."""
    usual = Subject(
        numbers={label: one for system in HARM_SYSTEMS.values() for label, one in system.lab_numbers(None).items()}
    )
    if not creature:
        return usual
    return usual.but(
        hp=creature.max_hp or usual.hp,
        hit_die=creature.hit_die if creature.hit_die in SUBJECT_DICE else usual.hit_die,
        ac=creature.usual_armour_class(),
        save_death=usual.save_death if creature.save_death is None else creature.save_death,
        pool=creature.pool,
        hour=min(creature.doom or usual.hour, VIGIL - 1),
        numbers=usual.numbers | system_of(creature).lab_numbers(creature),
    )


class SystemStudy(Study[CampaignRulebook], frozen=True, tag="systems"):
    def answers(self) -> Iterator[Findings | None]:
        one, perils = self.subject, sorted({swing.attack.peril for swing in self.threat.swings})
        numbers = "".join(f", {label} {number}" for label, number in one.numbers.items())
        assumes = (
            f"{self.assumes} Hit Die d{one.hit_die}, death save {one.save_death}{numbers}; "
            f"Doom from {hour_name(one.hour)}, pool {one.pool}, Peril {listed(list(map(str, perils)))}."
        )
        runs: Runs = {}
        for system in HARM_SYSTEMS.values():
            body = system.lab_creature(one)
            runs[body.TITLE] = (body, answers(system.case({body: 1.0}, self.book, self.threat, self.rounds)))
        return compared_findings(runs, assumes)
