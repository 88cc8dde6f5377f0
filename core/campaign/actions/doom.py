"""Perilous rolls, Fame and Doubt, and moving the track by hand."""

from core.base.record import Count, Name
from core.base.words import fold, listed
from core.campaign.state import State
from core.combat.action import OnCreature
from core.rules.creature import Creature
from core.rules.doom_track import VIGIL, Hour, PoolDice, hour_name
from core.rules.perilous_roll import Hand, check_hour, hour_of, perilous_roll
from core.rules.play import Play
from core.rules.sheet import Motif


class PerilousRoll(OnCreature, frozen=True, tag="peril"):
    pool: PoolDice | None = None
    peril: PoolDice = 1
    cut: Count = 0
    motifs: tuple[Name, ...] = ()

    def apply(self, state: State, play: Play) -> State:
        target = self.living(state, Creature)
        hand = Hand.of(target.pool if self.pool is None else self.pool, self.peril, self.cut)
        play.label = f"{target.name} makes a perilous roll"
        play.tell(f"{play.label}, invoking {listed(self.motifs)}." if self.motifs else f"{play.label}.")
        return state.with_creature(perilous_roll(target, hand, self.motifs, play))


class Place(OnCreature, frozen=True, tag="place"):
    """Put one Fame and one Doubt on the Motifs named, old or new. Naming neither lets go of all that was earned."""

    fame: Name | None = None
    doubt: Name | None = None

    def apply(self, state: State, play: Play) -> State:
        target = state.creature(self.target)
        hour_of(target)
        if not self.fame and not self.doubt:
            play.headline(f"{target.name}'s Fame and Doubt are left unplaced")
            return state.with_creature(target.but(fame_to_place=0, doubt_to_place=0))
        motifs = {fold(motif.name): motif for motif in target.motifs}
        said = []
        for name, token in ((self.fame, "fame"), (self.doubt, "doubt")):
            if name:
                motif = motifs.get(fold(name), Motif(name))
                motifs[fold(name)] = motif.but(**{token: getattr(motif, token) + 1})
                said.append(f"{token.title()} on {motif.name}")
        play.headline(f"{target.name} places {listed(said)}")
        return state.with_creature(
            target.but(
                motifs=tuple(motifs.values()),
                fame_to_place=max(0, target.fame_to_place - bool(self.fame)),
                doubt_to_place=max(0, target.doubt_to_place - bool(self.doubt)),
            )
        )


class SetHour(OnCreature, frozen=True, tag="set_hour"):
    hour: Hour

    def apply(self, state: State, play: Play) -> State:
        target = self.living(state, Creature)
        hour_of(target)
        check_hour(target, self.hour, play.book)
        play.headline(f"{target.name}'s Doom is moved to {hour_name(self.hour)}")
        moved = target.but(doom=self.hour)
        return state.with_creature(moved.dies("Vigil", play) if self.hour == VIGIL else moved)


DoomAction = PerilousRoll | Place | SetHour
