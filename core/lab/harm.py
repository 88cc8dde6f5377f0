"""One character under one threat: across the harm systems, and with each Death Token add-on on and off."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Self, cast

from msgspec import Meta, structs

from core.actions.roster import read_creature
from core.creature import Creature
from core.doom.hours import PRIME, VIGIL, PoolDice, hour_name
from core.harm.death_tokens.addons import ADDONS, Addon, addon_title
from core.harm.death_tokens.bearer import TokenBearer
from core.harm.hit_die.options import LADDER, Size
from core.harm.registry import SYSTEMS
from core.lab.findings import Findings
from core.odds.case import Case, Survival
from core.odds.curves import compared
from core.odds.leads import Rule
from core.odds.simulation import simulated
from core.odds.survival import answers
from core.odds.threat import Threat
from core.play import Play
from core.record import Modifier, Positive, Record
from core.rulebook import Rulebook
from core.words import listed

Runs = dict[str, tuple[Creature, Iterator[Survival | None]]]
_YOURS = "As you play it"
_TITLES = ("Still alive", "Still standing")
Skill = Annotated[int, Meta(ge=1, le=5)]


class Subject(Record, frozen=True):
    """An unhurt character, with a number for whatever any system asks."""

    hp: Positive = 8
    hit_die: Size = 8
    ac: Modifier = 14
    save_death: Modifier = 12
    endurance: Annotated[int, Meta(ge=0, le=99)] = 3
    pool: PoolDice = 3
    hour: Annotated[int, Meta(ge=1, lt=VIGIL)] = PRIME

    def like(self, creature: Creature) -> Self:
        """With whichever of these numbers the creature has."""
        return self.but(
            hp=creature.max_hp or self.hp,
            hit_die=creature.hit_die if creature.hit_die in LADDER else self.hit_die,
            ac=creature.usual_armour_class(),
            save_death=self.save_death if creature.save_death is None else creature.save_death,
            endurance=getattr(creature.abilities, "end", self.endurance),
            pool=creature.pool,
            hour=min(creature.doom or self.hour, VIGIL - 1),
        )

    def under(self, system: type[Creature]) -> Creature:
        keys = {"name": "The character", "hp": self.hp, "hit_die": self.hit_die, "ac": self.ac, "doom": self.hour}
        keys |= {"save_death": self.save_death, "pool": self.pool, "essence": 1}
        known = system.__struct_encode_fields__
        body = read_creature({"harm": system.__struct_config__.tag} | {k: v for k, v in keys.items() if k in known})
        if "end" in structs.asdict(body.abilities):
            return body.but(abilities=body.abilities.but(end=self.endurance))
        return body


class Study(Record, frozen=True):
    subject: Subject
    book: Rulebook
    threat: Threat
    rounds: Annotated[int, Meta(ge=1, le=100)] = 10
    assumes: str = ""

    def case(self, creature: Creature, book: Rulebook) -> Case:
        return Case({creature: 1.0}, book, self.threat, self.rounds)

    def together(self, runs: Runs, assumes: str) -> Iterator[Findings | None]:
        """Findings once every curve has an answer, and again whenever one is sharpened."""
        best: dict[str, Survival] = {}
        going = {name: run for name, (_, run) in runs.items()}
        while going:
            name = min(going, key=lambda one: best[one].trials if one in best else -1)
            odds = next(going[name], False)
            if odds is False:
                del going[name]
            elif isinstance(odds, Survival):
                best[name] = odds
                if len(best) == len(runs):
                    curves = [(one, creature, best[one]) for one, (creature, _) in runs.items()]
                    yield Findings(
                        tuple(compared(title, curves, assumes, "standing" in title, _YOURS) for title in _TITLES)
                    )
            yield None


class SystemStudy(Study, frozen=True, tag="systems"):
    def answers(self) -> Iterator[Findings | None]:
        one, perils = self.subject, sorted({swing.attack.peril for swing in self.threat.swings})
        assumes = (
            f"{self.assumes} Hit Die d{one.hit_die}, death save {one.save_death}, Delve END {one.endurance}; "
            f"Doom from {hour_name(one.hour)}, pool {one.pool}, Peril {listed(list(map(str, perils)))}."
        )
        bodies = [self.subject.under(system) for system in SYSTEMS.values()]
        return self.together({one.TITLE: (one, answers(self.case(one, self.book))) for one in bodies}, assumes)


def _first_aid(skill: int, patient: Creature, play: Play) -> Creature:
    return patient.tended(skill, play) if cast(TokenBearer, patient).tokens.total else patient


def _stay_down(creature: Creature, play: Play) -> Creature:
    return creature.lying_low(play)


class AddonStudy(Study, frozen=True, tag="addons"):
    """Two add-ons only offer a choice, so their curves are of the choice being taken."""

    aid_skill: Skill = 2

    def answers(self) -> Iterator[Findings | None]:
        body, own = self.subject.under(TokenBearer), self.book.rules.death_tokens
        uses: dict[Addon, Rule] = {"first_aid": partial(_first_aid, self.aid_skill), "stay_down": _stay_down}
        runs: Runs = {_YOURS: (body, answers(self.case(body, self.book)))}
        for addon in ADDONS:
            on = addon in uses or addon not in own.addons
            options = own.switched(addon, on)
            case = self.case(body, self.book.but(rules=self.book.rules.but(death_tokens=options)))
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
        return self.together(runs, f"{self.assumes} {used}")
