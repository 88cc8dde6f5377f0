"""Beside the editor: a dummy to hit, and the rule's survival curve against others."""

from typing import cast

from core.analysis.lab.systems import SystemStudy, subject_like
from core.base.refusal import Refusal
from core.odds.findings import Findings
from core.odds.threat import Swing, Threat
from core.rules.blow import Attack
from core.systems.house.creature import HouseCreature
from core.systems.house.rule import SharedRule
from core.systems.registry import HARM_SYSTEMS, OWN_RULE
from gui.components.overlays import Overlays
from gui.session.context import ViewContext
from gui.session.odds_client import OddsRequest
from gui.systems.house.dummy import Dummy
from gui.widgets.charts.chart import Chart
from gui.widgets.fields import DiceField, Dropdown, labelled, on_change
from gui.widgets.layout import Box, column, row

_ROUNDS = 10


class RuleTrial(Box):
    def __init__(self, context: ViewContext) -> None:
        super().__init__(role="panel")
        self._context = context
        self._shared: SharedRule | None = None
        self._asked: list[OddsRequest] = []
        self._who, self._damage = Dropdown("Character"), DiceField("Damage a round", required=True)
        self._damage.put("1d8")
        self.dummy, self.chart = Dummy(), Chart(context.shell.save_asked.emit, "Still alive", roomy=False)
        self._overlays = Overlays(context, "Compare", self._refresh, systems_too=True)
        self.chart.head.insertWidget(1, self._overlays)
        for field in (self._who, self._damage):
            on_change(field, self._refresh)
        asking = row((labelled(self._who), 3), (labelled(self._damage), 2))
        self.setLayout(column(asking, (self.dummy, 4), (self.chart, 5), gap=8, margin=(12, 8)))
        context.odds.answered.connect(self._show_curve)

    def show_rule(self, shared: SharedRule | None) -> None:
        """None for one that cannot be played."""
        self._shared = shared
        self._refresh()

    def _refresh(self) -> None:
        state, shared = self._context.state, self._shared
        self._who.offer({None: "A new fighter"} | {one.id: one.name for one in state.on_side("party")})
        self._asked, creature = [], state.by_id(self._who.get())
        subject, book = subject_like(creature), shared.within(state.undated_book) if shared else state.undated_book
        body = HARM_SYSTEMS[OWN_RULE].lab_creature(subject).but(name="The dummy", id="dummy", doom=None)
        self.dummy.use(cast(HouseCreature, body.but(rule=shared.name).settled(book)) if shared else None, book)
        if not shared:  # most lines are wrong while they are being typed, so the last curve stays, faded
            self.chart.show_waiting()
            self.chart.readout.setText("Mend what is marked in red, and the curve comes back.")
            return
        try:
            self._asked = self._context.odds.ask("own rule", [self._study(shared)])
        except Refusal as refusal:
            self.chart.show_nothing(str(refusal))
        self._show_curve()

    def _study(self, shared: SharedRule) -> SystemStudy:
        state = self._context.state
        creature, damage = state.by_id(self._who.get()), self._damage.get()
        harm, subject = creature.harm if creature else state.usual_system, subject_like(creature)
        rules, systems = {"As edited": shared}, self._overlays.systems()
        if harm != OWN_RULE:
            systems += (harm,)
        elif name := getattr(creature, "rule", None) or state.usual_keys(harm).get("rule") or min(state.house_rules):
            rules["In use"] = SharedRule.from_book(name, state.undated_book)
        threat = Threat((Swing(Attack(damage=damage), 1.0, 2),))
        assumes = f"One attack a round at +2 for {damage} on {subject.hp} HP, even when down."
        return SystemStudy(
            subject, state.undated_book, threat, _ROUNDS, assumes, systems, rules | self._overlays.rules()
        )

    def _show_curve(self) -> None:
        for asked in self._asked:
            self.chart.show_answer(
                asked.problem, asked.answer.figures[0] if isinstance(asked.answer, Findings) else None
            )
