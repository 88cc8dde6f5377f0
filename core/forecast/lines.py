"""Drawing up both sides for a batch of fights: how many come, with what hit points, and who is surprised."""

import numpy as np

from core.creature import Creature
from core.dice.notation import Notation, parse
from core.forecast.muster import Muster, Tactics
from core.forecast.paths import Numbers, Paths
from core.forecast.ranks import Ranks


def rolled(notation: Notation, count: int, paths: Paths) -> Numbers:
    amount, totals = parse(notation), np.zeros(count, np.int64)
    for sides in amount.dice:
        totals += paths.rng.integers(1, abs(sides) + 1, count) * (1 if sides > 0 else -1)
    return totals * amount.times + amount.bonus


def drawn_up(muster: Muster, tactics: Tactics, paths: Paths, fights: int) -> tuple[Ranks, Ranks, Numbers]:
    """The party, the foes, and the round in which each foe comes: 0 if its group's dice came up short."""
    sheets: list[Creature] = []
    states, comes = [], []
    for group in muster.foes:
        foe, cells = group.creature, group.most * fights
        sheets += [foe] * group.most
        if group.roll_hp is None:
            states.append(np.full(cells, paths.number(foe)))
        else:
            hps, places = np.unique(np.maximum(rolled(group.roll_hp, cells, paths), 1), return_inverse=True)
            states.append(np.array([paths.number(foe.but(hp=hp, max_hp=hp)) for hp in hps.tolist()]).take(places))
        there = np.arange(group.most)[:, None] < np.maximum(rolled(group.count, fights, paths), 1)
        comes.append(there * muster.comes_in(foe))
    foes = Ranks(sheets, np.concatenate(states).astype(np.int32).reshape(-1, fights), paths, False)
    numbers = np.array([[paths.number(one)] for one in muster.party], np.int32)
    party = Ranks(list(muster.party), numbers.repeat(fights, axis=1), paths, tactics.finish_fallen)
    party.here[:] = True
    party.recount(np.arange(fights))
    foes.members += muster.fight.cleared.get("foes", 0) if muster.fight else 0
    for side, ranks in (("party", party), ("foes", foes)):
        caught = rolled("1d6", fights, paths) <= 2 if muster.surprise == "roll" else muster.surprise == side
        ranks.off_guard[:] = np.array([[one.off_guard] for one in ranks.sheets]) | caught
    return party, foes, np.concatenate(comes)
