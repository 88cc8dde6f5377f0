"""The command bar's words for Death Tokens."""

from core.base.matching import one_of
from core.base.refusal import Refusal
from core.combat.names import creature
from core.combat.tabletop import Tabletop
from core.combat.verb import NUMBER, PreviewedAction, Verb, on_one
from core.systems.death_tokens.actions import FirstAid, GetUp, MoveTokens, Rage, StayDown
from core.systems.death_tokens.tokens import KINDS


def _aid(state: Tabletop, who: str, skill: str | None, by: str | None) -> PreviewedAction:
    patient, acting = creature(who, state), state.active
    helps = acting and acting.side == patient.side and acting is not patient and not acting.helpless()
    healer = creature(by, state) if by else acting if helps else None
    if skill is None:
        if not healer or healer.first_aid is None:
            raise Refusal("give the skill, as in: aid brann 2. Or put it on the healer's sheet.")
        skill = str(healer.first_aid)
    said = f"{healer.name} gives {patient.name} First Aid" if healer else f"First Aid for {patient.name}"
    return FirstAid(patient.id, int(skill), healer.id if healer else None), f"{said}, at skill {skill}"


def _tokens(state: Tabletop, who: str, count: str, kind: str) -> PreviewedAction:
    target, which = creature(who, state), one_of(kind, {str(name): name for name in KINDS}, "kind of token")
    return MoveTokens(target.id, which, int(count)), f"{int(count):+d} {which.title()} for {target.name}"


DEATH_TOKENS_VERBS = (
    Verb("aid", "WHO [SKILL] [by WHO]", "First Aid", r"(.+?)(?:\s+([0-9]{1,2}))?(?:\s+by\s+(.+))?", _aid),
    on_one("stay", "Stay Down", StayDown, "{} stays down"),
    on_one("up", "Get up", GetUp, "{} gets up"),
    on_one("rage", "Begin a rage", Rage, "{} rages"),
    on_one("calm", "End a rage", lambda target: Rage(target, on=False), "{} stops raging"),
    Verb("tokens", "WHO ±N KIND", "Beads in or out by hand", rf"(.+?)\s+{NUMBER}\s+(\D+)", _tokens),
)
