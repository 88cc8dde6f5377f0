"""What the views share: the campaign, the selection, and an action that is waiting on real dice."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, cast

from PySide6.QtCore import QObject, Signal

from core.actions.action import Action
from core.combat.order import turn_order
from core.combat.turns import active
from core.creature import Creature
from core.database import FileTrouble
from core.dice.roll import Roll
from core.dice.sources import RandomDice, RealDice, RollNeeded, TableDice
from core.history.campaign import Campaign
from core.play import Choice, ChoiceNeeded, Play, Result
from core.preferences import Preferences
from core.prep.bestiary import Bestiary
from core.refusal import Refusal
from core.state import State
from core.usage import Supply
from gui.offered import Offered
from gui.oracle import Oracle
from gui.safety.held import Held, HeldStep


@dataclass
class Attempt:
    """An action under way. Nothing is stored until its last roll is in."""

    action: Action
    dice: TableDice
    then: Callable[[], object] | None
    refused: Callable[[str], object]
    answers: dict[str, bool] = field(default_factory=dict)
    # What it is waiting for: one or the other.
    roll: Roll | None = None
    choice: Choice | None = None
    so_far: tuple[Result, ...] = ()
    label: str = ""


class Desk(QObject):
    # The state, the selection or a setting has changed.
    changed = Signal()
    # A roll is wanted, or is wanted no more.
    prompted = Signal()
    refused = Signal(str)
    # A form (a gui.forms.form.Form) asks to be shown.
    form_opened = Signal(object)
    picked = Signal()
    # The last step's sentence should be shown, in a view that has no place for it.
    told = Signal()
    # Something is to be saved where the GM chooses: its name, its suffix and its bytes.
    save_asked = Signal(str, str, object)
    # Files are to be chosen: a title, their kinds, and what to call with their paths.
    open_asked = Signal(str, object, object)
    # The bestiary or an encounter has changed. With a key, that one should be shown.
    prepared = Signal(object)
    to_the_table = Signal()
    # The window has been painted, so now there is time to load NumPy and pyqtgraph.
    warmed = Signal()
    # The campaign's file takes no more changes, and why.
    stalled = Signal(str)

    def __init__(
        self, campaign: Campaign, oracle: Oracle, preferences: Preferences, offered: Sequence[Offered], parent: QObject
    ) -> None:
        super().__init__(parent)
        self.campaign = campaign
        self.oracle = oracle
        self.preferences = preferences
        self.offered = offered
        self.app_dice = RandomDice()
        self.waiting: Attempt | None = None
        self.warm = False
        self.real_dice: RealDice = campaign.store.setting("real_dice", cast(Any, RealDice), "nobody")
        # What the hit bar says of the selected creature's guard, such as its cover.
        self.guard: Callable[[], dict[str, Any]] = dict
        self.folded = campaign.store.setting("folded", set[str], set())
        self.selection: list[str] = []
        self._supply_id = ""
        self._bestiary: Bestiary | None = None
        self.held = Held()
        self._looked_up: tuple[State, list[str], list[Creature]] | None = None

    @property
    def state(self) -> State:
        return self.campaign.state

    @property
    def selected(self) -> list[Creature]:
        """In the order that they were picked. With none picked, the first who is alive."""
        if not self._looked_up or self._looked_up[0] is not self.state or self._looked_up[1] != self.selection:
            present = {one.id: one for one in turn_order(self.state)}
            found = [present[key] for key in self.selection if key in present] or sorted(
                present.values(), key=lambda one: one.dead
            )[:1]
            self._looked_up = (self.state, list(self.selection), found)
        return self._looked_up[2]

    @property
    def creature(self) -> Creature | None:
        """The last selected: the one that is hit, healed and charted."""
        return self.selected[-1] if self.selected else None

    @property
    def supply(self) -> Supply | None:
        supplies = self.state.supplies_at_hand()
        return next((one for one in supplies if one.id == self._supply_id), supplies[0] if supplies else None)

    @property
    def active(self) -> Creature | None:
        return active(self.state)

    def select(self, creature_id: str, add: bool = False) -> None:
        """With `add`, it joins the others, or leaves them if it is one."""
        held = [one.id for one in self.selected] if add else []
        self.selection = (
            [one for one in held if one != creature_id]
            if creature_id in held and len(held) > 1
            else [*dict.fromkeys([*held, creature_id])]
        )
        self.changed.emit()

    def command(self, word: str) -> Offered:
        return next(one for one in self.offered if one.word == word)

    def hint(self, word: str) -> str:
        return self.command(word).hint

    def objection(self, action: Action) -> str:
        """Why the rules would refuse it, as far as can be told before any die is rolled."""
        try:
            action.apply(self.state, Play(self.state.book, TableDice("everyone", self.app_dice), {}))
        except (RollNeeded, ChoiceNeeded):
            pass
        except Refusal as refusal:
            return str(refusal)
        return ""

    def select_supply(self, supply_id: str) -> None:
        self._supply_id = supply_id
        self.changed.emit()

    def set_real_dice(self, real_dice: RealDice) -> None:
        self.real_dice = real_dice
        self.keep("real_dice", real_dice)
        self.changed.emit()

    def warm_up(self) -> None:
        if not self.warm:
            self.warm = True
            self.warmed.emit()

    def bestiary(self) -> Bestiary:
        """It is opened when it is first needed, which may be refused."""
        self._bestiary = self._bestiary or Bestiary()
        return self._bestiary

    def close_bestiary(self) -> None:
        if self._bestiary:
            self._bestiary.db.close()
            self._bestiary = None

    def prepare(self, change: Callable[[], object], show: str | None = None, what: Hashable = None) -> None:
        """Change the bestiary or an encounter. If it is held, a later change to the same `what` replaces it."""
        try:
            change()
        except Refusal as refusal:
            if self._is_the_files_fault(refusal):
                self.held.edits[what or change] = partial(self.prepare, change, show, what)
            self.turn_down(refusal)
        else:
            self.prepared.emit(show)

    def keep(self, name: str, value: object) -> None:
        """Store something with the campaign that is no step of play."""
        try:
            self.campaign.store.set_setting(name, value)
            self.held.edits.pop(name, None)
        except Refusal as refusal:
            self.held.edits[name] = partial(self.keep, name, value)
            self.turn_down(refusal)

    def _is_the_files_fault(self, refusal: Refusal) -> bool:
        return isinstance(refusal, FileTrouble) and refusal.path == self.campaign.store.path

    def turn_down(self, refusal: Refusal, tell: Callable[[str], object] | None = None) -> None:
        (self.stalled.emit if self._is_the_files_fault(refusal) else tell or self.refused.emit)(str(refusal))

    def _hold(self, refusal: Refusal, label: str, again: Callable[[], object]) -> None:
        if self._is_the_files_fault(refusal):
            self.held.step = HeldStep(label, self.state, again)

    def _blocked(self) -> bool:
        if self.held.step:
            self.changed.emit()  # so that a control which was clicked goes back
            self.refused.emit(f"“{self.held.step.label}” is not stored yet. Settle that first, in the bar at the top.")
        return self.held.step is not None

    def fold(self, creature_ids: set[str], folded: bool) -> None:
        self.folded = self.folded | creature_ids if folded else self.folded - creature_ids
        self.keep("folded", self.folded)
        self.changed.emit()

    def perform(
        self, action: Action, then: Callable[[], object] | None = None, refused: Callable[[str], object] | None = None
    ) -> None:
        """Play an action. `then` is called once it is stored, which with real dice may be later or never."""
        refused = refused or self.refused.emit
        if self.waiting:
            self.changed.emit()  # so that a control which was clicked goes back
            wanted = "a roll is waiting. Type it in" if self.waiting.roll else "a question is waiting. Answer it"
            refused(f"{wanted}, or press Escape to abandon that action.")
            return
        if not self._blocked():
            self._run(Attempt(action, TableDice(self.real_dice, self.app_dice), then, refused))

    def on_selected(self, action: Callable[[str], Action]) -> None:
        if self.creature:
            self.perform(action(self.creature.id))

    def answer(self, typed: str) -> None:
        """Give the roll that is waited for. An impossible one raises, and the wait goes on."""
        if self.waiting and self.waiting.roll:
            self.waiting.dice.answer(self.waiting.roll, typed)
            self._run(self.waiting)

    def roll_the_rest(self) -> None:
        if self.waiting and self.waiting.roll:
            self.waiting.dice.roll_the_rest()
            self._run(self.waiting)

    def choose(self, yes: bool) -> None:
        if self.waiting and self.waiting.choice:
            self.waiting.answers[self.waiting.choice.key] = yes
            self._run(self.waiting)

    def abandon(self) -> None:
        self._wait_on(None)

    def undo(self) -> None:
        if self.waiting and self.waiting.dice.take_back():
            self.waiting.answers.clear()  # they were given about other dice
            self._run(self.waiting)
        elif self.waiting:
            self.abandon()
        else:
            self._change("Undo", self.campaign.undo)

    def redo(self) -> None:
        self.abandon()
        self._change("Redo", self.campaign.redo)

    def go_to(self, line_id: int) -> None:
        self.abandon()
        self._change("Go to a line of the log", lambda: self.campaign.go_to(line_id))

    def _change(self, label: str, change: Callable[[], object]) -> None:
        if self._blocked():
            return
        try:
            change()
        except Refusal as refusal:
            self.changed.emit()
            self._hold(refusal, label, partial(self._change, label, change))
            self.turn_down(refusal)
        else:
            self.changed.emit()

    def _run(self, attempt: Attempt) -> None:
        attempt.dice.rewind()
        play = Play(self.state.book, attempt.dice, attempt.answers)
        try:
            self.campaign.perform(attempt.action, play)
        except (RollNeeded, ChoiceNeeded) as needed:
            attempt.roll, attempt.choice = (
                (needed.roll, None) if isinstance(needed, RollNeeded) else (None, needed.choice)
            )
            attempt.so_far, attempt.label = tuple(play.results), play.label
            self._wait_on(attempt)
        except Refusal as refusal:
            self._wait_on(None)
            self.changed.emit()
            self._hold(refusal, play.label, partial(self._run, attempt))
            self.turn_down(refusal, attempt.refused)
        else:
            self._wait_on(None)
            self.changed.emit()
            if attempt.then:
                attempt.then()

    def _wait_on(self, attempt: Attempt | None) -> None:
        if attempt or self.waiting:
            self.waiting = attempt
            self.prompted.emit()
