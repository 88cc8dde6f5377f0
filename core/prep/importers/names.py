"""What a stat block is called."""

import re

from core.prep.importers.block import Block
from core.prep.importers.text import NUMBERS, quoted

_COUNT = r"[0-9]{1,3}(?:d[0-9]{1,3}(?:[+-][0-9]{1,2})?|[-–][0-9]{1,3})?"
_NUMBERS = "|".join(NUMBERS)
_OPENERS = f"and|plus|with|or|an?|the|{_NUMBERS}"
_SMALL_WORDS = {"of", "the", "a", "an", "and", "or", "in", "with", "from"}
# Names that mean nothing without the heading above them.
_RANKS = re.compile(
    r"(?i)lesser|intermediate|greater|small|medium|normal|common|large|huge|young|adult|old|elder|leader|chieftain"
    r"|king|queen|worker|soldier|male|female"
)
_NOT_NAMES = re.compile(r"(?i)(?:combat |game )?(?:stats|statistics|stat ?block)|combat|contents|description|abilities")


def is_rank(name: str) -> bool:
    return bool(_RANKS.fullmatch(name))


def is_title(line: str, lax: bool = False) -> bool:
    """Short, and no sentence. Unless `lax`, its words have capitals."""
    words = [word for word in re.sub(r"\{[^{}]*\}|\([^()]*\)", " ", line[:200]).split() if word[0].isalpha()]
    if not words or len(line) > 80 or line.endswith((".", "!", "?", ",", ";")) or ": " in line or is_filler(line):
        return False
    capitals = words[0][0].isupper() and all(word[0].isupper() or word in _SMALL_WORDS for word in words)
    return len(words) <= 7 and (capitals or (lax and len(words) <= 3))


def is_filler(line: str) -> bool:
    return bool(_NOT_NAMES.fullmatch(line.strip("#: ")))


def name_from_lead(block: Block) -> None:
    """From what stands before the stats: "7. Curs (2-5) —", or "In the straw lie 3 wolves (\"."""
    lead = block.lead.strip(" :;,.—–-([=|").lstrip(")] ")
    lead = re.split(r"(?<!\b[A-Z][a-z])[.!?] |: ", lead)[-1]
    if is_filler(lead) or not any(map(str.isalpha, lead)):
        return
    if not is_title(lead, lax=True) or re.match(rf"(?:{_OPENERS}) |(?:An?|{_NUMBERS.title()}) [a-z]", lead):
        words = re.split(rf"(?i)(?:^| )(?:(?:an?|the|and|some) |(?=(?:{_COUNT}|{_NUMBERS}) ))", lead.replace(" ", "  "))
        first, *rest = words[-1].split()[-4:] or [lead]
        count = str(NUMBERS.get(first.lower(), first)) if rest else first
        name_as(block, " ".join([count, *rest]))
        block.assume(f"Its name is taken from {quoted(lead)}.")
    else:
        name_as(block, lead)


def name_as(block: Block, title: str) -> None:
    """A count beside the name is the number appearing."""
    title = re.sub(r"\{@[^{}]*\}|[{}]", "", title[:200]).strip("#:* ")
    title = re.sub(r"^[0-9]{1,3}[a-z]?[.)] ", "", " ".join(title.split()))
    if count := re.match(rf"({_COUNT}) (?:[x×] )?(?=[^\W\d])", title) or re.search(rf" \(({_COUNT})\)$", title):
        block.stats.setdefault("number", count[1])
        title = title.replace(count[0], "", 1)
    block.name = title[:1].upper() + title[1:]


def name_from_file(source: str) -> str:
    stem = re.sub(r"\.\w{1,8}$", "", re.split(r"[\\/]", source)[-1])
    return re.sub(r"%([2-7][0-9A-F])", lambda code: chr(int(code[1], 16)), stem).replace("_", " ").strip()
