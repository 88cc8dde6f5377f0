"""A page of the lab about one character under one threat."""

from typing import Any

from core.analysis.lab.systems import SystemStudy, subject_like
from core.base.record import Modifier
from core.base.refusal import Refusal
from core.base.words import counted, signed
from core.campaign.assumption import ThreatAssumption
from core.odds.study import SUBJECT_DICE, Subject
from core.odds.threat import Swing, Threat, attacks_of
from core.rules.abilities import Score
from core.rules.blow import Attack
from core.rules.doom_track import HOURS
from core.systems.registry import CampaignRulebook
from gui.components.study_page import StudyPage
from gui.session.context import ViewContext
from gui.widgets.fields import CheckBox, DiceField, Dropdown, TextField, fields_for, typed


class SubjectPage(StudyPage):
    def __init__(self, context: ViewContext, about: str, every_system: bool) -> None:
        super().__init__(context, about, [["Still alive", "Still standing"]])
        self._who = Dropdown("Take the numbers from")
        self._who.activated.connect(self._copy)
        names = {"hp": "HP", "ac": "AC", "save_death": "Death save", "pool": "Doom pool"}
        self._sheet: dict[str, Any] = {**fields_for(Subject, **names)}
        self._sheet["hit_die"] = Dropdown("Hit Die", {die: f"d{die}" for die in SUBJECT_DICE})
        self._sheet["hour"] = Dropdown("Hour", dict(enumerate(HOURS[:-1], 1)))
        self._numbers = {label: TextField(label, Score, required=True) for label in subject_like(None).numbers}
        self._put(subject_like(None))
        self.section("The character")
        self.line(self._who)
        self.line(*(self._sheet[key] for key in ("hp", "hit_die", "ac")))
        if every_system:
            self.line(self._sheet["save_death"], *self._numbers.values())
            self.line(self._sheet["pool"], self._sheet["hour"])
        self._source = Dropdown("Attacker", {False: "One that I describe", True: "The foes now at the table"})
        self._times = fields_for(ThreatAssumption, attacks="Attacks")["attacks"]
        self._damage, self._type = DiceField("Damage", required=True), Dropdown("Type")
        self._bonus, self._peril = (
            TextField("To hit", Modifier, required=True),
            fields_for(Attack, peril="Peril")["peril"],
        )
        self._rounds, self._spares = fields_for(SystemStudy, rounds="Rounds")["rounds"], CheckBox("Spares the fallen")
        for field, value in ((self._damage, "1d8"), (self._bonus, 2), (self._peril, 2)):
            field.put(value)
        self.section("The threat")
        self.line(self._source)
        self.line(self._times, self._damage, self._bonus)
        self.line(self._type, *([self._peril] if every_system else []), self._rounds)
        self.line(self._spares)

    def _put(self, subject: Subject) -> None:
        for key, field in self._sheet.items():
            field.put(self._said(subject.ac) if key == "ac" else getattr(subject, key))
        for label, number in subject.numbers.items():
            self._numbers[label].put(number)

    def _said(self, ac: int) -> int:
        return self.context.state.rules.combat.as_said(ac)

    def _copy(self) -> None:
        creature = self.context.state.by_id(self._who.get())
        self._put(subject_like(creature))

    def asked_of(self) -> tuple[Subject, CampaignRulebook, Threat, int, str]:
        state = self.context.state
        self._who.offer({None: "A new fighter"} | {one.id: one.name for one in state.on_side("party")})
        self._type.offer(state.book.damage_types())
        for field in (self._times, self._damage, self._type, self._bonus, self._peril):
            field.setEnabled(not self._source.get())
        if self._source.get():
            swings = attacks_of(state.standing("foes"), 1.0, state.book)
            if not swings:
                raise Refusal("no foe at the table is standing, with an attack on its sheet.")
            said = f"The present foes' {counted(len(swings), 'attack')} a round"
        else:
            attack = Attack(damage=self._damage.get(), type=self._type.get(), peril=self._peril.get())
            swings = (Swing(attack, 1.0, self._bonus.get()),) * self._times.get()
            to_hit = signed(self._bonus.get())
            said = f"{counted(len(swings), 'attack')} a round at {to_hit} for {attack.damage} {attack.type}"
        sheet, spares = typed(self._sheet), self._spares.get()
        fallen = "spared" if spares else "struck too"
        assumes = f"{said}, on {sheet['hp']} HP and AC {sheet['ac']}; no healing; the fallen {fallen}."
        subject = Subject(**sheet, numbers=typed(self._numbers)).but(ac=self._said(sheet["ac"]))
        return subject, state.undated_book, Threat(swings, spares), self._rounds.get(), assumes
