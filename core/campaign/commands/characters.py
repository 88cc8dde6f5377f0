"""The command bar's words for making a character."""

import re
from typing import Any, cast

from core.base.matching import fits, is_exactly, one_of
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
from core.systems.registry import CREATURE_TYPES, HARM_SYSTEMS, AnyCreature

_EXAMPLE = "Try: new Brann fighter 2, hp 9, ac 15, str 16, axe 1d8"


def _callings(state: State) -> dict[str, tuple[str, str]]:
    """In a mix, a calling brings its own game's harm system."""
    known: dict[str, tuple[str, str]] = {}
    for harm in (state.usual_system, *(() if state.game else HARM_SYSTEMS)):
        for name in callings(state, harm):
            known.setdefault(name, (name, harm))
    return known


def _is_calling_elsewhere(word: str, state: State) -> bool:
    return any(is_exactly(word, name) for harm in HARM_SYSTEMS for name in callings(state, harm))


def _who(text: str, state: State) -> tuple[str, tuple[str, str] | None, int]:
    """A name, a class with its harm system, and a level, any of which may be left out."""
    words, known = text.split(), _callings(state)
    level = int(words.pop()) if words and re.fullmatch("[0-9]{1,2}", words[-1]) else 1
    for size in (3, 2, 1):
        typed = " ".join(words[-size:])
        # A capital on a part of a word makes it a name: Hal is no halfling.
        meant = [name for name in known if is_exactly(typed, name) or (fits(typed, name) and not typed.istitle())]
        if len(words) >= size and len(typed) > 2 and meant:
            return " ".join(words[:-size]), one_of(typed, known, "class"), level
    if words and words[-1].islower() and (len(words) > 1 or _is_calling_elsewhere(words[-1], state)):
        raise unknown("class", words[-1], known)
    return " ".join(words), None, level


def _clause(text: str, state: State, harm: str, keys: dict[str, Any]) -> None:
    word, _, value = text.strip().rpartition(" ")
    old_school = has_classes(harm)
    if fold(value) in ("front", "back") and not word:
        keys["rank"] = fold(value)
    elif fold(word) in ("hp", "ac", *ABILITIES * old_school) and re.fullmatch("-?[0-9]{1,4}", value):
        if fold(word) == "hp" and not CREATURE_TYPES[harm].HAS_HP:
            raise Refusal(f"there are no hit points in {CREATURE_TYPES[harm].TITLE}.")
        if fold(word) == "hp" and int(value) < 1:
            raise Refusal("a new character needs at least 1 hit point.")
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
        _clause(clause, state, calling[1], keys)
    if "attacks" in keys:
        keys["attacks"] = canonical(as_alternatives(keys["attacks"]))
    one = new_character(state, calling[1], name, calling[0], level, keys)
    one = one.with_armour_class(keys["ac"]) if "ac" in keys else one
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
    said = f"Roll up {name or 'a character'}: {calling[0] if calling else 'any class'}, level {level}"
    named, harm = calling or (None, "")
    return RollCharacter(name or None, named, level, harm * (harm != state.usual_system)), said


CHARACTER_VERBS = (
    Verb(
        "new", "NAME CLASS [LEVEL][, hp N][, ac N][, WEAPON DICE]", "A character, with their class's kit", "(.+)", _new
    ),
    Verb("roll", "[NAME] [CLASS] [LEVEL]", "Roll up a character", "(.+)?", _roll),
)
