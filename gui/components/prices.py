"""Odds beside a choice: a figure next to its button, a line under a form, and the bar of what a blow may do."""

from core.analysis.action_odds import ActionOdds, ActionOddsQuery
from core.analysis.assumed_threat import stated
from core.analysis.prices import blast_said, fate_named, fates_said, harms_said, price_said, risk, risk_named, turn_said
from core.analysis.questions import SurvivalQuestion
from core.base.words import capital
from core.campaign.actions.fight import EndTurn
from core.campaign.actions.many import Blast
from core.campaign.assumption import SOON
from core.combat.action import Action
from core.odds.case import Survival
from core.odds.severity import Severity
from core.rules.creature import Creature
from gui.session.context import ViewContext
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
    """Follows one prospect, and the same creature's odds as things stand. `name` is its place with the oracle."""

    def __init__(self, context: ViewContext, name: str) -> None:
        super().__init__()
        self._context, self._name = context, name
        self._asked: list[OddsRequest] = []
        self._shown: object = None
        self._target: Creature | None = None
        context.odds.answered.connect(self._answered)

    def price(self, action: Action | None, target: Creature, *others: Creature) -> None:
        self.follow(ActionOddsQuery.of(action, target, self._context.state, *others) if action else None, target)

    def follow(self, prospect: ActionOddsQuery | None, target: Creature | None) -> None:
        self._target = target if target and not target.dead else None
        now = [SurvivalQuestion.about(self._target, self._context.state)] if self._target else []
        self._asked = self._context.odds.ask(self._name, [prospect, *now] if prospect and now else now)
        self._answered()

    def _answered(self) -> None:
        shown = (self._target, [(one.written, one.answer, one.problem) for one in self._asked])
        if shown == self._shown:
            return
        self._shown, asked = shown, self._asked
        now = asked[-1].answer if asked else None
        priced = asked[0] if len(asked) > 1 and not asked[0].problem else None
        outlook = priced.answer if priced else None
        self.show_odds(
            self._target,
            now if isinstance(now, Survival) else None,
            outlook if isinstance(outlook, ActionOdds) else None,
            priced is not None,
        )

    def show_odds(
        self, target: Creature | None, now: Survival | None, outlook: ActionOdds | None, priced: bool
    ) -> None:
        """`priced` is false where there is no choice to price, and true even while its outlook is awaited."""
        raise NotImplementedError

    def explained(self, target: Creature, now: Survival | None, outlook: ActionOdds) -> str:
        lines = (price_said(outlook, now, target), turn_said(outlook), stated(target, self._context.state))
        return tip("\n".join(f"{capital(line)}." for line in lines if line))


def _tone(now: Survival | None, outlook: ActionOdds | None) -> str:
    change = outlook.soon.worst[SOON - 1] - now.worst[SOON - 1] if now and outlook and outlook.soon else 0.0
    return "good" if change < -0.005 else "grave" if change > 0.005 else "muted"


class Price(Priced):
    """A figure beside a button."""

    def __init__(self, context: ViewContext, choice: str) -> None:
        super().__init__(context, choice)
        self._figure = Label(role="small")
        self._figure.setAccessibleName(f"Price of {choice}")
        self.setLayout(column(self._figure))
        self.hide()

    def show_odds(
        self, target: Creature | None, now: Survival | None, outlook: ActionOdds | None, priced: bool
    ) -> None:
        self.setVisible(priced)
        end = "dead" if not target or target.WORST_END == Creature.WORST_END else "out"
        kills = f", kills {outlook.said('death')}" if outlook and 0 < outlook.fates.get("death", 0) < 1 else ""
        self._figure.setText(f"→ {risk(outlook.soon)} {end}{kills}" if outlook and outlook.soon else "→ …")
        self._figure.setAccessibleDescription(price_said(outlook, now, target) if target and outlook else "")
        self._figure.setToolTip(self.explained(target, now, outlook) if target and outlook else "")
        set_tone(self._figure, _tone(now, outlook))


class PriceLine(Priced):
    """The same in words. With `fates`, it says what the action itself may do."""

    def __init__(self, context: ViewContext, name: str, fates: bool = False) -> None:
        super().__init__(context, name)
        self.fates = fates
        self._words = Label(role="small", wrap=True)
        self._words.setAccessibleName("Odds")
        self.setLayout(column(self._words))
        self.hide()

    def show_odds(
        self, target: Creature | None, now: Survival | None, outlook: ActionOdds | None, priced: bool
    ) -> None:
        self.setVisible(priced)
        said = "working out the odds…"
        if target and outlook:
            quiet = outlook.but(fates={})
            said = price_said(quiet if self.fates else outlook, now, target)
            said = f"{fates_said(outlook, target)}; {said}" if self.fates else said
        self._words.setText(sentence(said))
        self._words.setToolTip(self.explained(target, now, outlook) if target and outlook else "")
        set_tone(self._words, _tone(now, outlook))


class BlowOdds(Priced):
    """What the blow that is typed may do; and with none typed, the odds of fighting on."""

    def __init__(self, context: ViewContext) -> None:
        super().__init__(context, "blow")
        self._bar, self._fates, self._then = Shares(), Elided(role="small"), Elided(role="small")
        self._bar.setAccessibleName("If it lands")
        self._bar.setFixedHeight(theme.px(18))
        self.setLayout(column(self._bar, self._fates, self._then, gap=2))
        self._typed = False

    def weigh(self, blow: Action | None, target: Creature) -> None:
        self._typed, state = blow is not None, self._context.state
        if blow:
            self.price(blow, target)
        elif target.danger() or target.modifier(state.book):
            self.follow(ActionOddsQuery.of(EndTurn(target.id), target, state).but(threat=None), target)
        else:
            self.follow(None, target)

    def show_odds(
        self, target: Creature | None, now: Survival | None, outlook: ActionOdds | None, priced: bool
    ) -> None:
        self.setVisible(target is not None)
        self._bar.setVisible(priced and self._typed)
        self._fates.setVisible(priced and self._typed)
        if not target:
            return
        if not (priced and self._typed):
            said = f"As things stand: {risk(now) if now else '…'} {risk_named(target)}"
            turn = f" · their end of turn: {harms_said(outlook, target)}" if outlook else ""
            self._then.setText(said + turn)
            return
        fates = outlook.fates if outlook else {}
        self._bar.set_parts(
            [
                (f"{fate_named(fate, target)} {outlook.said(fate)}", chance, theme.colour_of(_TONES[fate]))
                for fate, chance in fates.items()
                if outlook
            ]
        )
        self._fates.setText(f"If it lands: {fates_said(outlook, target) if outlook else '…'}")
        parts = (turn_said(outlook), price_said(outlook.but(fates={}), now, target)) if outlook else ("…",)
        then = " · ".join(filter(None, parts))
        self._then.setText(capital(then))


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
        prospects = [
            ActionOddsQuery.of(blast.but(targets=(one.id,), half=(one.id,) * (one.id in blast.half)), one, state).but(
                threat=None
            )
            for one in targets
            if blast
        ]
        self._asked = list(zip(targets, self._context.odds.ask(self._name, prospects), strict=True))
        self._answered()

    def _answered(self) -> None:
        outlooks = [(one, asked.answer) for one, asked in self._asked if isinstance(asked.answer, ActionOdds)]
        self.setVisible(bool(self._asked))
        self.setText(f"If it lands: {blast_said(outlooks) if outlooks and len(outlooks) == len(self._asked) else '…'}")
