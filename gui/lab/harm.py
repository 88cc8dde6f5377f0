"""One character under one threat: across the harm systems, and across the Death Token add-ons."""

from typing import Any

from core.assumption import Assumption
from core.blow import Attack
from core.doom.hours import HOURS
from core.harm.hit_die.options import LADDER
from core.lab.harm import AddonStudy, Subject, SystemStudy
from core.odds.threat import Swing, Threat, attacks_of
from core.record import Modifier
from core.refusal import Refusal
from core.rulebook import Rulebook
from core.words import counted, signed
from gui.desk import Desk
from gui.lab.page import StudyPage, entries, typed
from gui.widgets.fields import Check, Choice, DiceEntry, Entry


class _HarmPage(StudyPage):
    def __init__(self, desk: Desk, about: str, every_system: bool) -> None:
        super().__init__(desk, about, [["Still alive", "Still standing"]])
        self._who = Choice("Take the numbers from")
        self._who.activated.connect(self._copy)
        names = {"hp": "HP", "ac": "AC", "save_death": "Death save", "endurance": "Delve END", "pool": "Doom pool"}
        self._sheet: dict[str, Any] = {**entries(Subject, **names)}
        self._sheet["hit_die"] = Choice("Hit Die", {die: f"d{die}" for die in LADDER})
        self._sheet["hour"] = Choice("Hour", dict(enumerate(HOURS[:-1], 1)))
        self._put(Subject())
        self.section("The character")
        self.line(self._who)
        self.line(*(self._sheet[key] for key in ("hp", "hit_die", "ac")))
        if every_system:
            self.line(self._sheet["save_death"], self._sheet["endurance"])
            self.line(self._sheet["pool"], self._sheet["hour"])
        self._source = Choice("Attacker", {False: "One that I describe", True: "The foes now at the table"})
        self._times = entries(Assumption, attacks="Attacks")["attacks"]
        self._damage, self._type = DiceEntry("Damage", required=True), Choice("Type")
        self._bonus, self._peril = (
            Entry("To hit", Modifier, required=True),
            entries(Attack, peril="Peril")["peril"],
        )
        self._rounds, self._spares = entries(SystemStudy, rounds="Rounds")["rounds"], Check("Spares the fallen")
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

    def _said(self, ac: int) -> int:
        return self.desk.state.rules.combat.as_said(ac)

    def _copy(self) -> None:
        creature = self.desk.state.by_id(self._who.get())
        self._put(Subject().like(creature) if creature else Subject())

    def _asked_of(self) -> tuple[Subject, Rulebook, Threat, int, str]:
        state = self.desk.state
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
        subject = Subject(**sheet).but(ac=self._said(sheet["ac"]))
        return subject, Rulebook(state.rules, state.tables), Threat(swings, spares), self._rounds.get(), assumes


class SystemsPage(_HarmPage):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "How long does one character last under each harm system?", every_system=True)

    def study(self) -> SystemStudy:
        return SystemStudy(*self._asked_of())


class AddonsPage(_HarmPage):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "What does each Death Token add-on change, against the campaign's own set?", False)
        self._skill = entries(AddonStudy, aid_skill="First Aid skill, in 6")["aid_skill"]
        self.line(self._skill)

    def study(self) -> AddonStudy:
        return AddonStudy(*self._asked_of(), self._skill.get())
