"""What an attack does beside its damage: its type, and its rider."""

import re

from core.base.refusal import unless_refused
from core.dice.notation import Notation, stored
from core.prep.importers.block import Block
from core.prep.importers.specials import listed_specials
from core.prep.importers.text import NUMBERS, plain_dashes, quoted
from core.rules.blow import Attack, Rider
from core.rules.condition import Condition
from core.rules.tables import DEFAULT_TYPE

_TYPES = {
    "fire": "fire|flam|burn|heat",
    "cold": "cold|frost|chill|ice",
    "claws": "claw|talon|paw|rake|maul|pincer|pinch",
    "piercing": "bite|fang|jaw|mandible|sting|beak|peck|horn|gore|tusk|antler|spear|lance|pike|javelin|trident|arrow"
    "|bow|longbow|shortbow|crossbow|dart|spine|spike|quill|dagger|pick|proboscis",
    "blunt": "club|mace|hammer|warhammer|staff|quarterstaff|flail|cudgel|fist|punch|slam|blow|kick|hoof|butt|ram|bump"
    "|tail|trampl|stomp|rock|boulder|stone|sling|tentacle|pseudopod|constrict|crush|hug|squeez|touch|wing|branch",
}
_EFFECTS = {
    "paralysis": "paraly",
    "petrification": "petrif|to stone",
    "unconsciousness": "unconscious",
    "sleep": "sleep",
    "poison": "poison|venom",
}
# "+2 on saves against poison" is the monster's own, while "+2 save or die" is its victim's.
_WARDED = re.compile(
    r"(?i)immun|resist|unaffected|\bno\b|\bnon|\bnot\b|(?:cure|neutrali[sz]e|detect|slow)s? poison"
    r"|^ *(?:\+[0-9]|saves? at \+|bonus).{0,30}\b(?:vs|versus|against)\b(?!.* or (?:die|be|take|fall))"
)
_MODIFIER = re.compile(
    r"(?i)\bsav(?:e|es|ing)\b(?:[^.;]|(?<=vs)\.){0,50}?(?<![\w+-])([+-] ?[1-9])(?![0-9d]| to hit)"
    r"|(?<![\w+-])([+-][1-9]) (?:(?:bonus|penalty|to|on|the|their|its) ){0,3}sav"
    r"|(?:poison|venom|paralysis) \(?([+-][1-9]|(?<=\()[1-9](?=\)))(?![0-9d])"
)
_LASTS = re.compile(rf"\b([0-9]{{1,2}}d[0-9]{{1,2}}|[0-9]{{1,3}}|{'|'.join(NUMBERS)}) (round|turn|hour|day)")
# A turn is ten minutes, and a round ten seconds.
_ROUNDS_IN = {"round": 1, "turn": 60, "hour": 360, "day": 1}


def damage_type(name: str) -> str:
    return next((kind for kind, words in _TYPES.items() if re.search(rf"\b(?:{words})", name)), DEFAULT_TYPE)


def effect_in(words: str) -> str | None:
    effect = next((name for name, stem in _EFFECTS.items() if re.search(stem, words, re.IGNORECASE)), None)
    return None if not effect or _WARDED.search(words) else effect


def rider_for(words: str, block: Block) -> Rider | None:
    if not (effect := effect_in(words)):
        return None
    _mention_modifier(effect, words, block)
    about = (f"{name} {text}" for name, text in block.traits if _is_about(name, _EFFECTS[effect]))
    described = next(about, "")[:1000].lower()
    text = f"{words.lower()} {described}"
    if effect == "poison":
        if "paraly" in described and not re.search(r"\bdie\b|\bdeath\b", described):
            return _lasting("Poison", Rider("death", Condition("paralysis", disabling=True)), text, block)
        if len(described) < 20 or re.search(r"\b(?:die|dies|death|dead|deadly|fatal|kill|lethal)", text):
            block.assume("Poison is read as save or die.")
            return Rider()
        return _lasting("Poison", Rider("death", Condition("poisoned")), text, block)
    against = re.search(r"sav\w+ (?:versus|vs\.?|against) (poison|spell)", text)
    rider = Rider("paralysis", Condition(effect, disabling=True))
    if against:
        rider = rider.but(save="death" if against[1] == "poison" else "spells")
    return _lasting(effect.capitalize(), rider, text, block)


def with_special_riders(attacks: list[Attack], block: Block) -> tuple[Attack, ...]:
    """ "Special: poison" does not say which attack carries it."""
    if not attacks or any(attack.rider for attack in attacks):
        return tuple(attacks)
    for name in [*listed_specials(block), *(name for name, _ in block.traits)]:
        if re.search("(?i)breath|gaze|spit|spray|cloud|spore|gas|spell", name):
            continue
        if re.search("(?i)poison|venom|paraly", name) and (rider := rider_for(name, block)):
            fangs = [attack.name for attack in attacks if attack.name in name.lower()]
            fangs = fangs or [attack.name for attack in attacks if "sting" in attack.name]
            if not fangs and "paraly" not in name.lower():
                fangs = [attack.name for attack in attacks if "bite" in attack.name]
            block.assume(f"{quoted(name)} rides on {f'its {fangs[0]}' if fangs else 'every attack'}.")
            return tuple(one.but(rider=rider) if one.name in fangs[:1] or not fangs else one for one in attacks)
    return tuple(attacks)


def _mention_modifier(effect: str, words: str, block: Block) -> None:
    """It may stand beside the attack, in an ability, or in the prose. The notes hold all three."""
    traits = [f"{name} {text}" for name, text in block.traits[:40]]
    for text in (words, *listed_specials(block), *traits, *block.notes[:60]):
        about = re.search(_EFFECTS[effect], text[:2000], re.IGNORECASE) and not _WARDED.match(text)
        if about and not text.startswith("Special") and (found := _MODIFIER.search(plain_dashes(text[:2000]))):
            block.assume(f"The {found[found.lastindex or 0]} on the save against its {effect} is not played.")
            return


def _is_about(name: str, stem: str) -> bool:
    return bool(re.search(stem, name, re.IGNORECASE)) and not _WARDED.search(name)


def _lasting(cause: str, rider: Rider, text: str, block: Block) -> Rider:
    lasts: Notation | None = None
    if found := _LASTS.search(text):
        lasts = unless_refused(lambda: stored(f"{NUMBERS.get(found[1], found[1])}x{_ROUNDS_IN[found[2]]}"))
    span = f"for {found[0]}{'s' * (found[1] not in ('1', 'one'))}" if found and lasts else "until it is removed"
    block.assume(f"{cause} is read as a save against {rider.save}, or the condition “{rider.name}” {span}.")
    return rider.but(lasts=lasts, in_days=found[2] == "day") if found and lasts else rider
