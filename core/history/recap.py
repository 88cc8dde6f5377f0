"""A recap for the group, in Markdown. It is built from what changed, and never from the GM's words.

So it holds no notes, no fight's title, no foe's numbers, and nothing of a foe that stayed hidden or never came.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from core.actions.roster import read_creature
from core.checked import plain
from core.doom.hours import hour_name
from core.history.campaign import Campaign
from core.history.changes import Change, apply_to
from core.history.step import Step
from core.words import capital, counted, kind_of, listed

Sheet = dict[str, Any]


def as_text(words: str) -> str:
    """Whatever was typed, as one line that Markdown will not take for markup."""
    line = " ".join("".join(" " if one < " " or one == "\x7f" else one for one in words).split())
    line = re.sub(r"[\\`*_\[\]<>&|~#$]|^[-+=]", r"\\\g<0>", line)
    return re.sub(r"^([0-9]+)([.)])", r"\1\\\2", line)


def experience(foe: Sheet) -> int:
    """From its sheet, or else on the bestiary's scale."""
    level: int = foe.get("level", 1)
    return int(foe.get("xp", 5 * level * (level + 1)))


def _in_sight(sheet: Sheet) -> bool:
    return not (sheet.get("hidden") or sheet.get("arrives") or sheet.get("benched") or sheet.get("retired"))


def _counted_up(sheets: list[Sheet]) -> str:
    kinds = Counter(kind_of(one["name"]) for one in sheets)
    return listed([as_text(kind) + f" ×{count}" * (count > 1) for kind, count in kinds.items()])


@dataclass
class _Scene:
    """A fight, or the time between two."""

    fight: bool
    date: str = ""
    rounds: int = 0
    # Each foe that was seen, as it last stood.
    foes: dict[str, Sheet] = field(default_factory=dict)
    # What befell each of the party, by name.
    hp_lost: Counter[str] = field(default_factory=Counter)
    marks: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    deaths: list[str] = field(default_factory=list)

    def beaten(self) -> list[Sheet]:
        return [one for one in self.foes.values() if one.get("dead") or one.get("fled") or one.get("beaten")]

    def lines(self) -> Iterator[str]:
        told = [f"- **{as_text(death)}**" for death in self.deaths]
        for name in dict.fromkeys([*self.hp_lost, *self.marks]):
            lost = [f"lost {counted(self.hp_lost[name], 'hit point')}"] if self.hp_lost[name] else []
            told.append(f"- {as_text(name)} {'; '.join([*lost, *dict.fromkeys(self.marks[name])])}.")
        if beaten := self.beaten():
            ends = {
                "Slain": [one for one in beaten if one.get("dead")],
                "Put to flight": [one for one in beaten if one.get("fled") and not one.get("dead")],
                "Overcome": [one for one in beaten if not one.get("dead") and not one.get("fled")],
            }
            said = " ".join(f"{end}: {_counted_up(foes)}." for end, foes in ends.items() if foes)
            told.append(f"- {said} {sum(map(experience, beaten)):,} XP.")
        if self.fight and self.foes:
            yield from (f"### Against {_counted_up(list(self.foes.values()))}", "")
            yield from (f"{capital(counted(self.rounds, 'round'))}, on {self.date}.", "")
        elif told:
            yield from ("### On the way", "")
        yield from [*told, ""] if told else ()


