"""A rule's lines in plain words, for its editor and for the names of its rolls."""

from core.base.words import capital, listed
from core.rules.abilities import ABILITIES
from core.rules.classes import SAVES
from core.systems.house.language import COMPARISONS, Line, Statement, Term

# What each name that is not a track or a scratch number holds.
MEANINGS = {
    "hp": "hit points now",
    "max_hp": "maximum hit points",
    "level": "their level",
    "hit_die": "the size of their Hit Die",
    "armour": "armour points, from the sheet",
    **{name: f"their {name.upper()}" for name in ABILITIES},
    **{f"save_{name}": f"the d20 roll that saves against {name}" for name in SAVES},
    "damage": "the blow's damage",
    "before": "hit points before this",
    "excess": "damage beyond 0 HP",
    "healing": "the amount of healing",
    "won": "1 if the party won",
    "skill": "the helper's skill",
}
_NAMES = {"hp": "HP", "max_hp": "maximum HP", "before": "HP before", "hit_die": "Hit Die"}
_NAMES |= {name: name.upper() for name in ABILITIES} | {f"save_{name}": f"the save against {name}" for name in SAVES}
_SIGNS = {"==": "is", "!=": "is not", "<": "is under", ">": "is over", "<=": "is at most", ">=": "is at least"}
_SIGNS |= {"-": "−", "*": "×", "/": "÷"}
_LOOSENESS = {"or": 6, "and": 5, "not": 4, **dict.fromkeys(COMPARISONS, 3), "+": 2, "-": 2, "*": 1, "/": 1}


def said_name(name: str) -> str:
    return _NAMES.get(name, name.replace("_", " "))


def said_table(name: str) -> str:
    return f"the {name.replace('_', ' ').removesuffix(' table')} table"


def said_term(term: Term, within: float = 9) -> str:
    """It is bracketed if it binds more loosely than what it is `within`."""
    kind, value, parts = term
    if isinstance(value, tuple):
        return f"{value[0] if value[0] != 1 else ''}d{value[1]}"
    if isinstance(value, int) or kind == "name":
        return said_name(str(value))
    own = _LOOSENESS.get(value, 0)
    if value in ("min", "max"):
        said = f"the {'least' if value == 'min' else 'greatest'} of {listed([said_term(one, 2) for one in parts])}"
        return f"({said})" if within < 9 else said
    if value == "mod":
        return f"the {said_term(parts[0], 0)} modifier"
    if value == "dice":
        return f"{said_term(parts[0], 0)} dice of {said_term(parts[1], 0)} sides"
    if len(parts) == 1:
        said = f"not {said_term(parts[0], 0)}" if value == "not" else f"−{said_term(parts[0], 0)}"
    else:
        said = f"{said_term(parts[0], own)} {_SIGNS.get(value, value)} {said_term(parts[1], own - 0.5)}"
    return f"({said})" if own > within else said


def _said_statement(statement: Statement) -> str:
    does, name, term = statement
    value = said_term(term) if term else ""
    return {
        "=": f"{said_name(name)} becomes {value}",
        "+=": f"{said_name(name)} goes up by {value}",
        "-=": f"{said_name(name)} goes down by {value}",
        "stop": "skip the lines below",
        "table": f"read {said_table(name)} at {value}",
        "die": f"they die (“{name}”)",
        "say": f"say “{name}”",
        "injure": f"they carry an injury (“{name}”)",
        "lose": f"they lose the {name}",
    }[does]


def said_line(line: Line) -> str:
    then = "; ".join(map(_said_statement, line.then))
    return f"If {said_term(line.when)}: {then}." if line.when else f"{capital(then)}."
