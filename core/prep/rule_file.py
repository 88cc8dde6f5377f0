"""A house rule and its tables as one small file, to pass to a friend. It is a session file with nothing else in it."""

from pathlib import Path

from core.base.refusal import Refusal, at
from core.campaign.state import State
from core.storage.session_file.read import read_session
from core.storage.session_file.write import comment, opening_blocks
from core.systems.registry import PortableRule


def written(shared: PortableRule) -> bytes:
    state = State(house_rules={shared.name: shared.rule}, tables=shared.tables)
    note = comment("A death rule for Compline. Open it in the Rules lab, under Your own rule.")
    return "\n".join([note, *opening_blocks(state, {})]).encode()


def read_rules(path: Path) -> list[PortableRule]:
    """Any session file will do, such as an export."""
    with at(str(path)):
        book = read_session(path).opening.book
        if not book.house_rules:
            raise Refusal("it holds no house rule. One starts with a line such as [house_rules.my_rule].")
        return [PortableRule.from_book(name, book) for name in book.house_rules]
