"""Finding which creatures are meant by a few letters."""

from core.base.matching import Ambiguous, fits, is_exactly, squashed
from core.base.refusal import Refusal, unknown
from core.base.words import fold, kind_of
from core.combat.order import turn_order
from core.combat.tabletop import Tabletop
from core.rules.creature import Creature

_SIDES = ("party", "foes")


def handle(creature: Creature, state: Tabletop) -> str:
    """Text that means this creature and no other."""
    text = squashed(creature.name)
    twins = sum(squashed(one.name) == text for one in turn_order(state))
    return text if twins == 1 and text.isalnum() and text not in _SIDES else f"#{creature.id}"


def creature(typed: str, state: Tabletop, dead: bool = False) -> Creature:
    present = turn_order(state)
    typed = typed.strip()
    if not typed:
        raise Refusal("name who it is.")
    exact = [one for one in present if typed == f"#{one.id}" or is_exactly(typed, one.name)]
    found = exact or [one for one in present if fits(typed, one.name)]
    if not exact and len(typed) < 3 and (lettered := state.lettered(typed)) and lettered.present:
        found = [lettered, *(one for one in found if one.side == "party")]
    # The dead are seldom meant while one of their kind still lives, unless they are what is wanted.
    found = [one for one in found if one.dead == dead] or found
    if not found:
        raise unknown("creature called", typed, [one.name for one in present])
    if len(found) > 1:
        raise Ambiguous(typed, [(one.name, handle(one, state)) for one in found])
    return found[0]


def creatures(typed: str, state: Tabletop) -> list[Creature]:
    """Names with commas between. gob* is every living one that fits, and party and foes are the sides."""
    found: list[Creature] = []
    whole = any(fold(one.name) == fold(typed) for one in turn_order(state))  # a name may hold a comma
    for part in [typed] if whole else dict.fromkeys(map(str.strip, typed.split(","))):
        side = fold(part)
        if side in _SIDES:
            group = [one for one in turn_order(state) if one.side == side]
        elif part.endswith("*"):
            group = [one for one in turn_order(state) if fits(part[:-1], kind_of(one.name))]
        else:
            found.append(creature(part, state))
            continue
        if all(one.dead for one in group):
            raise Refusal(f"nobody living is meant by “{part}”.")
        found += [one for one in group if not one.dead]
    return list({one.id: one for one in found}.values())


def is_group(typed: str) -> bool:
    """Whether it means whoever fits, and not somebody in particular."""
    return any(fold(part) in _SIDES or part.strip().endswith("*") for part in typed.split(","))


def creatures_then(text: str, state: Tabletop) -> tuple[list[Creature], str]:
    """The names at the start, and what follows them. At least one word is left for that."""
    words, count = text.split(), 1

    def reads(size: int) -> bool:
        try:
            creatures(" ".join(words[:size]), state)
        except Refusal as refusal:
            return isinstance(refusal, Ambiguous)
        return True

    while count < min(len(words) - 1, 400) and (
        words[count - 1].endswith(",") or words[count].startswith(",") or reads(count + 1)
    ):
        count += 1
    return creatures(" ".join(words[:count]), state), " ".join(words[count:])


def creature_then(text: str, state: Tabletop) -> tuple[Creature, str]:
    found, rest = creatures_then(text, state)
    if len(found) > 1:
        raise Refusal(f"name just one, and not {state.named(found)}.")
    return found[0], rest
