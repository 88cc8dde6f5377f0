"""The campaign itself: its title, year, house rules and game sessions."""

from typing import Any, Self

from msgspec import field, structs

from core.base.record import Name, Positive, Text, Year
from core.base.refusal import Refusal, unknown
from core.base.splices import LONG, Splice, spliced, splices
from core.base.validation import checked, plain, spelled
from core.base.words import fold, keyword
from core.campaign.assumption import ThreatAssumption
from core.campaign.state import GameSession, State
from core.combat.action import Action
from core.combat.tabletop import Title
from core.dice.notation import Notation, parse
from core.rules.classes import CharacterClass
from core.rules.doom_track import hour_name
from core.rules.play import Play
from core.rules.tables import Table
from core.systems.registry import CREATURE_TYPES, Rules


def resettled(state: State, play: Play) -> State:
    """Hold every sheet to a changed year or changed options."""
    for creature in state.creatures:
        settled = creature.settled(state.book)
        if settled.doom and settled.doom != creature.doom:
            play.tell(f"Age brings {creature.name} to {hour_name(settled.doom)}.", "hurt")
        if settled != creature:
            state = state.with_creature(settled)
    return state


class SetTitle(Action, frozen=True, tag="set_title"):
    title: Title

    def apply(self, state: State, play: Play) -> State:
        play.headline(f"The campaign is named {self.title}" if self.title else "The campaign's name is cleared")
        return state.but(title=self.title)


class SetGame(Action, frozen=True, tag="set_game"):
    """With no `game`, a mix. Nobody's harm system changes."""

    game: str = ""

    def apply(self, state: State, play: Play) -> State:
        if (game := keyword(self.game)) and game not in CREATURE_TYPES:
            raise unknown("game called", self.game, CREATURE_TYPES)
        play.headline(f"The game is now {CREATURE_TYPES[game].TITLE if game else 'a mix'}".removesuffix("!"))
        return state.but(game=game)


class SetYear(Action, frozen=True, tag="set_year"):
    year: Year

    def apply(self, state: State, play: Play) -> State:
        play.headline(f"The year is {self.year}")
        return resettled(state.but(year=self.year), play)


class SetRules(Action, frozen=True, tag="set_rules"):
    """Change the options named, under their rule set as at the top of a file, and leave the rest."""

    rules: dict[str, dict[str, Any]] = field(default_factory=dict)

    def apply(self, state: State, play: Play) -> State:
        merged = plain(state.rules)
        for rule_set, options in spelled(self.rules).items():
            merged[rule_set] = merged.get(rule_set, {}) | spelled(options)
        rules = checked(merged, Rules)
        play.label = "Change the house rules"
        said = [
            _said(option, getattr(getattr(state.rules, rule_set), option), value)
            for rule_set, options in structs.asdict(rules).items()
            for option, value in structs.asdict(options).items()
            if value != getattr(getattr(state.rules, rule_set), option)
        ]
        play.tell(f"House rules: {'; '.join(said).replace('_', ' ') or 'no change'}.")
        return resettled(state.but(rules=rules), play)


def _said(option: str, old: object, new: object) -> str:
    if isinstance(new, bool):
        return f"{option} {'on' if new else 'off'}"
    if isinstance(new, tuple) and isinstance(old, tuple) and all(isinstance(one, str) for one in old + new):
        return ", ".join(
            [f"{one} on" for one in new if one not in old] + [f"{one} off" for one in old if one not in new]
        )
    return f"{option} {', '.join(map(str, new)) if isinstance(new, tuple) else new}"


class SetTable(Action, frozen=True, tag="set_table"):
    """Replace a table or add one. With no rows, the campaign's own is dropped."""

    name: Name
    rows: Table = ()

    def apply(self, state: State, play: Play) -> State:
        name = fold(self.name)
        play.headline(f"The {name} table is {'replaced' if self.rows else 'dropped from the campaign'}")
        return state.but(tables={key: rows for key, rows in (state.tables | {name: self.rows}).items() if rows})


