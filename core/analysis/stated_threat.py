"""The threat that the GM has stated for the survival chart."""

from core.base.words import counted
from core.campaign.state import State
from core.combat.order import other
from core.odds.threat import Swing, Threat, attacks_of
from core.rules.creature import Creature


def threat_to(target: Creature, state: State) -> Threat:
    assumed = state.threat
    if assumed.source == "peril":
        return Threat((Swing(assumed.attack, 1.0, perilous=True),) * (assumed.attacks if target.doom else 0))
    if assumed.source == "custom":
        return Threat((Swing(assumed.attack, assumed.hit_percent / 100),) * assumed.attacks, assumed.spares_fallen)
    return Threat(attacks_of(_standing_enemies(target, state), 1, state.book), assumed.spares_fallen)


def stated(target: Creature, state: State, everyone: bool = False) -> str:
    assumed, attack = state.threat, state.threat.attack
    if assumed.source == "peril":
        if everyone:
            return (
                f"{counted(assumed.attacks, 'perilous roll')} a round at Peril {attack.peril}, for those with a track"
            )
        if not target.doom:
            return "Perilous rolls, which need a Doom track: present wounds alone"
        return (
            f"{counted(assumed.attacks, 'perilous roll')} a round, pool {target.pool}, Peril {attack.peril}, no Motifs"
        )
    if assumed.source == "custom":
        harm = f"{attack.damage} {attack.type}" if target.TAKES_DAMAGE or everyone else f"Peril {attack.peril}"
        said = f"{counted(assumed.attacks, 'attack')} a round, {harm}, hitting {assumed.hit_percent}%"
    elif count := len(attacks_of(_standing_enemies(target, state), 1, state.book)):
        whose = "The foes'" if target.side == "party" else "The party's"
        spread = "all at each in turn" if everyone else "all at this one"
        said = f"{whose} {counted(count, 'attack')} a round, {spread}"
    elif _standing_enemies(target, state):
        return "No standing enemy has an attack on its sheet: present wounds alone, with no healing"
    else:
        return "No enemy is attacking: present wounds alone, with no healing"
    return (
        f"{said}; no healing; no attacker falls; the fallen {'spared' if state.threat.spares_fallen else 'struck too'}"
    )


def _standing_enemies(target: Creature, state: State) -> tuple[Creature, ...]:
    return state.standing(other(target.side))
