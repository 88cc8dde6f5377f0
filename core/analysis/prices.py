"""An outlook in words."""

from collections.abc import Sequence

from core.analysis.action_odds import ActionOdds
from core.base.words import percent
from core.campaign.assumption import SOON
from core.odds.case import Survival, method_of
from core.odds.peril import PerilOdds
from core.odds.severity import Severity
from core.rules.creature import Creature


def risk(odds: Survival) -> str:
    """The figure that the roster gives, and that every choice is priced in."""
    return odds.said(odds.worst[SOON - 1])


def risk_named(creature: Creature) -> str:
    return f"{creature.WORST_END} in {SOON} rounds"


def fate_named(fate: Severity, creature: Creature) -> str:
    return creature.WORST_END if fate == "knockout" and creature.WORST_END != Creature.WORST_END else fate


def fates_said(outlook: ActionOdds, creature: Creature) -> str:
    said = " · ".join(f"{fate_named(fate, creature)} {outlook.said(fate)}" for fate in outlook.fates)
    return f"{said} ({outlook.method})" if outlook.trials else said


def harms_said(outlook: ActionOdds, creature: Creature) -> str:
    """Only the fates that take it out of the fight."""
    grave = [fate for fate in outlook.fates if fate in ("knockout", "dying", "death")]
    return ", ".join(f"{fate_named(fate, creature)} {outlook.said(fate)}" for fate in grave) or "cannot fell them"


def turn_said(outlook: ActionOdds) -> str:
    """What their own end of turn adds, where it adds anything."""
    odds, fates = outlook.next_turn, outlook.fates
    if not odds or (odds.dead[0] <= fates.get("death", 0) + 1e-9 and odds.down[0] <= _down(outlook) + 1e-9):
        return ""
    return f"after their end of turn: down {odds.said(odds.down[0])}, dead {odds.said(odds.dead[0])}"


def _down(outlook: ActionOdds) -> float:
    return outlook.fates.get("knockout", 0) + outlook.fates.get("dying", 0)


def price_said(outlook: ActionOdds, now: Survival | None, creature: Creature) -> str:
    """What a choice does to the odds, and the chance that it kills by itself."""
    kills = [f"kills at once {outlook.said('death')}"] if "death" in outlook.fates else []
    change = f"{risk(now) if now else '…'} → {risk(outlook.soon) if outlook.soon else '…'}"
    simulated = f" ({outlook.soon.method})" if outlook.soon and outlook.soon.trials else ""
    return " · ".join([*kills, f"{risk_named(creature)}: {change}{simulated}"])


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


def blast_said(outlooks: Sequence[tuple[Creature, ActionOdds]]) -> str:
    """The deaths to expect, and the worst fate of each, the party first."""
    deaths = sum(outlook.fates.get("death", 0.0) for _, outlook in outlooks)
    worst = [
        f"{one.name}: {fate_named(fate, one)} {outlook.said(fate)}"
        for one, outlook in sorted(outlooks, key=lambda pair: pair[0].side != "party")
        for fate in list(outlook.fates)[-1:]
    ]
    rest = [f"{len(worst) - 6} more"] if len(worst) > 6 else []
    method = method_of(min((outlook.trials for _, outlook in outlooks if outlook.trials), default=0))
    return " · ".join([f"{deaths:.1f} of {len(outlooks)} die on average ({method})", *worst[:6], *rest])
