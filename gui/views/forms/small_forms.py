"""The forms of a line or two: a supply, a fight's title, a game session and the threat."""

from msgspec import structs

from core.base.record import Name, Positive
from core.campaign.actions.campaign import EndSession, SetThreat, StartSession
from core.campaign.actions.fight import NameFight
from core.campaign.actions.supplies import AddSupply, RemoveSupply, Restock, SetSupply
from core.campaign.assumption import ThreatAssumption
from core.combat.action import Action
from core.combat.tabletop import Fight, Title
from core.rules.blow import Attack
from core.rules.doom_track import PoolDice
from core.rules.usage import CHAIN, DEFAULT_RULE, Supply
from gui.components.form import Form
from gui.session.context import ViewContext
from gui.widgets.fields import CheckBox, DiceField, Dropdown, Notes, TextField
from gui.widgets.text import Button, Label


class SupplyForm(Form):
    def __init__(self, context: ViewContext, supply: Supply | None = None) -> None:
        super().__init__(context, supply.name if supply else "New supply", "Save")
        self._supply = supply
        sizes = {die: f"d{die}" for die in CHAIN}
        owners = {one.id: one.name for one in context.state.creatures if one.side == "party"}
        self._name = TextField("Name", Name, required=True, example="Torches")
        self._die = Dropdown("Die", sizes | {0: "empty"} if supply else sizes)
        self._full = Dropdown("Restocks to", sizes)
        self._owner = Dropdown("Belongs to", {None: "The party"} | owners)
        rules = context.state.all_usage_rules
        self._rule = Dropdown("Rule", {name: f"{name}: {rule.about}".rstrip(": ") for name, rule in rules.items()})
        self._every = TextField("Due every so many ten-minute turns", Positive, example="never; 6 is an hour")
        self.line((self._name, 3), self._die, (self._owner, 2))
        self._die.put(supply.die if supply else 8)
        self._rule.put(supply.rule if supply else DEFAULT_RULE)
        if not supply:
            self.line((self._rule, 3), (self._every, 3))
            return
        self.line((self._rule, 5), self._full)
        self.line((self._every, 3))
        self._every.put(supply.every)
        self._name.put(supply.name)
        self._full.put(supply.full or CHAIN[0])
        self._owner.put(supply.owner)
        self.buttons.addWidget(Button("Restock", lambda: self.attempt(lambda: Restock(supply.id))))
        self.buttons.addWidget(Button("Delete", lambda: self.attempt(lambda: RemoveSupply(supply.id))))

    def action(self) -> Action | None:
        supply = Supply(
            name=self._name.get(),
            die=self._die.get(),
            rule=self._rule.get(),
            owner=self._owner.get(),
            every=self._every.get(),
        )
        if not self._supply:
            return AddSupply(supply)
        supply = supply.but(full=self._full.get())
        return None if supply.but(id=self._supply.id) == self._supply else SetSupply(self._supply.id, supply)

    def done(self) -> None:
        if not self._supply:
            self.context.selection.select_supply(self.context.state.supplies[-1].id)
        super().done()


class FightTitleForm(Form):
    def __init__(self, context: ViewContext, fight: Fight) -> None:
        super().__init__(context, "Name this fight", "Save")
        self._title = TextField("Title", Title, required=True, example="Ambush at the ford")
        self._title.put(fight.title)
        self.line((self._title, 6))

    def action(self) -> Action:
        return NameFight(self._title.get())


class SessionForm(Form):
    def __init__(self, context: ViewContext) -> None:
        self._session = session = context.state.open_session
        title = f"End session {session.id}" if session else f"Start session {len(context.state.sessions) + 1}"
        super().__init__(context, title, "End the session" if session else "Start the session")
        self._title, self._notes = TextField("Title", Title), Notes("Notes", 90)
        self.line((self._title, 6))
        self.line((self._notes, 6))
        if session:
            title, notes = context.notes.of(session)
            self._title.put(title)
            self._notes.put(notes)

    def done(self) -> None:
        if self._session:
            self.context.notes.forget(self._session)
        super().done()

    @property
    def holds_work(self) -> bool:
        return self._typed() != self._opened_with

    def action(self) -> Action:
        return (EndSession if self._session else StartSession)(
            title=self._title.get() or "", notes=self._notes.get() or ""
        )


class ThreatForm(Form):
    def __init__(self, context: ViewContext) -> None:
        super().__init__(context, "What the survival chart shows", "Save")
        assumed = context.state.threat
        kinds = {field.name: field.type for field in structs.fields(ThreatAssumption)}
        self._source = Dropdown(
            "Threat",
            {
                "foes": "The fight at the table, played to its end",
                "focus": "The present foes, all on the one character",
                "custom": "An attack that I describe",
                "peril": "Perilous rolls, for anyone with a Doom track",
            },
        )
        self._rounds = TextField("Rounds charted", kinds["rounds"], required=True)
        self._attacks = TextField("Times a round", kinds["attacks"], required=True)
        self._damage = DiceField("Damage", required=True)
        self._type = Dropdown("Type", context.state.book.damage_types())
        self._hit = TextField("Hits, in %", kinds["hit_percent"], required=True)
        self._peril = TextField("Peril", PoolDice, required=True)
        self._spares = CheckBox("Attackers spare anyone who is down")
        for field, value in (
            (self._source, assumed.source),
            (self._rounds, assumed.rounds),
            (self._attacks, assumed.attacks),
            (self._damage, assumed.attack.damage),
            (self._type, assumed.attack.type),
            (self._hit, assumed.hit_percent),
            (self._peril, assumed.attack.peril),
            (self._spares, assumed.spares_fallen),
        ):
            field.put(value)
        self.line((self._source, 4), (self._rounds, 2))
        self.line(self._attacks, self._damage, (self._type, 2), self._hit, self._peril)
        self.line((self._spares, 6))
        self.body.addWidget(
            Label("Under a stated threat the odds are exact: nobody heals, and no attacker falls or flees.", "small")
        )
        self._source.currentIndexChanged.connect(self._enable)
        self._enable()

    def _enable(self) -> None:
        source = self._source.get()
        for setting in (self._rounds, self._spares):
            setting.setEnabled(source != "foes")
        for field in (self._attacks, self._damage, self._type, self._hit, self._peril):
            field.setEnabled(source == "custom" or (source == "peril" and field in (self._attacks, self._peril)))

    def action(self) -> Action | None:
        assumed = self.context.state.threat.but(
            source=self._source.get(), rounds=self._rounds.get(), spares_fallen=self._spares.get()
        )
        if assumed.source in ("custom", "peril"):
            attack = Attack(damage=self._damage.get(), type=self._type.get(), peril=self._peril.get())
            assumed = assumed.but(attack=attack, attacks=self._attacks.get(), hit_percent=self._hit.get())
        return None if assumed == self.context.state.threat else SetThreat(assumed)
