"""The odds of an action, and the price of a choice, in words."""

from collections.abc import Sequence
from typing import NamedTuple

from core.analysis.action_odds import ActionOdds
from core.analysis.forecast.choices import Dilemma
from core.analysis.forecast.tally import LOST, STEADY, Weighed
from core.base.words import percent, small_percent
from core.odds.case import method_of
from core.odds.peril import PerilOdds
from core.odds.severity import Severity
from core.rules.creature import Creature

# On the same luck, a difference of this much is worth a decimal place.
_TELLING = 0.003


def severity_named(severity: Severity, creature: Creature) -> str:
    return creature.WORST_END if severity == "knockout" and creature.stops_short_of_death() else severity


def severities_said(odds: ActionOdds, creature: Creature) -> str:
    said = " · ".join(f"{severity_named(severity, creature)} {odds.said(severity)}" for severity in odds.severities)
    return f"{said} ({odds.method})" if odds.trials else said


def harms_said(odds: ActionOdds, creature: Creature) -> str:
    """Only the severities that take it out of the fight."""
    grave = [severity for severity in odds.severities if severity in ("knockout", "dying", "death")]
    return (
        ", ".join(f"{severity_named(severity, creature)} {odds.said(severity)}" for severity in grave)
        or "cannot fell them"
    )


def turn_said(odds: ActionOdds) -> str:
    """What their own end of turn adds, where it adds anything."""
    turn, severities = odds.next_turn, odds.severities
    if not turn or (turn.dead[0] <= severities.get("death", 0) + 1e-9 and turn.down[0] <= _down(odds) + 1e-9):
        return ""
    return f"left as they are, after their turn: down {turn.said(turn.down[0])}, dead {turn.said(turn.dead[0])}"


def _down(odds: ActionOdds) -> float:
    return odds.severities.get("knockout", 0) + odds.severities.get("dying", 0)


class Shift(NamedTuple):
    """What a choice does to one chance."""

    name: str
    before: float
    after: float

    def _figures(self) -> tuple[str, str]:
        before, after = small_percent(self.before), small_percent(self.after)
        telling = before == after and abs(self.after - self.before) >= _TELLING
        return (f"{self.before:.1%}", f"{self.after:.1%}") if telling else (before, after)

    @property
    def sign(self) -> int:
        return 0 if abs(self.after - self.before) < 0.005 else 1 if self.after > self.before else -1

    def as_change(self) -> str:
        return f"{self.name} {' → '.join(self._figures())}"

    def against(self, instead: str = "") -> str:
        before, after = self._figures()
        return f"{self.name} {after} ({f'{before} {instead}'.strip()})"


def changes(dilemma: Dilemma, weighed: Weighed, who: str) -> list[Shift]:
    """To the risk of the one whose id is `who`, or else of a death in the party; and to the chance of defeat."""
    party, tallies = dilemma.taken.party, (weighed.otherwise, weighed.taken)
    place = next((place for place, one in enumerate(party) if one.id == who), None)
    if place is None:
        found = {"someone dies": [one.with_a_death for one in tallies]}
    else:
        found = {party[place].risk_named(): [one.risk(place, party[place]) for one in tallies]}
    if dilemma.taken.contested:
        found["defeat"] = [one.ends[LOST] for one in tallies]
    return [Shift(name, *(count / weighed.taken.fights for count in counts)) for name, counts in found.items()]


def price_said(dilemma: Dilemma, weighed: Weighed, who: str, brief: bool = False, alone: bool = False) -> str:
    """When `brief`, defeat is left out unless the choice moves it. When `alone`, so is the other way."""
    risk, *defeat = changes(dilemma, weighed, who)
    moved = [one for one in defeat if one.sign or not brief]
    if alone:
        said = [f"{one.name} {small_percent(one.after)}" for one in (risk, *moved)]
    elif dilemma.instead:
        said = [risk.against(dilemma.instead), *(one.against() for one in moved)]
    else:
        said = [one.as_change() for one in (risk, *moved)]
    if not brief and any(one.sign * risk.sign < 0 for one in defeat):
        said.append("the fallen are struck less")
    return "~" * (weighed.taken.fights < STEADY) + " · ".join(said)


def price_tone(dilemma: Dilemma, weighed: Weighed, who: str) -> str:
    """Good or grave only where it is so for the one and for the party alike."""
    signs = {one.sign for one in (*changes(dilemma, weighed, who), *changes(dilemma, weighed, ""))} - {0}
    return "muted" if len(signs) != 1 else "good" if signs == {-1} else "grave"


def kills_said(odds: ActionOdds | None) -> str:
    """To follow a price, where the action may kill by itself."""
    return f" · kills at once {odds.said('death')}" if odds and "death" in odds.severities else ""


def motif_price(without: PerilOdds, invoked: PerilOdds) -> str:
    """What invoking one more Motif does to a perilous roll."""
    hours = round(invoked.mean_hour - without.mean_hour, 2)
    said = [
        f"success {percent(without.outcome['success'])} → {percent(invoked.outcome['success'])}",
        f"Doom {hours:+.2f} hours on average".replace("-", "−") if hours else "no more Doom",
    ]
    if invoked.hours[-1] or without.hours[-1]:
        said.append(f"Vigil {percent(without.hours[-1])} → {percent(invoked.hours[-1])}")
    return " · ".join(said)


def blast_said(found: Sequence[tuple[Creature, ActionOdds]]) -> str:
    """The deaths to expect, and the worst severity of each, the party first."""
    deaths = sum(odds.severities.get("death", 0.0) for _, odds in found)
    worst = [
        f"{one.name}: {severity_named(severity, one)} {odds.said(severity)}"
        for one, odds in sorted(found, key=lambda pair: pair[0].side != "party")
        for severity in list(odds.severities)[-1:]
    ]
    rest = [f"{len(worst) - 6} more"] if len(worst) > 6 else []
    method = method_of(min((odds.trials for _, odds in found if odds.trials), default=0))
    return " · ".join([f"{deaths:.1f} of {len(found)} die on average ({method})", *worst[:6], *rest])
