"""A character to try a rule on. Nothing that happens to it is part of the game."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu

from core.base.refusal import Refusal, unless_refused
from core.base.words import capital
from core.dice.sources import RandomDice
from core.rules.blow import Blow, Healing
from core.rules.end_of_turn import end_turn
from core.rules.hits import take_hit
from core.rules.play import Play
from core.rules.rulebook import Rulebook
from core.systems.house.creature import HouseCreature
from core.systems.house.moment import TracedPlay
from core.systems.house.rule import RuleAction
from gui.systems.house.tracks import TrackBeads, tracks_of
from gui.widgets import theme
from gui.widgets.fields import DiceField
from gui.widgets.layout import Box, Scroll, clear, column, row
from gui.widgets.text import Button, Elided, Label, add_item, menu_of, sentence, set_tone

Happening = Callable[[HouseCreature, Play], HouseCreature]


class Dummy(Box):
    # With the lines that fired.
    tried = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The dummy")
        self._fresh: HouseCreature | None = None
        self._body: HouseCreature | None = None
        self._book, self.dice = Rulebook(), RandomDice()
        self._state, self._beads = Elided(role="name"), TrackBeads()
        self._amount = DiceField("Amount", required=True)
        self._amount.put("1d8")
        self._amount.setFixedWidth(theme.px(56))
        self._amount.returnPressed.connect(lambda: self._try(self._hit))
        more = Button("More", role="small")
        menu_of(more, self._offer)
        self._buttons = Box(
            row(
                self._amount,
                Button("Hit", lambda: self._try(self._hit), "small"),
                Button("Heal", lambda: self._try(self._heal), "small"),
                Button("End turn", lambda: self._try(end_turn), "small"),
                more,
                None,
                Button("Reset", self._reset, "small"),
                gap=4,
            )
        )
        self._told = column(gap=2)
        head = row(Label("Dummy", "heading"), (self._state, 1), gap=10)
        self.setLayout(column(head, self._beads, self._buttons, (Scroll(column(self._told, None)), 1), gap=4))

    def use(self, fresh: HouseCreature | None, book: Rulebook) -> None:
        """It keeps its wounds through a change of the rule. With None, the rule cannot be played."""
        self._buttons.setEnabled(fresh is not None)
        if not fresh:
            return
        was, body = self._fresh, self._body
        same = was and body and was.but(terms=fresh.terms, tracks=fresh.tracks) == fresh
        self._fresh, self._book = fresh, book
        if body and same and (kept := unless_refused(lambda: body.settled(book))):
            self._show(kept)
        else:
            self._reset()

    def _reset(self) -> None:
        clear(self._told)
        self._told.addWidget(Label("Hit it, and each line that fires is shown here.", "small", wrap=True))
        self.tried.emit([])
        if self._fresh:
            self._show(self._fresh)

    def _show(self, body: HouseCreature) -> None:
        self._body, state = body, "dying" if body.is_failing() and not body.dead else body.status
        self._state.setText(f"{body.hp} of {body.max_hp} HP" + f" · {state}" * (state != "up"))
        set_tone(self._state, "plain" if state == "up" else "grave")
        self._beads.show_tracks(tracks_of(body, self._book))

    def _hit(self, body: HouseCreature, play: Play) -> HouseCreature:
        play.tell(f"It is hit for {(amount := play.amount(body, 'Damage', self._amount.get()))}.")
        return take_hit(body, Blow(amount), play)

    def _heal(self, body: HouseCreature, play: Play) -> HouseCreature:
        return body.take_healing(Healing(play.amount(body, "Healing", self._amount.get())), play)

    def _offer(self, menu: QMenu) -> None:
        happenings: dict[str, Happening] = {
            "The fight is won": lambda body, play: body.fight_ends(True, play),
            "The fight is lost": lambda body, play: body.fight_ends(False, play),
            "Ten minutes pass": HouseCreature.ten_minutes_pass,
            "A rest": HouseCreature.rested,
        }
        for name, happening in happenings.items():
            add_item(menu, name, partial(self._try, happening))
        if body := self._body:
            for action in body.rule_in(self._book).actions:
                add_item(
                    menu,
                    action.name,
                    partial(self._try, partial(_acting, action)),
                    action in body.open_actions(self._book),
                )

    def _try(self, happening: Happening) -> None:
        if not (body := self._body):
            return
        play = TracedPlay(self._book, self.dice)
        clear(self._told)
        try:
            if body.dead:
                raise Refusal("it is dead. Press Reset.")
            self._show(happening(body, play))
        except Refusal as refusal:
            self._told.addWidget(Label(sentence(str(refusal)), tone="grave", wrap=True))
            return
        for place in range(min(40, len(play.results)) + 1):
            for fired in (one for one in play.fired[:40] if one.told == place):
                self._told.addWidget(Label(f"▶ {fired.line}", "small", "gold", wrap=True))
            for result in play.results[place : place + 1]:
                dice = "".join(f"[{one.total}] " for one in result.rolls)
                self._told.addWidget(Label(f"{dice}{capital(str(result))}", tone=result.tone, wrap=True))
        if not play.fired and not play.results:
            self._told.addWidget(Label("No line fires.", "small"))
        self.tried.emit(play.fired)


def _acting(action: RuleAction, body: HouseCreature, play: Play) -> HouseCreature:
    return body.after_action(action, 0, play)
