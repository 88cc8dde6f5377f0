"""Who fights, and how they behave."""

from collections.abc import Sequence
from typing import Annotated, Self, cast

from msgspec import Meta

from core.base.record import Record, Side
from core.base.refusal import Refusal
from core.base.words import counted, kind_of, listed
from core.campaign.encounter import Encounter, Group, Surprise
from core.campaign.state import State
from core.combat.tabletop import Fight
from core.dice.notation import Notation, check_amount
from core.rules.blow import Healing
from core.rules.creature import Creature
from core.rules.play import Play
from core.systems.registry import AnyCreature, CampaignRulebook

# Of the fight, and again of what follows it.
MOST_ROUNDS = 50


class Tactics(Record, frozen=True):
    foes_focus: bool = False
    party_focus: bool = False
    finish_fallen: bool = False
    stay_down: bool = False
    morale: bool = True
    retreat: bool = False
    # 0 for no First Aid.
    aid_skill: Annotated[int, Meta(ge=0, le=6)] = 0
    cures: Annotated[int, Meta(ge=0, le=99)] = 0
    cure: Notation = "1d6+1"
    # An id. Without one it is a cleric, or else the last of the party.
    healer: str = ""

    def __post_init__(self) -> None:
        check_amount(self.cure, "a cure")

    @property
    def tends(self) -> bool:
        return bool(self.aid_skill or self.cures)

    def cured(self, patient: Creature, play: Play) -> Creature:
        return patient.take_healing(Healing(play.amount(patient.side, "Healing", self.cure)), play)


class FightSetup(Record, frozen=True):
    book: CampaignRulebook
    party: tuple[AnyCreature, ...]
    foes: tuple[Group, ...]
    surprise: Surprise = "nobody"
    # One that is under way. Its round is played out first.
    fight: Fight | None = None
    # The party gets away at once, so that only its wounds are played out.
    fleeing: bool = False

    @classmethod
    def against(cls, encounter: Encounter, state: State, unhurt: bool = False) -> Self:
        def ready(one: Creature) -> Creature:
            return one.unharmed().but(id=one.id, doom=one.doom) if unhurt and not one.dead else one.but(off_guard=False)

        party = cast(tuple[AnyCreature, ...], tuple(map(ready, state.on_side("party"))))
        return cls(state.undated_book, party, encounter.groups, encounter.surprise)

    @classmethod
    def at_the_table(cls, state: State) -> Self:
        foes = [one for one in state.creatures if one.side == "foes" and (one.present or one.fled or one.arrives)]
        party = cast(tuple[AnyCreature, ...], tuple(state.on_side("party")))
        return cls(state.undated_book, party, tuple(map(Group, foes)), fight=state.fight)

    def check(self) -> None:
        if all(one.dead for one in self.party):
            raise Refusal("there is nobody living in the party to forecast for.")
        if not self.foes:
            raise Refusal("there are no foes to fight.")

    def comes_in(self, foe: Creature) -> int:
        """The round of the forecast in which it is first there."""
        return max(1, (foe.arrives or 1) - (self.fight.round - 1 if self.fight else 0))

    def resumed(self) -> tuple[Side, frozenset[str]] | None:
        """The side that is acting in a round under way, and the ids of all who have yet to."""
        sides = {one.id: one.side for one in (*self.party, *(group.creature for group in self.foes))}
        if self.fight and self.fight.active in sides:
            return sides[self.fight.active], frozenset(self.fight.waiting)
        return None

    def runs_at(self, tactics: Tactics) -> int:
        """The party gets away once no more than this many are standing."""
        return len(self.party) if self.fleeing else sum(not one.dead for one in self.party) // 2 * tactics.retreat

    @property
    def shaken(self) -> int:
        """The morale checks that the foes have made. One that is due is still to come."""
        return self.fight.shaken.get("foes", 0) - ("foes" in self.fight.morale_due) if self.fight else 0

    def healer(self, tactics: Tactics) -> int:
        """Their place in the party."""
        ranks = [
            (
                one.id == tactics.healer,
                not one.dead,
                one.character_class.casefold() == "cleric",
                not one.employer,
                place,
            )
            for place, one in enumerate(self.party)
        ]
        return max(ranks)[-1]

    def ignored(self) -> list[str]:
        """The special abilities that are left out, by kind of foe."""
        kinds = {kind_of(group.creature.name): group.creature for group in self.foes if not group.creature.dead}
        return [f"{kind}: {', '.join(foe.special)}" for kind, foe in kinds.items() if foe.special]

    def left_out(self) -> str:
        everyone: Sequence[Creature] = (*self.party, *(group.creature for group in self.foes))
        unarmed = list(dict.fromkeys(kind_of(one.name) for one in everyone if not one.attacks and not one.dead))
        said = [f"Not played: {'; '.join(self.ignored())}."] if self.ignored() else []
        late = [one.creature.name for one in self.foes if self.comes_in(one.creature) > MOST_ROUNDS]
        said += [f"Still to come after {MOST_ROUNDS} rounds: {listed(late)}."] if late else []
        return " ".join([*said, *([f"With no attack on the sheet: {listed(unarmed)}."] if unarmed else [])])

    def stated(self, tactics: Tactics) -> str:
        """All that the forecast assumes."""
        focus = [side for side, on in (("the foes", tactics.foes_focus), ("the party", tactics.party_focus)) if on]
        care = [f"has {counted(tactics.cures, 'cure')} of {tactics.cure}"] if tactics.cures else []
        care += [f"gives First Aid at skill {tactics.aid_skill}"] if tactics.aid_skill else []
        said = [
            "Initiative by side",
            f"targets at random, but {listed(focus)} keep to one until it falls" if focus else "targets at random",
            "the foes strike the fallen too, and kill a beaten party"
            if tactics.finish_fallen
            else "the fallen are spared",
            "the foes check morale" if tactics.morale else "the foes never run",
            *(["the party runs once half are down"] if tactics.retreat else []),
            "those with Bleed or Trauma stay down" if tactics.stay_down else "nobody stays down",
            f"{self.party[self.healer(tactics)].name} {listed(care)}" if care and self.party else "nobody heals",
            f"no spells or Heroics; {MOST_ROUNDS} rounds at most.",
        ]
        return "; ".join(said)
