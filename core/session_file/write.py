"""From a campaign to a session file that reads as [[event]] blocks."""

from collections.abc import Iterable, Iterator
from typing import Any

import tomli_w

from core.checked import canonical, plain
from core.history.campaign import Campaign
from core.history.changes import applied
from core.history.step import Step
from core.refusal import Refusal
from core.session_file.read import FORMAT
from core.state import State
from core.words import counted

_WIDTH = 100
_LISTED = ("session", "creature", "usage")


def export(campaign: Campaign, session: int | None = None) -> bytes:
    """The steps in force, all of them or one game session's, after the whole state at their start."""
    opening, steps = campaign.store.opening(), [line.step for line in campaign.store.done()]
    if session is not None:
        if not 1 <= session <= (held := len(campaign.state.sessions)):
            raise Refusal(f"there is no session {session}: the campaign has {counted(held, 'game session')}.")
        start = next((index for index, step in enumerate(steps) if step.session == session), None)
        if start is None:
            raise Refusal(f"session {session} was played before this campaign's log begins.")
        opening = applied(opening, (change for step in steps[:start] for change in step.changes))
        steps = [step for step in steps[start:] if step.session == session]
    return "\n".join(_blocks(opening, steps)).encode()


def _blocks(opening: State, steps: Iterable[Step]) -> Iterator[str]:
    yield from opening_blocks(opening, {})
    for step in steps:
        told = {"time": step.time, "round": step.round, "label": step.label, "text": step.text}
        yield block("[[event]]", step.action | told | {"dice": plain(step.dice), "changes": plain(step.changes)})


def opening_blocks(opening: State, more: dict[str, Any]) -> Iterator[str]:
    """`more` are further keys for the top of the file."""
    state = canonical(opening)
    yield block(
        "",
        {"format": FORMAT}
        | {key: one for key, one in state.items() if not isinstance(one, dict) and key not in _LISTED}
        | more,
    )
    for group in ("rules", "usage_rules", "classes", "known_foes"):
        for name, keys in sorted(state.get(group, {}).items()):
            yield block(f"[{group}.{_key(name)}]", keys)
    yield from (block(f"[{name}]", state[name]) for name in ("threat", "fight") if name in state)
    for name, rows in sorted(state.get("tables", {}).items()):
        yield from (block(f"[[tables.{_key(name)}]]", row) for row in rows)
    for group in _LISTED:
        # The name leads, as it would in a typed file.
        yield from (block(f"[[{group}]]", {"name": keys.get("name")} | keys) for keys in state.get(group, ()))


def block(header: str, keys: dict[str, Any]) -> str:
    lines = [header] if header else []
    for key, value in keys.items():
        if value is None:
            continue
        text = _inline(value)
        if isinstance(value, list) and len(text) > _WIDTH:
            text = "[\n" + "".join(f"    {_inline(item)},\n" for item in value) + "]"
        lines.append(f"{_key(key)} = {text}")
    return "\n".join(lines) + "\n"


def _inline(value: Any) -> str:
    """tomli-w does all the quoting. It has no setting for the layout, so that is done here."""
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(key)} = {_inline(item)}" for key, item in value.items() if item is not None)
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return tomli_w.dumps({"v": value}).removeprefix("v = ").removesuffix("\n")


def _key(key: str) -> str:
    return key if key.isascii() and key.isidentifier() else tomli_w.dumps({key: 0}).removesuffix(" = 0\n")
