"""The perilous roll with its odds, and the offer to place what it earned."""

from collections.abc import Iterable
from itertools import zip_longest

from core.analysis.prices import motif_price
from core.analysis.questions import PerilQuestion
from core.base.refusal import Refusal
from core.base.words import percent
from core.campaign.actions.doom import PerilousRoll, Place
from core.odds.peril import PerilOdds
from core.rules.creature import Creature
from core.rules.doom_track import HOURS, LARGEST_POOL, VIGIL, PoolDice
from core.rules.perilous_roll import Hand
from core.rules.sheet import Motif
from gui.components.form import Form
from gui.session.context import ViewContext
from gui.session.odds_client import OddsRequest
from gui.widgets import theme
from gui.widgets.fields import CheckBox, Dropdown, Stepper, labelled
from gui.widgets.layout import Box, FittedScroll, column, row
from gui.widgets.painted import Shares
from gui.widgets.text import Button, Elided, Label, sentence

_OUTCOMES = {"disaster": "grave", "struggle": "hurt", "success": "good"}


def motif_text(motif: Motif) -> str:
    marks = [mark * n if n < 4 else f"{mark}{n}" for mark, n in (("★", motif.fame), ("●", motif.doubt)) if n]
    return " ".join([motif.name if len(motif.name) < 22 else f"{motif.name[:20]}…", *marks])


class PerilForm(Form):
    def __init__(self, context: ViewContext, creature: Creature) -> None:
        super().__init__(context, f"A perilous roll for {creature.name}", "Roll")
        self._target = creature.id
        # The roll as it is set, and then with each Motif the other way.
        self._asked: list[OddsRequest] = []
        self._pool = Stepper("Pool", PoolDice, creature.pool)
        self._peril = Stepper("Peril", PoolDice, 1)
        self._cut = Stepper("Cut", PoolDice, 0)
        self.line(*((labelled(one, one.entry.accessibleName()), 2) for one in (self._pool, self._peril, self._cut)))
        self.first = self._pool.entry
        self._motifs = {
            motif.name: CheckBox(motif_text(motif), f"{motif.name}: {motif.fame} Fame, {motif.doubt} Doubt")
            for motif in creature.motifs
        }
        self._prices = {name: Elided(role="small") for name in self._motifs}
        self._no_die = {
            name: CheckBox("no die", "It counts for Doubt, but gives no advantage, as an injury might")
            for name in self._motifs
        }
        for name, check in self._no_die.items():
            check.setAccessibleName(f"No die for {name}")
        if self._motifs:
            self.body.addWidget(Label("Invoke Motifs, for one more die each (★ Fame, ● Doubt)", "small"))
            lines = (
                row(check, (self._prices[name], 1), self._no_die[name], gap=10) for name, check in self._motifs.items()
            )
            motifs = FittedScroll(column(*lines, gap=2))
            motifs.setMaximumHeight(theme.px(84))
            self.body.addWidget(motifs)
        self._hand, self._outcome_words, self._hour_words = Label(wrap=True), Elided(role="small"), Elided(role="small")
        self._outcomes, self._hours = Shares(), Shares()
        self.body.addLayout(
            column(self._hand, self._outcomes, self._outcome_words, self._hours, self._hour_words, gap=3)
        )
        for stepper in (self._pool, self._peril, self._cut):
            stepper.changed.connect(self._ask)
        for check in (*self._motifs.values(), *self._no_die.values()):
            check.toggled.connect(self._ask)
        context.changed.connect(self._ask)
        context.odds.answered.connect(self._show_odds)
        self._ask()

    def action(self) -> PerilousRoll:
        invoked = tuple(name for name, check in self._motifs.items() if check.get())
        pool = self._pool_with(invoked)
        Hand.of(pool, self._peril.entry.get(), 0)
        return PerilousRoll(self._target, pool, self._peril.entry.get(), self._cut.entry.get(), invoked)

    def _pool_with(self, invoked: Iterable[str]) -> int:
        return int(self._pool.entry.get()) + sum(not self._no_die[name].get() for name in invoked)

    def _ask(self) -> None:
        state, self._asked = self.context.state, []
        creature = state.by_id(self._target)
        try:
            if not creature or not creature.doom or creature.dead:
                raise Refusal("this character can no longer make a perilous roll.")
            roll = self.action()
            hand = Hand.of(roll.pool or 0, roll.peril, roll.cut)
        except Refusal as refusal:
            self._hand.setText(sentence(str(refusal)))
        else:
            above = state.rules.doom.must_be_above(creature.doom)
            self._hand.setText(f"{hand}. At {HOURS[creature.doom - 1]}, a Perilous die above {above} can bring Doom.")
            ways = [set(roll.motifs), *(set(roll.motifs) ^ {name} for name in self._motifs)]
            questions = [
                PerilQuestion(
                    Hand.of(max(1, min(LARGEST_POOL, self._pool_with(way))), roll.peril, roll.cut) if index else hand,
                    creature.doom,
                    tuple(motif.doubt for motif in creature.motifs if motif.name in way),
                    state.rules.doom,
                )
                for index, way in enumerate(ways)
            ]
            self._asked = self.context.odds.ask("form", questions)
        self._show_odds()

    def _show_odds(self) -> None:
        odds, *others = [asked.answer for asked in self._asked] or [None]
        for (name, price), other in zip_longest(self._prices.items(), others):
            pair = (other, odds) if self._motifs[name].get() else (odds, other)
            price.setText(motif_price(*pair) if isinstance(odds, PerilOdds) and isinstance(other, PerilOdds) else "")
        outcomes, hours = [], []
        if isinstance(odds, PerilOdds):
            outcomes = [
                (f"{name.title()} {percent(p)}", p, theme.colour_of(_OUTCOMES[name]))
                for name, p in odds.outcome.items()
            ]
            hours = [
                (f"{HOURS[index]}{' (death)' * (index + 1 == VIGIL)} {percent(p)}", p, theme.HOUR_COLOURS[index])
                for index, p in enumerate(odds.hours)
                if p
            ]
        for bar, words, parts, lead in (
            (self._outcomes, self._outcome_words, outcomes, "Outcome, exact"),
            (self._hours, self._hour_words, hours, "Ends at"),
        ):
            bar.set_parts(parts)
            words.setText(f"{lead}: {' · '.join(part[0] for part in parts) or '…'}")


