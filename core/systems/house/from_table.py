"""The commonest house rule, made from its table alone: at 0 HP, roll on this."""

import re

from core.rules.tables import Row, Table
from core.systems.house.language import LARGEST_NUMBER
from core.systems.house.rule import HouseRule, RuleAction, SharedRule

_TABLE = "death_table"
_USUAL_DICE = (4, 6, 8, 10, 12, 20, 100)


_HEADING = re.compile(r"(?i)(?<!\w)(?:[1-9][0-9]?)?d(?:100|20|12|10|8|6|4)(?!\w)")
_ROW = re.compile(r"(?m)^\W*[0-9]+(?![0-9]*[dD][0-9])")


def dice_for(pasted: str, lowest: int | None, table: Table) -> str:
    """The roll that heads the table, or else the likeliest for its range. `lowest` is None for "2 or less"."""
    if named := _HEADING.search(_ROW.split(pasted)[0]):
        return named[0].lower()
    first, highest = table[0].upto, table[-1].upto
    if lowest is None:
        lowest = first if 1 < first < 6 and highest / first in (4, 6) else min(1, first)
    if re.search(rf"(?i)\b{highest} ?(?:\+|or (?:more|higher|above|over))", pasted) and 1 <= lowest < 6:
        highest = next((lowest * sides for sides in _USUAL_DICE if lowest * sides >= highest), highest)
    return _dice_over(lowest, highest)


def _dice_over(lowest: int, highest: int) -> str:
    if (lowest, highest) == (11, 66):
        return "10 * d6 + d6"
    if 1 < lowest < 6 and highest / lowest in _USUAL_DICE:
        return f"{lowest}d{highest // lowest}"
    sides = max(2, min(1000, highest - lowest + 1))
    return f"d{sides}" + (f" {'+' if lowest > 1 else '-'} {abs(lowest - 1)}" if lowest != 1 else "")


def _played(row: Row) -> Row:
    """A countdown or a lowered score becomes the row's own lines."""
    lines = [f"rounds_left = max(1, {str(row.dies_in).replace('x', ' * ')})"] if row.dies_in is not None else []
    lines += [f"{row.ability} -= d4"] if row.ability else []
    return Row(row.upto, row.text, conditions=row.conditions, lost=row.lost, dead=row.dead, do=tuple(lines))


def _counting_down(rounds: int) -> tuple[str, ...]:
    return "if not rounds_left: stop", f"rounds_left -= {rounds}", 'if not rounds_left: die "Of their wounds"'


def rule_from_table(name: str, table: Table, dice: str) -> SharedRule:
    rulings = ["At 0 HP a character is down until healed, and rolls again for each further blow."]
    rulings += ["A row that lowers a score lowers it by d4."] * any(row.ability for row in table)
    rule = HouseRule(
        "My death table",
        f"At 0 HP, roll {dice} on the table.",
        rulings=tuple(rulings),
        left_to_the_gm=("The Pain, Bleed and Trauma in its rows.",) * any(row.has_tokens for row in table),
        down="hp == 0",
        hit=(f"if hp == 0: table {_TABLE} at {dice}",),
    )
    if any(row.dies_in is not None for row in table):
        rule = rule.but(
            rulings=(*rulings, "Healing or binding stops a countdown."),
            tracks={"rounds_left": LARGEST_NUMBER},
            failing="rounds_left",
            turn=_counting_down(1),
            ten_minutes=_counting_down(60),
            healed=("rounds_left = 0",),
            actions=(RuleAction("Bind wounds", "ally", "rounds_left", ("rounds_left = 0",)),),
        )
    return SharedRule(name, rule, {_TABLE: tuple(map(_played, table))})
