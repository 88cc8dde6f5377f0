"""The roster's entries: a card for a character, and a row for a retainer."""

from typing import ClassVar

from core.analysis.forecast.tally import STEADY
from core.campaign.state import State
from core.combat.ranks import in_line
from core.rules.creature import Creature
from core.rules.doom_track import hour_name
from core.systems.registry import report_on
from gui.session.context import ViewContext
from gui.systems.registry import SYSTEM_VIEWS
from gui.views.table.chips import mark_chips
from gui.views.table.creature_box import CreatureBox
from gui.widgets import theme
from gui.widgets.layout import Box, column, row
from gui.widgets.text import Button, Elided, Label, risk_tone, set_tone, tip


class RosterBox(CreatureBox):
    def __init__(self, context: ViewContext, creature: Creature) -> None:
        super().__init__(context, creature)
        self.risk = Label(role="name")
        self.risk.setAccessibleName("Chance of dying")
        self.brief = Elided(role="small")

    def refresh(self, creature: Creature) -> None:
        super().refresh(creature)
        state = self.context.state
        crowded_out = (
            bool(state.width) and creature.status == "up" and creature.rank == "front" and not in_line(state, creature)
        )
        set_tone(self.name, "muted" if creature.dead or crowded_out else "plain")
        self.name.setToolTip("There is no room for them in the line" * crowded_out)

    def in_brief(self) -> str:
        """The whole card in a line."""
        creature = self.creature
        said = (
            ["dead"] if creature.dead else [*report_on(creature).summary(), *(one.name for one in creature.conditions)]
        )
        return " · ".join(said)

    def show_risk(self) -> None:
        odds, creature = self.context.fight_odds, self.creature
        setup, tally = odds.forecast or (None, None)
        place = next((at for at, one in enumerate(setup.party) if one.id == creature.id), None) if setup else None
        if creature.dead or not setup or not tally or place is None:
            self._say_risk(
                "✝" if creature.dead else "?" if odds.problem else "…" * bool(odds.question),
                creature.cause or odds.problem,
                0,
            )
            return
        count, after = tally.risk(place, creature), tally.bled_out[place]
        if not setup.contested and not count and not creature.danger():
            self._say_risk("", "", 0)
            return
        end = f"ends {creature.WORST_END}" if creature.stops_short_of_death() else "dies"
        lines = [
            f"{creature.name} {end} in {count:,} of {tally.fights:,} simulated fights, played on from this moment."
        ]
        lines += [f"In {after:,} of them it is of wounds, after the fight."] * bool(after and setup.contested)
        rough = "~" * (tally.fights < STEADY)
        self._say_risk(f"{creature.risk_named()} {rough}{tally.chance(count)}", "\n".join(lines), count / tally.fights)

    def _say_risk(self, text: str, hint: str, chance: float) -> None:
        self.risk.setText(text)
        self.risk.setToolTip(tip(hint))
        set_tone(self.risk, risk_tone(chance))


class Card(RosterBox):
    def __init__(self, context: ViewContext, creature: Creature) -> None:
        super().__init__(context, creature)
        self.part = SYSTEM_VIEWS[creature.harm].card_part(context, compact=False)
        self._fold = Button(
            "",
            lambda: context.selection.fold({creature.id}, creature.id not in context.selection.folded),
            "bare",
            "Fold or unfold",
        )
        self._fold.setAccessibleName("Fold the card")
        self._health = Box(row(self.meter, self.hp, gap=10))
        self._unfolded = Box(column(self._health, *filter(None, [self.part]), self.chips, gap=4))
        head = row(self.turn, (self.name, 1), self.risk, self._fold, gap=4)
        self.setLayout(column(head, self.brief, self._unfolded, gap=3, margin=(10, 5)))

    def show_details(self, creature: Creature) -> None:
        folded = self.folded(creature)
        hour = hour_name(creature.doom) if creature.doom else ""
        about = (creature.calling, self.armour(), hour, SYSTEM_VIEWS[creature.harm].about(creature))
        self.brief.setText(self.in_brief() if folded else " · ".join(filter(None, about)))
        set_tone(self.brief, "grave" if folded and creature.status != "up" else "")
        self._fold.say("▸" if folded else "▾")
        self._unfolded.setVisible(not folded)
        self._health.setVisible(creature.shows_hp(self.context.state.book) and not (self.part and self.part.SHOWS_HP))
        if self.chips_changed():
            self.chips.set_items(marks := mark_chips(self.context, creature))
            self.chips.setVisible(bool(marks))


class RetainerRow(RosterBox):
    """One line. It opens to show beads and chips while it is selected."""

    INDENT: ClassVar[int] = 14

    def __init__(self, context: ViewContext, creature: Creature) -> None:
        super().__init__(context, creature)
        self.part = SYSTEM_VIEWS[creature.harm].card_part(context, compact=True)
        self._loyalty = Label(role="small")
        self.name.setProperty("role", "")
        self.name.setMaximumWidth(theme.px(96))
        self.risk.setProperty("role", "small")
        self._more = Box(column(*filter(None, [self.part]), self.chips, gap=3))
        line = row(self.turn, self.name, (self.brief, 1), self._loyalty, self.risk)
        self.setLayout(column(line, self._more, gap=3, margin=(8, 2)))
        self._has_more = False

    def refresh(self, creature: Creature) -> None:
        super().refresh(creature)
        self._more.setVisible(self._has_more and self.property("tone") == "gold")

    def show_details(self, creature: Creature) -> None:
        self.brief.setText(self.in_brief().replace(" of ", "/"))
        set_tone(self.brief, "grave" if creature.status != "up" else "hurt" if creature.hurt() else "")
        employer = self.context.state.by_id(creature.employer)
        whose = f"{employer.name[:10]}'s" if employer and not self.INDENT else ""
        self._loyalty.setText(" · ".join(filter(None, (whose, f"loyalty {creature.loyalty}" * bool(creature.loyalty)))))
        self.chips.set_items(marks := mark_chips(self.context, creature))
        self._has_more = bool(marks or self.part)


class StrayRow(RetainerRow):
    """A retainer whose employer is away, or in another rank, stands under nobody, and says whose they are."""

    INDENT: ClassVar[int] = 0


def box_for(creature: Creature, state: State) -> type[RosterBox]:
    employer = state.by_id(creature.employer) if creature.employer else None
    return Card if not employer else RetainerRow if employer.present and employer.rank == creature.rank else StrayRow