class PlaceOffer(Box):
    """Shown for as long as someone has Fame or Doubt to place, so it also comes back after an undo."""

    def __init__(self, context: ViewContext) -> None:
        super().__init__(role="card")
        self.setProperty("tone", "gold")
        self._context = context
        self._creature: Creature | None = None
        self._heading = Elided()
        self._fame, self._doubt = Dropdown("Fame on", editable=True), Dropdown("Doubt on", editable=True)
        self._boxes = (
            Box(row(Label("★ Fame on", tone="gold"), (self._fame, 1))),
            Box(row(Label("● Doubt on", tone="doubt"), (self._doubt, 1))),
        )
        buttons = Button("Place", self._place, "main"), Button("Skip", self._skip, hint="Leave them unplaced")
        self.setLayout(column(self._heading, row(*((box, 1) for box in self._boxes), *buttons), margin=(12, 8)))
        for choice in (self._fame, self._doubt):
            if entry := choice.lineEdit():
                entry.setPlaceholderText("choose or type")
                entry.returnPressed.connect(self._place)

    def refresh(self) -> None:
        everyone = [self._context.selection.creature, *self._context.state.creatures]
        owed = (
            one for one in everyone if one and one.doom and not one.dead and (one.fame_to_place or one.doubt_to_place)
        )
        creature = next((one for one in owed if one.present), None)
        self.setVisible(creature is not None and not self._context.runner.waiting)
        if creature and creature != self._creature:
            counts = (creature.fame_to_place, creature.doubt_to_place)
            earned = " and ".join(
                f"{count} {word}" for count, word in zip(counts, ("Fame", "Doubt"), strict=True) if count
            )
            self._heading.setText(f"{creature.name} has {earned} to place. Choose a Motif, or type a new one.")
            for choice, box, count in zip((self._fame, self._doubt), self._boxes, counts, strict=True):
                choice.offer(motif.name for motif in creature.motifs)
                choice.put("")
                box.setVisible(count > 0)
        self._creature = creature

    def take_cursor(self) -> None:
        if self.isVisible():
            (self._fame if self._fame.isVisible() else self._doubt).setFocus()

    def _place(self) -> None:
        if creature := self._creature:
            fame = self._fame.get() if creature.fame_to_place else None
            doubt = self._doubt.get() if creature.doubt_to_place else None
            if fame or doubt:
                self._context.runner.perform(Place(creature.id, fame, doubt))
            else:
                self._context.shell.refused.emit("name the Motif to place it on, or press Skip.")

    def _skip(self) -> None:
        if self._creature:
            self._context.runner.perform(Place(self._creature.id))
