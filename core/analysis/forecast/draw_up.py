"""Drawing up both sides for a batch of fights: how many come, with what hit points, and who is surprised."""

import numpy as np

from core.analysis.forecast.roll_trees import Numbers, RollTrees
from core.analysis.forecast.setup import FightSetup, Tactics
from core.analysis.forecast.side_arrays import SideArrays
from core.dice.notation import Notation, parse
from core.rules.creature import Creature


def rolled(notation: Notation, count: int, paths: RollTrees) -> Numbers:
    amount, totals = parse(notation), np.zeros(count, np.int64)
    for sides in amount.dice:
        totals += paths.rng.integers(1, abs(sides) + 1, count) * (1 if sides > 0 else -1)
    return totals * amount.times + amount.bonus


def drawn_up(
    setup: FightSetup, tactics: Tactics, paths: RollTrees, fights: int
) -> tuple[SideArrays, SideArrays, Numbers]:
    """The party, the foes, and the round in which each foe comes: 0 if its group's dice came up short."""
    sheets: list[Creature] = []
    states, comes = [], []
    for group in setup.foes:
        foe, cells = group.creature, group.most * fights
        sheets += [foe] * group.most
        if group.roll_hp is None:
            states.append(np.full(cells, paths.number(foe)))
        else:
            hps, places = np.unique(np.maximum(rolled(group.roll_hp, cells, paths), 1), return_inverse=True)
            states.append(np.array([paths.number(foe.but(hp=hp, max_hp=hp)) for hp in hps.tolist()]).take(places))
        there = np.arange(group.most)[:, None] < np.maximum(rolled(group.count, fights, paths), 1)
        comes.append(there * setup.comes_in(foe))
    foes = SideArrays(sheets, np.concatenate(states).astype(np.int32).reshape(-1, fights), paths, False)
    numbers = np.array([[paths.number(one)] for one in setup.party], np.int32)
    party = SideArrays(list(setup.party), numbers.repeat(fights, axis=1), paths, tactics.finish_fallen)
    party.here[:] = True
    party.recount(np.arange(fights))
    foes.members += setup.fight.cleared.get("foes", 0) if setup.fight else 0
    for side, ranks in (("party", party), ("foes", foes)):
        caught = rolled("1d6", fights, paths) <= 2 if setup.surprise == "roll" else setup.surprise == side
        ranks.off_guard[:] = np.array([[one.off_guard] for one in ranks.sheets]) | caught
    return party, foes, np.concatenate(comes)
