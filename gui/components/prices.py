"""Odds beside a choice: a figure next to its button, a line under a form, and the bar of what a blow may do."""

from typing import cast

from core.analysis.action_odds import ActionOdds, ActionOddsQuery
from core.analysis.forecast.choices import Dilemma, dilemma_of
from core.analysis.forecast.setup import FirstMove
from core.analysis.forecast.tally import Weighed
from core.analysis.prices import (
    blast_said,
    harms_said,
    kills_said,
    price_said,
    price_tone,
    severities_said,
    severity_named,
    turn_said,
)
from core.base.refusal import unless_refused
from core.base.words import capital
from core.campaign.actions.fight import EndTurn
from core.campaign.actions.many import Blast
from core.campaign.actions.registry import AnyAction
from core.campaign.actions.wounds import Heal
from core.campaign.state import State
from core.combat.action import Action
from core.dice.sources import GivenDice
from core.odds.severity import Severity
from core.rules.creature import Creature
from core.rules.play import Play
from gui.session.context import ViewContext
from gui.session.fight_odds import Steadied
from gui.session.odds_client import OddsRequest
from gui.widgets import theme
from gui.widgets.layout import Box, column
from gui.widgets.painted import Shares
from gui.widgets.text import Elided, Label, sentence, set_tone, tip

_TONES: dict[Severity, str] = {
    "unhurt": "muted",
    "scratch": "good",
    "wound": "wound",
    "maiming": "hurt",
    "knockout": "supply",
    "dying": "doubt",
    "death": "grave",
}


class Priced(Box):
    """Follows one action: exactly what it may do to its target, and what it does to the odds of the fight."""

    def __init__(self, context: ViewContext, name: str) -> None:
        """`name` is its own among those who ask for odds."""
        super().__init__()
        self._context, self._name = context, name
        self._exact: list[OddsRequest] = []
        self._weighed = Steadied(context.odds, f"{name} price", self)
        self._dilemma: Dilemma | None = None
        self._shown: object = None
        self.target: Creature | None = None
        context.odds.answered.connect(self._answered)
        self._weighed.changed.connect(self._answered)
        context.fight_odds.tactics_changed.connect(self._ask_price)

    def price(self, action: Action | None, target: Creature | None = None) -> None:
        """With no `target`, it is priced for the party as a whole."""
        self.weigh(FirstMove(cast(AnyAction, action)) if action else None, target, self._context.state)

    def weigh(self, move: FirstMove | None, target: Creature | None, state: State) -> None:
        move = None if target and target.dead else move
        self.target, self._dilemma = target, unless_refused(lambda: dilemma_of(move, state)) if move else None
        self.ask_exactly(ActionOddsQuery.about(move, target, state) if move and target else None)
        self._ask_price()

    def ask_exactly(self, question: ActionOddsQuery | None) -> None:
        self._exact = self._context.odds.ask(self._name, [question] if question else [])

    def _ask_price(self) -> None:
        dilemma = self._dilemma
        self._weighed.ask(dilemma.weighing(self._context.fight_odds.tactics()) if dilemma else None, hold=False)
        self._answered()

    def _answered(self) -> None:
        shown = (self.target, self.priced, bool(self._exact), self.exact, self._weighed.answer)
        if shown != self._shown:
            self._shown = shown
            self.show_odds()

    @property
    def priced(self) -> bool:
        """Whether there is a choice to price, even if its odds are awaited."""
        return self._dilemma is not None and not self._weighed.problem and not any(one.problem for one in self._exact)

    @property
    def exact(self) -> ActionOdds | None:
        return next((one.answer for one in self._exact if isinstance(one.answer, ActionOdds)), None)

    def _found(self) -> tuple[Dilemma, Weighed, str] | None:
        dilemma, weighed = self._dilemma, self._weighed.answer
        who = self.target.id if self.target else ""
        return (dilemma, weighed, who) if dilemma and isinstance(weighed, Weighed) else None

    def said(self, brief: bool = False, alone: bool = False) -> str:
        return price_said(*found, brief, alone) if (found := self._found()) else "…"

    def tone(self) -> str:
        return price_tone(*found) if (found := self._found()) else "muted"

    def explained(self) -> str:
        if not (found := self._found()):
            return ""
        method = f"Both ways are played {found[1].taken.fights:,} times on the same luck, to the last wound"
        return tip(
            "\n".join(
                f"{capital(line)}." for line in (self.said(), self.exact and turn_said(self.exact), method) if line
            )
        )

    def show_odds(self) -> None:
        raise NotImplementedError


