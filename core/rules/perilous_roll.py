"""The perilous roll: its outcome, and what it does to the track."""

from collections.abc import Sequence
from typing import TypeVar

from core.base.record import Record
from core.base.refusal import Refusal, unknown
from core.base.words import counted, fold, listed
from core.rules.creature import Creature
from core.rules.doom_track import LARGEST_POOL, VIGIL, DoomOptions, Outcome, hour_name
from core.rules.play import Play, Tone
from core.rules.rulebook import Rulebook

C = TypeVar("C", bound=Creature)

# The Fame and the Doubt that each outcome earns.
EARNS: dict[Outcome, tuple[int, int]] = {"success": (1, 0), "struggle": (1, 1), "disaster": (0, 1)}
_TONES: dict[Outcome, Tone] = {"success": "good", "struggle": "plain", "disaster": "hurt"}


class Hand(Record, frozen=True):
    """The dice that are picked up."""

    heroic: int
    perilous: int
    cut: int

    @classmethod
    def of(cls, pool: int, peril: int, cut: int) -> "Hand":
        """Peril above the pool is rolled all the same, and the difference is cut."""
        if not 1 <= max(pool, peril) <= LARGEST_POOL:
            raise Refusal(f"a perilous roll has from 1 to {LARGEST_POOL} dice, not {max(pool, peril)}.")
        return cls(max(0, pool - peril), peril, cut + max(0, peril - pool))

    def __str__(self) -> str:
        return f"{self.heroic} Heroic and {self.perilous} Perilous" + (f", Cut {self.cut}" if self.cut else "")


def read_outcome(faces: Sequence[int], cut: int) -> Outcome:
    left = sorted(faces, reverse=True)[cut:]
    face = left[0] if left else min(*faces, 5)
    return "disaster" if face <= 3 else "struggle" if face <= 5 else "success"


def advance(
    hour: int, doubts: Sequence[int], best_heroic: int, perilous: Sequence[int], options: DoomOptions
) -> tuple[int, list[int]]:
    """The hour after a roll, and the Doubt left on each invoked Motif."""
    above = sorted((face for face in perilous if face > options.must_be_above(hour)), reverse=True)
    left = list(doubts)
    if not above or above[0] < best_heroic:
        return hour, left
    doubted = sum(doubt > 0 for doubt in doubts)
    match options.steps:
        case "spend":
            left = [max(0, doubt - len(above)) for doubt in doubts]
            hour += 1 + sum(doubts) - sum(left)
        case "multiply":
            hour += doubted * len(above) + 1
        case "add":
            hour += doubted + len(above)
        case "dynamic":
            for index, face in enumerate(above):
                if hour >= VIGIL or face <= options.must_be_above(hour):
                    break
                hour += (index == 0) + sum(doubt > 0 for doubt in left)
                left = [max(0, doubt - 1) for doubt in left]
    return min(hour, VIGIL), left


def hour_of(creature: Creature) -> int:
    if creature.doom is None:
        raise Refusal(f"{creature.name} has no Doom track. Give them one on their sheet.", key="doom")
    return creature.doom


def motif_index(creature: Creature, name: str) -> int:
    for index, motif in enumerate(creature.motifs):
        if fold(motif.name) == fold(name):
            return index
    raise unknown(f"Motif of {creature.name}'s called", name, [motif.name for motif in creature.motifs])


def perilous_roll(creature: C, hand: Hand, invoked: Sequence[str], play: Play) -> C:
    hour, options, name = hour_of(creature), play.book.rules.doom, creature.name
    indexes = [motif_index(creature, motif) for motif in invoked]
    if len(set(indexes)) < len(indexes):
        raise Refusal("a Motif can be invoked only once in a roll.")
    play.victim = creature.id
    heroic = play.faces(creature, f"Heroic dice: {hand.heroic}d6, the light ones", (6,) * hand.heroic)
    label = f"Perilous dice: {hand.perilous}d6, the dark ones; Doom above {options.must_be_above(hour)}"
    perilous = play.faces(creature, label, (6,) * hand.perilous, dark=True)

    outcome = read_outcome(heroic + perilous, hand.cut)
    shown = [
        f"{kind} {' '.join(map(str, faces))}" for kind, faces in (("Heroic", heroic), ("Perilous", perilous)) if faces
    ]
    shown += [f"Cut {hand.cut}"] if hand.cut else []
    play.tell(f"{outcome.title()} ({', '.join(shown)}).", _TONES[outcome], cut=hand.cut)

    motifs = list(creature.motifs)
    reached, left = advance(hour, [motifs[index].doubt for index in indexes], max(heroic, default=0), perilous, options)
    spent = []
    for index, doubt in zip(indexes, left, strict=True):
        if doubt < motifs[index].doubt:
            spent.append(f"{motifs[index].doubt - doubt} Doubt from {motifs[index].name}")
            motifs[index] = motifs[index].but(doubt=doubt)
    if reached == hour:
        play.tell(f"Doom stays at {hour_name(hour)}.")
    else:
        spending = f", spending {listed(spent)}" if spent else ""
        play.tell(f"Doom rises {counted(reached - hour, 'hour')} to {hour_name(reached)}{spending}.", "hurt")
    creature = creature.but(doom=reached, motifs=tuple(motifs), outcome=outcome)
    if reached == VIGIL:
        return creature.dies("Vigil", play)
    fame, doubt = EARNS[outcome]
    play.tell(f"{name} earns {listed(['a Fame'] * fame + ['a Doubt'] * doubt)}.")
    return creature.but(fame_to_place=creature.fame_to_place + fame, doubt_to_place=creature.doubt_to_place + doubt)


def check_hour(creature: Creature, hour: int, book: Rulebook) -> None:
    if hour < (lowest := creature.lowest_hour(book)):
        raise Refusal(f"{creature.name}'s track cannot go below {hour_name(lowest)}, the lowest hour for their age.")
