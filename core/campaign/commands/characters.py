"""The command bar's words for making a character."""

import re
from typing import Any, cast

from core.base.matching import fits, one_of
from core.base.refusal import Refusal, unknown, unless_refused
from core.base.validation import canonical
from core.base.words import fold, listed
from core.campaign.actions.campaign import RollDice
from core.campaign.actions.kits import callings, has_classes, new_character
from core.campaign.actions.recruit import RollCharacter
from core.campaign.actions.roster import AddCreature
from core.campaign.state import State
from core.combat.verb import PreviewedAction, Verb
from core.dice.notation import parse, stored
from core.rules.abilities import ABILITIES
from core.rules.blow import Attack
from core.rules.weapons import as_alternatives
from core.systems.registry import AnyCreature

_EXAMPLE = "Try: new Brann fighter 2, hp 9, ac 15, str 16, axe 1d8"


def _who(text: str, state: State) -> tuple[str, str | None, int]:
    """A name, a class and a level, any of which may be left out."""
    words, known = text.split(), {name: name for name in callings(state, state.usual_system)}
    level = int(words.pop()) if words and re.fullmatch("[0-9]{1,2}", words[-1]) else 1
    for size in (3, 2, 1):
        typed = " ".join(words[-size:])
        if len(words) >= size and len(typed) > 2 and any(fits(typed, name) for name in known):
            return " ".join(words[:-size]), one_of(typed, known, "class"), level
    if len(words) > 1:
        raise unknown("class", words[-1], known)
    return " ".join(words), None, level


def _clause(text: str, state: State, keys: dict[str, Any]) -> None:
    word, _, value = text.strip().rpartition(" ")
    old_school = has_classes(state.usual_system)
    if fold(value) in ("front", "back") and not word:
        keys["rank"] = fold(value)
    elif fold(word) in ("hp", "ac", *ABILITIES * old_school) and re.fullmatch("-?[0-9]{1,4}", value):
        if fold(word) == "hp":
            keys["max_hp"] = int(value)
        elif fold(word) == "ac":
            keys["ac"] = state.rules.combat.as_said(int(value))
        else:
            keys |= {"abilities": keys.get("abilities", {}) | {fold(word): int(value)}, "adds_abilities": True}
    elif word and fold(word) not in ("hp", "ac", *ABILITIES) and re.match("[0-9]*d[0-9]", fold(value)):
        keys["attacks"] = (*keys.get("attacks", ()), Attack(word, stored(value)))
    else:
        raise Refusal(f"“{text.strip()[:40]}” is not understood. {_EXAMPLE}")


def _new(state: State, text: str) -> PreviewedAction:
    who, *clauses = text.split(",")
    name, calling, level = _who(who, state)
    if not name or not calling:
        raise Refusal(f"give a name, and then a class: {listed(callings(state, state.usual_system), 'or')}. {_EXAMPLE}")
    keys: dict[str, Any] = {}
    for clause in filter(str.strip, clauses):
        _clause(clause, state, keys)
    if "attacks" in keys:
        keys["attacks"] = canonical(as_alternatives(keys["attacks"]))
    one = new_character(state, state.usual_system, name, calling, level, keys)
    said = [
        one.calling,
        f"{one.max_hp} {one.HP}" * one.HAS_HP,
        f"AC {state.rules.combat.as_said(one.usual_armour_class())}",
    ]
    said += [
        " or ".join(f"{attack.name} {attack.damage}" for attack in one.attacks),
        *(power.name for power in one.powers),
    ]
    return AddCreature(cast(AnyCreature, one)), f"Add {one.name}: {', '.join(filter(None, said))}"


def _roll(state: State, text: str | None) -> PreviewedAction:
    if text and unless_refused(lambda: parse(text).dice):
        return RollDice(stored(text)), f"Roll {parse(text)}"
    name, calling, level = _who(text or "", state)
    said = f"Roll up {name or 'a character'}: {calling or 'any class'}, level {level}"
    return RollCharacter(name or None, calling, level), said


CHARACTER_VERBS = (
    Verb(
        "new", "NAME CLASS [LEVEL][, hp N][, ac N][, WEAPON DICE]", "A character, with their class's kit", "(.+)", _new
    ),
    Verb("roll", "[NAME] [CLASS] [LEVEL]", "Roll up a character", "(.+)?", _roll),
)