class _Recap:
    def __init__(self, table: Sheet, titles: dict[int, str]) -> None:
        self._table, self._titles = table, titles
        self.lines: list[str] = []
        self._session: int | None = None
        self._scenes = [_Scene("fight" in table)]
        self._supplies: dict[str, tuple[str, int, int]] = {}
        self._look()

    def _creatures(self) -> dict[str, Sheet]:
        return {one["id"]: one for one in self._table.get("creature", ())}

    def _look(self) -> None:
        scene = self._scenes[-1]
        if scene.fight:
            scene.foes |= {
                key: one
                for key, one in self._creatures().items()
                if one.get("side") == "foes" and _in_sight(one) and (key in scene.foes or not one.get("dead"))
            }

    def take(self, step: Step) -> None:
        if step.session != self._session:
            self.close()
            self._session = step.session
        scene = self._scenes[-1]
        scene.date, scene.rounds = scene.date or step.date, max(scene.rounds, step.round)
        ends = any(change.at == "fight" and change.after is None for change in step.changes)
        if ends:
            self._count_the_fallen(scene)
        apply_to(self._table, step.changes)
        if any(change.at == "fight" and change.before is None for change in step.changes):
            self._scenes.append(scene := _Scene(True, step.date, step.round))
        for change in step.changes:
            self._note(change, step, scene)
        if any(
            change.at == "fight" or change.at.endswith(("/hidden", "/arrives")) or change.place is not None
            for change in step.changes
        ):
            self._look()
        if ends:
            self._scenes.append(_Scene(False))

    def _count_the_fallen(self, scene: _Scene) -> None:
        for key, foe in scene.foes.items():
            if read_creature(foe).status == "down":
                scene.foes[key] = foe | {"beaten": True}

    def _note(self, change: Change, step: Step, scene: _Scene) -> None:
        what, key, *inner = [*change.path, ""][:4] if "/" in change.at else ("", "")
        by_hand = step.action.get("action") == "edit"
        if what == "usage" and inner[:1] == ["die"] and (supply := self._supply(key)):
            self._supplies[key] = (supply["name"], self._supplies.get(key, ("", change.before))[1], change.after)
        if what != "creature" or not inner or not inner[0] or not (one := self._creatures().get(key)):
            return
        if one.get("side") == "foes":
            if inner[0] == "dead" and change.after and _in_sight(one):
                scene.foes[key] = one
        elif inner[0] == "hp" and not by_hand and change.after < change.before:
            scene.hp_lost[one["name"]] += change.before - change.after
        elif inner[0] == "dead":
            scene.deaths.append(f"{one['name']} {'died' if change.after else 'came back from the dead'}.")
        elif not by_hand:
            scene.marks[one["name"]] += _marks(inner, change)
            if not scene.marks[one["name"]]:
                del scene.marks[one["name"]]

    def _supply(self, key: str) -> Sheet | None:
        return next((one for one in self._table.get("usage", ()) if one["id"] == key), None)

    def close(self) -> None:
        """Write out the session so far."""
        told = [line for scene in self._scenes for line in scene.lines()] if self._session is not None else []
        supplies = [
            f"- {as_text(name)}: {_die(was)} to {_die(now)}."
            for name, was, now in self._supplies.values()
            if was != now
        ]
        told += ["### Supplies", "", *supplies, ""] if supplies else []
        if earned := sum(experience(foe) for scene in self._scenes for foe in scene.beaten()):
            told += [f"**XP for the foes beaten: {earned:,}**", ""]
        if told or self._session:
            heading = self._titles.get(self._session or 0, "Outside the sessions")
            self.lines += [f"## {as_text(heading)}", "", *(told or ["A quiet evening.", ""])]
        self._scenes, self._supplies = [_Scene("fight" in self._table)], {}
        self._look()
        # Those who fled in an earlier session have been counted.
        self._scenes[0].foes = {key: one for key, one in self._scenes[0].foes.items() if not one.get("fled")}


def _die(size: int) -> str:
    return f"d{size}" if size else "empty"


def _marks(inner: list[str], change: Change) -> list[str]:
    was, now = change.before, change.after
    match inner[0]:
        case "injuries":
            return [
                f"lost the {as_text(one['lost'])}"
                if one.get("lost")
                else f"lost {one.get('points', 0)} {one['ability'].upper()}"
                if one.get("ability")
                else "was scarred"
                for one in now[len(was) :]
            ]
        case "tokens" if now > was:
            return [{"bleed": "bled", "trauma": "took Trauma"}.get(inner[1], "was wounded")]
        case "doom" if was and now and now > was:
            return [f"came to {hour_name(now)}"]
        case "die_now" if now is not None and (was is None or now < was):
            return [f"was worn down to a d{now}" if now else "was put Out of Action"]
        case "dies_in" if now and not was:
            return ["was mortally wounded"]
        case "unconscious" if now:
            return ["fell unconscious"]
        case "stage" if now in ("dying", "unconscious"):
            return ["lay dying" if now == "dying" else "fell unconscious"]
    return []


def recap(campaign: Campaign, session: int | None = None) -> bytes:
    opening, steps = campaign.played(session)
    story = _Recap(plain(opening), {int(one.id): str(one) for one in campaign.state.sessions})
    for step in steps:
        story.take(step)
    story.close()
    lines = [f"# {as_text(campaign.state.title or 'The campaign')}", "", *(story.lines or ["Nothing to tell yet.", ""])]
    return "\n".join(lines).encode("utf-8", "replace")
