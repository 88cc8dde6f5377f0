"""The commonest house rule, made from its table alone: at 0 HP, roll on this."""

from core.rules.tables import Row, Table
from core.systems.house.rule import HouseRule, RuleAction, SharedRule

_TABLE = "death_table"
_USUAL_DICE = (4, 6, 8, 10, 12, 20, 100)


def dice_for(lowest: int, highest: int) -> str:
    """The roll that a table of this range is most likely meant for."""
    if (lowest, highest) == (11, 66):
        return "10 * d6 + d6"
    if 1 < lowest < 6 and highest / lowest in _USUAL_DICE:
        return f"{lowest}d{highest // lowest}"
    sides = max(2, min(1000, highest - lowest + 1))
    return f"d{sides}" + (f" {'+' if lowest > 1 else '-'} {abs(lowest - 1)}" if lowest != 1 else "")


def _played(row: Row) -> Row:
    """A countdown or a lowered score becomes the row's own lines."""
    lines = [f"rounds_left = max(1, {row.dies_in})"] if row.dies_in is not None else []
    lines += [f"{row.ability} -= d4"] if row.ability else []
    return Row(row.upto, row.text, conditions=row.conditions, lost=row.lost, dead=row.dead, do=tuple(lines))


def rule_from_table(name: str, table: Table, lowest: int) -> SharedRule:
    rulings = ["At 0 HP a character is down until healed, and rolls again for each further blow."]
    rulings += ["A row that lowers a score lowers it by d4."] * any(row.ability for row in table)
    rule = HouseRule(
        "My death table",
        "At 0 HP, roll on the table.",
        rulings=tuple(rulings),
        left_to_the_gm=("The Pain, Bleed and Trauma in its rows.",) * any(row.has_tokens for row in table),
        down="hp == 0",
        hit=(f"if hp == 0: table {_TABLE} at {dice_for(lowest, table[-1].upto)}",),
    )
    if any(row.dies_in is not None for row in table):
        rule = rule.but(
            rulings=(*rulings, "Healing or binding stops a countdown."),
            tracks={"rounds_left": 99},
            failing="rounds_left",
            turn=("if not rounds_left: stop", "rounds_left -= 1", 'if not rounds_left: die "Of their wounds"'),
            healed=("rounds_left = 0",),
            actions=(RuleAction("Bind wounds", "ally", "rounds_left", ("rounds_left = 0",)),),
        )
    return SharedRule(name, rule, {_TABLE: tuple(map(_played, table))})
