"""The commands that start with a word. Each is declared here once, for the bar, its completion and its help."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from core.actions.action import Action
from core.actions.company import Bench, CheckLoyalty
from core.actions.doom import PerilousRoll, Place
from core.actions.downtime import PassTime
from core.actions.fight import EndTurn
from core.actions.house import Note
from core.actions.many import SavingThrow
from core.actions.morale import Flee
from core.actions.order import ActNow, Hide, SetInitiative
from core.actions.roster import AddCreature, RemoveCreature
from core.actions.supplies import Restock, Use
from core.actions.wounds import AddCondition, EndCondition, Raise, Restore
from core.combat.saves import SAVE_NAMES
from core.combat.turns import active
from core.commands.names import Ambiguous, creature, creatures, fits, one_of
from core.condition import Condition
from core.creature import Creature
from core.dice.notation import stored
from core.harm.death_tokens.actions import FirstAid, GetUp, MoveTokens, Rage, StayDown
from core.harm.death_tokens.tokens import KINDS
from core.harm.delve.actions import AttributeCheck, Exert, Sacrifice, Surge
from core.harm.delve.sheet import ATTRIBUTES
from core.harm.save_or_die.actions import BeginRecuperation
from core.refusal import Refusal
from core.state import State

# What Enter will do, and the words for it.
Meant = tuple[Action, str]
_NUMBER = r"([+-]?[0-9]{1,7})"


@dataclass(frozen=True)
class Verb:
    word: str
    takes: str
    help: str
    # What follows the word. Its groups are handed to `read`, after the state.
    pattern: str
    read: Callable[..., Meant]

    def meant(self, rest: str, state: State) -> Meant:
        if not (found := re.fullmatch(self.pattern, rest, re.IGNORECASE | re.DOTALL)):
            raise Refusal(f"{self.word} {self.takes}: {self.help[0].lower()}{self.help[1:]}.")
        return self.read(state, *found.groups())


def _on_one(word: str, help: str, action: Callable[[str], Action], said: str, dead: bool = False) -> Verb:
    def read(state: State, who: str) -> Meant:
        target = creature(who, state, dead)
        return action(target.id), said.format(target.name)

    return Verb(word, "WHO", help, "(.+)", read)


def _on_many(word: str, help: str, action: Callable[[tuple[str, ...]], Action], said: str) -> Verb:
    def read(state: State, who: str) -> Meant:
        targets = creatures(who, state)
        return action(tuple(one.id for one in targets)), said.format(state.named(targets))

    return Verb(word, "WHO…", help, "(.+)", read)


def _on_supply(word: str, help: str, action: Callable[[str], Action], said: str) -> Verb:
    def read(state: State, what: str) -> Meant:
        supplies = state.supplies_at_hand()
        twins = [one.name for one in supplies]
        owners = {one.id: f" {owner.name}" if (owner := state.by_id(one.owner)) else " party" for one in supplies}
        supply = one_of(
            what, {one.name + owners[one.id] * (twins.count(one.name) > 1): one for one in supplies}, "supply"
        )
        return action(supply.id), said.format(supply.name)

    return Verb(word, "SUPPLY", help, "(.+)", read)


def _aid(state: State, who: str, skill: str, by: str | None) -> Meant:
    patient, acting = creature(who, state), active(state)
    helps = acting and acting.side == patient.side and acting is not patient and not acting.helpless()
    healer = creature(by, state) if by else acting if helps else None
    said = f"{healer.name} gives {patient.name} First Aid" if healer else f"First Aid for {patient.name}"
    return FirstAid(patient.id, int(skill), healer.id if healer else None), f"{said}, at skill {skill}"


def _add(state: State, count: str | None, kind: str, hidden: str | None) -> Meant:
    if not (known := state.all_known_foes):
        raise Refusal("no foe is known yet. Add the first of each kind with Add foes.")
    foe = one_of(kind, known, "known foe")
    model = foe.creature.but(hidden=foe.creature.hidden or bool(hidden))
    seen = "hidden from the players" if model.hidden else "in the players' sight"
    return AddCreature(model, stored(count or 1), foe.roll_hp), f"Add {count or 1} {model.name}, {seen}"


def _name_then(who: str, rest: str, state: State) -> tuple[Creature, str]:
    """A name may run to several words, as Sir Aldous does. At least one word is left for what follows it."""
    target, words = creature(who, state), rest.split()
    while len(words) > 1 and fits(f"{who} {words[0]}", target.name):
        who = f"{who} {words.pop(0)}"
    return target, " ".join(words)


def _save(state: State, who: str, against: str, bonus: str | None) -> Meant:
    targets = creatures(who, state)
    save = one_of(against, SAVE_NAMES, "save")
    action = SavingThrow(tuple(one.id for one in targets), save, int(bonus or 0))
    return action, f"A save against {save}{f' at {bonus}' if bonus else ''} for {state.named(targets)}"


def _condition(state: State, who: str, name: str, span: str | None, days: str | None, on: str | None) -> Meant:
    target, name = _name_then(who, name, state)
    anchor = creature(on, state) if on else None
    name, aided = re.subn(r"(?i)\s+until\s+(first\s+)?aid$", "", name)
    count = int(span) if span else 1 if anchor else None
    condition = Condition(
        name.rstrip("!"),
        None if days else count,
        count if days else None,
        "first_aid" if aided else None,
        name.endswith("!"),
    ).but(on=anchor.id if anchor else None)
    said = f"{target.name}: {condition}{', unable to act' * condition.disabling}"
    return AddCondition(target.id, condition), said + (f", counted on {anchor.name}'s turn" if anchor else "")


def _clear(state: State, who: str, name: str) -> Meant:
    target, name = _name_then(who, name, state)
    ended = one_of(name, {one.name: one.name for one in target.conditions}, f"condition on {target.name} called")
    return EndCondition(target.id, ended), f"End {target.name}'s {ended}"


def _peril(state: State, who: str, peril: str, cut: str | None, motifs: str | None) -> Meant:
    target = creature(who, state)
    known = {motif.name: motif.name for motif in target.motifs}
    invoked = tuple(one_of(name, known, "Motif") for name in motifs.split(",")) if motifs else ()
    roll = PerilousRoll(target.id, target.pool + len(invoked), int(peril), int(cut or 0), invoked)
    return roll, f"{target.name} rolls {roll.pool} dice, Peril {peril}, Cut {roll.cut}"


def _place(token: str) -> Callable[[State, str, str], Meant]:
    def read(state: State, who: str, name: str) -> Meant:
        target, name = _name_then(who, name, state)
        try:
            name, new = one_of(name, {motif.name: motif.name for motif in target.motifs}, "Motif"), ""
        except Ambiguous:
            raise
        except Refusal:
            new = ", a new Motif"
        return Place(target.id, **{token: name}), f"{target.name} places {token.title()} on {name}{new}"

    return read


def _check(state: State, who: str, attribute: str, number: str) -> Meant:
    target, key = creature(who, state), one_of(attribute, {name: key for key, name in ATTRIBUTES.items()}, "attribute")
    return AttributeCheck(target.id, key, int(number)), f"{target.name} checks {ATTRIBUTES[key]} against {number}"


def _tokens(state: State, who: str, count: str, kind: str) -> Meant:
    target, which = creature(who, state), one_of(kind, {str(name): name for name in KINDS}, "kind of token")
    return MoveTokens(target.id, which, int(count)), f"{int(count):+d} {which.title()} for {target.name}"


def _restore(state: State, who: str, part: str) -> Meant:
    target, part = _name_then(who, part, state)
    lost = one_of(part, {name: name for name in target.lost()}, "lost part")
    return Restore(target.id, lost), f"Restore {target.name}'s {lost}"


def _initiative(state: State, who: str, roll: str) -> Meant:
    target = creature(who, state)
    return SetInitiative(target.id, int(roll)), f"{target.name}'s initiative is {roll}"


# Where free text follows, a name is one word and perhaps its number.
_WHO = r"(\S+(?:\s+[0-9]+)?)"
_WHO_THEN = rf"{_WHO}\s+(.+)"
# fmt: off
VERBS = {verb.word: verb for verb in (
    Verb("add", "[HOW MANY] FOE [hidden]", "More of any foe met so far",
         r"(?:([0-9]*d[0-9]\S*|[0-9]+)\s+)?(.+?)(\s+hidden)?", _add),
    Verb("aid", "WHO SKILL [by WHO]", "First Aid", r"(.+?)\s+([0-9]{1,2})(?:\s+by\s+(.+))?", _aid),
    _on_supply("use", "Roll a usage die", Use, "Roll for {}"),
    _on_supply("restock", "Refill a usage die", Restock, "Restock {}"),
    Verb("note", "TEXT", "Write in the log", "(.+)", lambda _, text: (Note(text), "Write this in the log")),
    Verb("save", "WHO… AGAINST [+N]", "Saving throws", r"(.+?)\s+([^\s0-9]+)(?:\s*([+-][0-9]{1,2}))?", _save),
    Verb("cond", "WHO NAME[!] [until aid] [N [days]] [on WHO]", "A condition; with ! it disables",
         rf"{_WHO}\s+(.+?)(?:\s+([0-9]{{1,6}})\s*(?:(days?)|rounds?)?)?(?:\s+on\s+{_WHO})?", _condition),
    Verb("clear", "WHO CONDITION", "End a condition", _WHO_THEN, _clear),
    _on_many("hide", "Keep foes off the player screen", Hide, "Hide {}"),
    _on_many("reveal", "Show hidden foes", lambda targets: Hide(targets, on=False), "Reveal {}"),
    _on_many("flee", "Leave the fight", Flee, "Flight for {}"),
    Verb("init", "WHO ROLL", "Initiative rolled at the table", rf"(.+?)\s+{_NUMBER}", _initiative),
    _on_one("act", "Take their turn now", ActNow, "{} acts now"),
    _on_one("tick", "One creature's end of turn, out of order", EndTurn, "Run {}'s end of turn"),
    _on_one("stay", "Stay Down", StayDown, "{} stays down"),
    _on_one("up", "Get up", GetUp, "{} gets up"),
    _on_one("rage", "Begin a rage", Rage, "{} rages"),
    _on_one("calm", "End a rage", lambda target: Rage(target, on=False), "{} stops raging"),
    Verb("tokens", "WHO ±N KIND", "Beads in or out by hand", rf"(.+?)\s+{_NUMBER}\s+(\D+)", _tokens),
    Verb("peril", "WHO PERIL [cut N] [with MOTIF, …]", "A perilous roll",
         r"(.+?)\s+([0-9]{1,2})(?:\s+cut\s+([0-9]{1,2}))?(?:\s+with\s+(.+))?", _peril),
    Verb("fame", "WHO MOTIF", "Place a Fame", _WHO_THEN, _place("fame")),
    Verb("doubt", "WHO MOTIF", "Place a Doubt", _WHO_THEN, _place("doubt")),
    Verb("check", "WHO ATTRIBUTE NUMBER", "A Delve check", rf"(.+?)\s+(\S+)\s+{_NUMBER}", _check),
    _on_one("surge", "A Heroic Surge", Surge, "{} Surges"),
    _on_one("exert", "Finish an Attack or Risky action", Exert, "{} finishes a Risky action"),
    _on_one("sacrifice", "A last great deed", Sacrifice, "{} makes the Sacrifice, and dies for good"),
    _on_one("recuperate", "Two weeks on the bench", BeginRecuperation, "{} takes to bed"),
    Verb("restore", "WHO PART", "Make a lost part whole", _WHO_THEN, _restore),
    _on_one("raise", "Raise the dead", Raise, "Raise {}", dead=True),
    _on_one("loyalty", "Test a retainer", CheckLoyalty, "Test {}'s loyalty"),
    _on_one("bench", "Sit this adventure out", Bench, "{} sits out"),
    _on_one("delete", "Take off the table", RemoveCreature, "Delete {}"),
    Verb("days", "N", "Let days pass", "([0-9]{1,6})", lambda _, days: (PassTime(int(days)), f"Days pass: {days}")),
)}
# fmt: on
