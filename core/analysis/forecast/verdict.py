"""A forecast in words."""

from collections.abc import Sequence

from core.analysis.forecast.gaps import Gap
from core.analysis.forecast.setup import MOST_ROUNDS, FightSetup
from core.analysis.forecast.tally import LOST, RAN, UNDECIDED, WON, Tally
from core.base.words import capital, counted, listed
from core.campaign.actions.policy import mends
from core.campaign.tactics import Tactics
from core.rules.combat_options import INITIATIVE
from core.systems.registry import care_of

# Each lead is for the first end whose share is at least so much.
_LEADS = (
    (WON, 0.9, "the party should win"),
    (WON, 0.65, "the party is likely to win"),
    (LOST, 0.9, "the party is all but beaten"),
    (LOST, 0.65, "the party is likely to be beaten"),
    (RAN, 0.5, "the party is likely to run"),
    (UNDECIDED, 0.5, f"neither side is likely to win in {MOST_ROUNDS} rounds"),
)


def verdict(setup: FightSetup, tally: Tally, gaps: Sequence[Gap] = ()) -> str:
    ends = (said for end, least, said in _LEADS if tally.ends[end] >= least * tally.fights)
    lead = f"{next(ends, 'it could go either way')} (defeat {tally.chance(tally.ends[LOST])})."
    living = [(tally.dies(place), one.name) for place, one in enumerate(setup.party) if not one.dead]
    most, name = max(living, key=lambda pair: pair[0])
    if 100 * tally.with_a_death < tally.fights:
        deaths = "The chance that anyone dies is under 1%."
    elif len(living) == 1:
        deaths = f"{name} dies in {tally.chance(most)} of fights."
    else:
        deaths = (
            f"Someone dies in {tally.chance(tally.with_a_death)} of fights, most often {name} ({tally.chance(most)})."
        )
    others = [(tally.worst[place], one) for place, one in enumerate(setup.party) if one.stops_short_of_death()]
    count, worst = max(others, key=lambda pair: pair[0], default=(0, None))
    if worst and 100 * count >= tally.fights:
        deaths += f" {worst.name} ends {worst.WORST_END} in {tally.chance(count)}."
    count, failing = max(zip(tally.failing, setup.party, strict=False), key=lambda pair: pair[0], default=(0, None))
    if failing and 100 * count >= tally.fights:
        deaths += f" Beyond that, {failing.name} is left dying, with no help that serves, in {tally.chance(count)}."
    if not setup.contested:
        lead = "no foe is left standing."
    if warning := warned(gaps):
        return f"{warning}. Leaving that aside, {lead} {deaths}"
    return f"{capital(lead)} {deaths}"


def warned(gaps: Sequence[Gap], most: int = 3) -> str:
    """Those that matter, or nothing."""
    texts = [gap.text for gap in gaps if gap.matters]
    return "; ".join([*texts[:most], *([f"and {len(texts) - most} more"] if len(texts) > most else [])])


def counted_on(setup: FightSetup, tactics: Tactics) -> str:
    """The few assumptions that most lower a character's risk."""
    said = [
        (tactics.stay_down and any(care_of(one).CAN_LIE_LOW for one in setup.party), "the badly hurt stay down"),
        (any(one.first_aid or any(map(mends, one.powers)) for one in setup.party), "healers heal"),
        (any(care_of(one).may_want_help(setup.book) for one in setup.party), "allies help the dying"),
        (setup.contested and not tactics.finish_fallen, "the fallen are spared"),
    ]
    return f"If {words}." if (words := listed([words for applies, words in said if applies])) else ""


def assumed(setup: FightSetup, tactics: Tactics) -> str:
    """All that the forecast takes for granted."""
    focus = [side for side, on in (("the foes", tactics.foes_focus), ("the party", tactics.party_focus)) if on]
    care = [f"has {counted(tactics.cures, 'cure')} of {tactics.cure}"] if tactics.cures else []
    care += [f"gives First Aid at skill {tactics.aid_skill}"] if tactics.aid_skill else []
    lying_low = "those whose wounds could kill them stay down" + " while half the party stands" * tactics.hold_the_line
    said = [
        f"Initiative: {INITIATIVE[setup.book.rules.combat.initiative].lower()}",
        *([f"{setup.abreast} abreast"] if setup.abreast else []),
        f"targets at random, but {listed(focus)} keep to one until it falls" if focus else "targets at random",
        "the foes strike the fallen too, and kill a beaten party" if tactics.finish_fallen else "the fallen are spared",
        "the foes check morale" if tactics.morale else "the foes never run",
        *(["the party runs once half are down"] if tactics.retreat else []),
        lying_low if tactics.stay_down else "nobody stays down",
        "powers and First Aid are as on the sheets",
        *([f"{setup.healer(tactics).name} also {listed(care)}"] if care and setup.party else []),
        "a Heroic Save is made against a blow that would fell" if tactics.heroics else "no Heroics",
        f"{MOST_ROUNDS} rounds at most.",
    ]
    return "; ".join(said)
