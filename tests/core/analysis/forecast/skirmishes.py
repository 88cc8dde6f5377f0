"""Fights made up at random, and the two forms of the forecast side by side."""

import random
from functools import partial

from msgspec import structs

from core.analysis.forecast.fast.built import Loop
from core.analysis.forecast.fast.lineup import lessons_for, planned
from core.analysis.forecast.questions import Forecast
from core.analysis.forecast.reference import ReferenceFight
from core.analysis.forecast.setup import FightSetup, FirstMove
from core.base.refusal import unless_refused
from core.base.validation import checked, plain
from core.campaign.actions.registry import read_action
from core.campaign.encounter import Encounter
from core.campaign.tactics import Tactics
from core.dice.sources import RandomDice
from core.prep.bestiary import shipped
from core.rules.condition import Condition
from core.rules.play import Play
from core.rules.spellbook import built_in_powers
from core.systems.death_tokens.options import ADDONS
from tests.playing import (
    GHOUL,
    GOBLIN,
    HOUSE_RULES,
    LEGAL_ADDON_SETS,
    SHEETS,
    Game,
    library,
    some_defences,
    some_weapons,
)

ARMED = {"side": "party", "attacks": [{"damage": "1d6"}], "ac": 12}
SURE = {"attack_bonus": 30, "attacks": [{"damage": 50}]}
SWITCHES = [name for name, kind in Tactics.__annotations__.items() if kind is bool]


def setup(party, *groups, surprise="nobody", abreast=None, **keys):
    named = {"name": "Test", "groups": list(groups), "surprise": surprise, "abreast": abreast}
    state = Game(*party, **keys).state
    for name in {one["creature"].get("rule") for one in groups} & HOUSE_RULES.keys():
        state = HOUSE_RULES[name].within(state)
    return FightSetup.against(checked(named, Encounter), state)


def fast(setup, fights=4000, seed=1, **tactics):
    return list(filter(None, Forecast(setup, Tactics(**tactics), fights, seed).answers()))[-1]


def some_tactics(rng):
    keys = {key: rng.random() < 0.4 for key in SWITCHES} | {"morale": rng.random() < 0.7, "retreat": rng.random() < 0.2}
    return Tactics(**keys, aid_skill=rng.choice([0, 0, 3]), cures=rng.choice([0, 0, 2]))


def some_rules(rng, initiative):
    return {
        "combat": {"initiative": initiative, "slow_spells": rng.random() < 0.3},
        "death_tokens": {"addons": list(rng.choice([ADDONS, ADDONS, rng.choice(LEGAL_ADDON_SETS)]))},
        "save_or_die": {"massive_damage": rng.random() < 0.5},
        "hit_die": {"scaled": rng.random() < 0.5},
        "delve": {"vulnerable_threshold": rng.random() < 0.5},
    }


def some_sheet(rng, harm, name, side):
    sheet = SHEETS[harm] | {"name": name, "side": side, "ac": rng.randint(9, 15), "attacks": some_weapons(rng)}
    sheet |= some_defences(rng) if rng.random() < 0.5 else {"rank": rng.choice(["front", "back"])}
    if "hp" in sheet:
        sheet |= {"hp": rng.randint(1, 6), "max_hp": 8}
    if harm == "delve":
        sheet |= {"heroics": rng.choice([0, 2])}
    if harm == "house":
        sheet |= {"rule": rng.choice(["every_moment", rng.choice(list(HOUSE_RULES))]), "armour": rng.randint(0, 1)}
    if harm == "doom":
        sheet |= {"doom": rng.choice([2, 6])}
    if rng.random() < 0.2:
        sheet |= {"first_aid": 3}
    if rng.random() < 0.15:
        sheet |= {"surprises": 4}
    names = rng.sample(list(built_in_powers()), rng.choice([0, 0, 1, 3]))
    return sheet | {"powers": [library(one, uses=rng.randint(1, 2)) for one in names]}


def some_setup(rng, harm, initiative):
    systems = [harm, harm, rng.choice([harm, *SHEETS]), "death_tokens"][: rng.randint(2, 4)]
    party = [some_sheet(rng, one, f"Hero {letter}", "party") for one, letter in zip(systems, "ABCD", strict=False)]
    monsters = list(shipped().values())
    groups = [
        {"creature": GOBLIN | {"morale": rng.choice([5, 7])}, "count": rng.choice([2, "1d3"]), "roll_hp": "1d6"},
        {"creature": some_sheet(rng, rng.choice(["classic", harm]), "Rival", "foes") | {"morale": 8}},
        {"creature": GHOUL | {"kinds": ["undead"], "level": 2, "arrives": rng.choice([1, 3])}, "count": "1d2"},
        {"creature": plain(rng.choice(monsters).creature()) | {"hp": 9, "max_hp": 9}},
    ]
    return setup(
        party,
        *rng.sample(groups, rng.randint(1, 3)),
        surprise=rng.choice(["nobody", "roll", "party", "foes"]),
        abreast=rng.choice([None, 1, 2]),
        rules=some_rules(rng, initiative),
    )