class SetThreat(Action, frozen=True, tag="set_threat"):
    threat: ThreatAssumption

    def apply(self, state: State, play: Play) -> State:
        play.label = "Change the threat"
        play.tell("The odds now assume another threat.")
        return state.but(threat=self.threat)


class SetClass(Action, frozen=True, tag="set_class"):
    """Add a class or replace one. With no `defaults`, the campaign's own is dropped."""

    name: Name
    defaults: CharacterClass | None = None

    def apply(self, state: State, play: Play) -> State:
        play.headline(f"The class {self.name} is {'set' if self.defaults else 'dropped from the campaign'}")
        others = {name: one for name, one in state.classes.items() if fold(name) != fold(self.name)}
        return state.but(classes=others | ({self.name: self.defaults} if self.defaults else {}))


class StartSession(Action, frozen=True, tag="start_session"):
    title: Title = ""
    notes: Text = ""

    def apply(self, state: State, play: Play) -> State:
        if state.open_session:
            raise Refusal(f"session {state.open_session.id} is still under way. End it first.")
        session = GameSession(str(len(state.sessions) + 1), self.title, self.notes)
        play.headline(f"Session {session.id} begins" + (f": {self.title}" if self.title else ""))
        return state.but(sessions=(*state.sessions, session))


class _WriteUp(Action, frozen=True, kw_only=True):
    title: Title | None = None
    notes: Text | None = None
    notes_edits: tuple[Splice, ...] = ()

    def session(self, state: State) -> GameSession:
        raise NotImplementedError

    def in_brief(self, state: State) -> Self:
        was = self.session(state).notes
        if self.notes == was and len(was) >= LONG:
            return self.but(notes=None)
        return self.but(notes=None, notes_edits=edits) if (edits := splices(was, self.notes)) else self

    def written_up(self, state: State, **more: bool) -> State:
        old = self.session(state)
        title = old.title if self.title is None else self.title
        notes = spliced(old.notes, self.notes_edits) if self.notes is None else self.notes
        new = old.but(title=title, notes=notes, **more)
        return state.but(sessions=tuple(new if one is old else one for one in state.sessions))


class EditSession(_WriteUp, frozen=True, tag="edit_session"):
    number: Positive

    def session(self, state: State) -> GameSession:
        if self.number > len(state.sessions):
            raise Refusal(f"there is no session {self.number}.")
        return state.sessions[self.number - 1]

    def apply(self, state: State, play: Play) -> State:
        play.headline(f"Session {self.number}'s title and notes are changed")
        return self.written_up(state)


class EndSession(_WriteUp, frozen=True, tag="end_session"):
    def session(self, state: State) -> GameSession:
        if not state.open_session:
            raise Refusal("no game session is under way.")
        return state.open_session

    def apply(self, state: State, play: Play) -> State:
        play.headline(f"Session {self.session(state).id} ends")
        return self.written_up(state, ended=True)


class Note(Action, frozen=True, tag="note"):
    note: Text

    def apply(self, state: State, play: Play) -> State:
        if not self.note:
            raise Refusal("the note is empty.")
        play.label = "Write a note"
        play.tell(self.note)
        return state


class RollDice(Action, frozen=True, tag="roll"):
    """Dice for the GM's own ends. The app rolls them or asks for them as it does the foes'."""

    amount: Notation

    def apply(self, state: State, play: Play) -> State:
        amount = parse(self.amount)
        play.label = f"Roll {amount}"
        total = play.roll("foes", play.label, amount.dice, counting=amount.counting) if amount.dice else 0
        play.tell(f"{amount} comes to {amount.value(total)}.")
        return state


CampaignAction = (
    SetGame
    | RollDice
    | (SetTitle | SetYear | SetRules | SetTable | SetThreat | SetClass | StartSession | EditSession | EndSession | Note)
)
