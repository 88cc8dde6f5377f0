"""A plus beside an attack, which is a bonus to hit or the magic of a weapon."""

import re

from core.prep.importers.block import Block
from core.prep.importers.text import quoted

WEAPONS = (
    r"(?:sword|axe|bow|blade|hammer|staff|\b(?:weapon|dagger|knife|mace|club|cudgel|flail|spear|lance|pike|javelin|sling"
    r"|dart|arrow|halberd|glaive|scimitar|sabre|saber|rapier|cutlass|trident|whip|pole ?arm|morning ?star|scythe))s?\b"
)
_TO_HIT = re.compile(
    r"(?<![\w)])(?<![0-9] )([+-][0-9]{1,2})(?: to hit,?|,|(?<=\([+-][0-9])(?=\))"
    r"| (?=\(|[0-9]*d[0-9]|[0-9]+ ?[a-z×]|(?!levels?\b|points?\b|hp\b)[a-z]))",
    re.IGNORECASE,
)
# A plus after the weapon is its magic only if the damage has one too.
_MAGIC = re.compile(
    rf"(?i)(?<![\w)])\+[1-5] (?!to hit)(?:[a-z-]{{1,20}} ?){{0,2}}?{WEAPONS}|{WEAPONS} \+[1-5](?= \([0-9d]+ ?\+ ?[0-9])"
)


def without_bonus(text: str) -> str:
    return _TO_HIT.sub("", text).replace("()", "")


def bonus_in_attacks(block: Block) -> int | None:
    """As in "2 claws (+3, 1d6)"."""
    text = block.stat("attacks").partition(" or ")[0]
    if magic := _MAGIC.search(text):
        block.assume(f"{quoted(magic[0])} is read as a magic weapon, whose plus is not added to the attack bonus.")
    found = _TO_HIT.search(_MAGIC.sub("weapon", text).replace("by weapon ", ""))
    return int(found[1]) if found else None