def part_way(rng, begun, tactics):
    """The table in the middle of one of its fights, with some conditions that are counted on others' turns."""
    fight = ReferenceFight(begun, tactics, 99, 1)
    state = rng.choice([one.after for one in fight.steps if one.after.fight])
    for one in rng.sample(state.creatures, 2):
        keys = rng.choice([{"disabling": True}, {"ac": -4}, {"attack": 3}, {"hurts": "1d2"}])
        lasting = {"name": "hexed", "rounds": rng.randint(1, 3), "on": rng.choice(state.creatures).id} | keys
        state = state.with_creature(one.but(conditions=(*one.conditions, checked(lasting, Condition))))
    return state


def some_move(rng, state):
    """A choice that the table allows just now, or None."""
    party = [one for one in state.on_side("party") if not one.dead]
    here = [one.id for one in state.creatures if one.present and not one.dead]
    moves = []
    for one in party:
        moves += [
            {
                "action": "power",
                "by": one.id,
                "power": power.name,
                "targets": rng.sample(here, rng.choice([1, len(here)])),
            }
            for power in one.powers
        ]
        moves += [{"action": action, "target": one.id} for action in ("stay_down", "get_up", "rage", "heroic_save")]
        moves += [{"action": "house", "target": one.id, "name": "Bind", "by": rng.choice(party).id}]
        moves += [{"action": "first_aid", "target": one.id, "skill": 3, "by": rng.choice(party).id}]
        moves += [
            {"action": "damage", "target": one.id, "amount": "1d8", "heroic_save": getattr(one, "heroics", 0) > 1}
        ]
    for keys in rng.sample(moves, len(moves)):
        action = read_action(keys)
        if unless_refused(partial(action.apply, state, Play(state.book, RandomDice(1)))):
            return FirstMove(action)
    return None


def _flat(sheets):
    """A condition that outlasts all that is played is not counted down by the loop."""
    flat = {f"{who}.{key}": value for who, sheet in sheets for key, value in structs.asdict(sheet).items()}
    return {
        key: [one.but(rounds=one.rounds and min(one.rounds, 60)) for one in value]
        if key.endswith(".conditions")
        else value
        for key, value in flat.items()
    }


def disagreement(setup, tactics, fights, form=Loop):
    """The first fight in which the loop parts from the table's actions, in words; or ""."""
    sheets = setup.sheets(tactics)
    lessons = lessons_for(setup, tactics, sheets)
    learner, loop = lessons.learner, form(planned(setup, tactics, 7, sheets, lessons))
    for number in range(1, fights + 1):
        told = ReferenceFight(setup, tactics, 7, number)
        theirs = _flat((one.id, learner.key(one)) for one in told.at_the_end.creatures if one.present)
        theirs |= {"end": told.end, "rounds": told.rounds, "draws": told.luck.draws}
        theirs["dead"] = [one.id for one in told.state.creatures if one.side == "party" and one.dead]
        loop.fight(number)
        ours = _flat((one.id, learner.states[one.body.number]) for one in loop.everyone if one.here)
        loop.aftermath()
        ours |= {"end": loop.end, "rounds": loop.rounds, "draws": learner.luck.draws}
        ours["dead"] = [one.id for one in loop.everyone if one.party and one.body.dead]
        if parted := [
            f"{key}: {ours.get(key)}, not {theirs.get(key)}"
            for key in ours | theirs
            if ours.get(key) != theirs.get(key)
        ]:
            return f"fight {number}: {'; '.join(parted)}"
    return ""


def cases(harm, initiative, seed):
    """A fight from its start, the same from part way through, and then with a choice made first."""
    rng = random.Random(f"{harm} {initiative} {seed}")
    begun, tactics = some_setup(rng, harm, initiative), some_tactics(rng)
    yield begun, tactics
    state = part_way(rng, begun, tactics)
    yield FightSetup.at_the_table(state), tactics
    holds_out = tuple(one.id for one in state.on_side("party") if rng.random() < 0.3)
    yield (
        FightSetup.at_the_table(state).but(
            first=some_move(rng, state), fight_on=holds_out, care_waits=holds_out[::2], fleeing=rng.random() < 0.1
        ),
        tactics,
    )