class Price(Priced):
    """A figure beside a button, with anything more in a second line."""

    def __init__(self, context: ViewContext, choice: str) -> None:
        super().__init__(context, choice)
        self._lines = Elided(role="small"), Elided(role="small")
        self._lines[0].setAccessibleName(f"Price of {choice}")
        self.setLayout(column(*self._lines, gap=0))
        self.hide()

    def show_odds(self) -> None:
        self.setVisible(self.priced)
        for line, words in zip(
            self._lines, (self.said(brief=True) + kills_said(self.exact)).partition(" · ")[::2], strict=True
        ):
            line.setText(words)
            line.setVisible(bool(words))
            line.setToolTip(self.explained())
            set_tone(line, self.tone())


class PriceInWords(Priced):
    """The same in a line. With `severities` it says what the action itself may do; `alone`, only where it leads."""

    def __init__(self, context: ViewContext, name: str, severities: bool = False, alone: bool = False) -> None:
        super().__init__(context, name)
        self.severities, self._alone = severities, alone
        self._words = Label(role="small", wrap=True)
        self._words.setAccessibleName("Odds")
        self.setLayout(column(self._words))
        self.hide()

    def show_odds(self) -> None:
        self.setVisible(self.priced)
        said = f"in this fight: {self.said(alone=self._alone)}"
        if self.severities and self.target and self.exact:
            said = f"{severities_said(self.exact, self.target)}; {said}"
        self._words.setText(sentence(said if self.severities else said + kills_said(self.exact)))
        self._words.setToolTip(self.explained())
        set_tone(self._words, self.tone())


class BlowOdds(Priced):
    """What the blow or the healing that is typed may do; and with none typed, what the coming end of turn may.

    It keeps its height whatever it shows, so that typing moves nothing.
    """

    def __init__(self, context: ViewContext) -> None:
        super().__init__(context, "blow")
        self._bar, self._first, self._then = Shares(), Elided(role="small"), Elided(role="small")
        self._bar.setAccessibleName("If it lands")
        self._bar.setFixedHeight(theme.px(16))
        self._then.setAccessibleName("Price of what is typed")
        self._heals = ""
        self.setLayout(column(self._bar, self._first, self._then, None, gap=1))
        self.setFixedHeight(theme.px(46))

    def follow(self, action: Action | None, target: Creature) -> None:
        state = self._context.state
        self._heals, self._shown = _healing_said(action, state) if isinstance(action, Heal) else "", None
        self.price(action, target)
        if not action and not target.at_worst() and (target.danger() or target.modifier(state.book)):
            self.ask_exactly(ActionOddsQuery.of(EndTurn(target.id), target, state))
            self._answered()

    def show_odds(self) -> None:
        target, exact = self.target, self.exact
        self._bar.setVisible(self.priced and not self._heals)
        set_tone(self._first, "good" if self._heals else "")
        if not target or not self.priced:
            waiting = target and self._exact
            self._first.setText(
                f"Left as they are, their end of turn: {harms_said(exact, target) if exact and target else '…'}"
                if waiting
                else ""
            )
            self._then.setText("Type an amount to see what it may do." * bool(target and not target.dead))
            return
        severities = exact.severities.items() if exact else ()
        self._bar.set_parts(
            [
                (f"{severity_named(one, target)} {exact.said(one)}", chance, theme.colour_of(_TONES[one]))
                for one, chance in severities
                if exact
            ]
        )
        lands = f"If it lands: {severities_said(exact, target) if exact else '…'}"
        self._first.setText(self._heals + kills_said(exact) if self._heals else lands)
        turn = turn_said(exact) if exact and not self._heals else ""
        self._then.setText(" · ".join(filter(None, (f"In this fight: {self.said(brief=True)}", turn))))
        self._then.setToolTip(self.explained())


def _healing_said(heal: Heal, state: State) -> str:
    """What it does, where no dice come into it."""
    play = Play(state.book, GivenDice(()))
    done = unless_refused(lambda: heal.apply(state, play))
    return " ".join(one.text for one in play.results[1:]) if done and play.results[1:] else f"Heals {heal.amount}."


class BlastOdds(Label):
    """The worst that one blow may do to each of several."""

    def __init__(self, context: ViewContext, name: str = "blast") -> None:
        super().__init__(role="small", wrap=True)
        self._context, self._name = context, name
        self._asked: list[tuple[Creature, OddsRequest]] = []
        self.setAccessibleName("If it lands on them all")
        context.odds.answered.connect(self._answered)

    def price(self, blast: Blast | None) -> None:
        state = self._context.state
        targets = [one for one in map(state.by_id, blast.targets if blast else ()) if one and not one.dead]
        questions = [
            ActionOddsQuery.of(blast.but(targets=(one.id,), half=(one.id,) * (one.id in blast.half)), one, state)
            for one in targets
            if blast
        ]
        self._asked = list(zip(targets, self._context.odds.ask(self._name, questions), strict=True))
        self._answered()

    def _answered(self) -> None:
        found = [(one, asked.answer) for one, asked in self._asked if isinstance(asked.answer, ActionOdds)]
        self.setVisible(bool(self._asked))
        self.setText(f"If it lands: {blast_said(found) if found and len(found) == len(self._asked) else '…'}")
