"""The benchmark's questions as a user of icepool would write them. Nothing of Compline's is imported.

Each roll is mapped to the few outcomes that matter before it meets a state, every transition is cached, a round is
taken in stages so that like states merge between them, and all the dead are one state.
"""

import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from icepool import Die, coin, d, d6, d8, d20

BRANN = Path(__file__).parents[1] / "tests" / "examples" / "brann.toml"
# Hit points, Pain, Bleed, Trauma, rounds left to live (0 for no count), and whether unconscious.
Body = tuple[int, int, int, int, int, bool]
DEAD: Body = (-1, 0, 0, 0, 0, False)
HITS = coin(11, 20)


def _amount(written: int | str) -> Any:
    if isinstance(written, int):
        return Die([written])
    count, sides = written.split("d")
    return int(count) @ d(int(sides))


def death_tokens() -> list[float]:
    sheet = tomllib.loads(BRANN.read_text())
    hit_die = sheet["creature"][0]["hit_die"]

    @cache
    def effects(table: str, place: int) -> Any:
        row = sheet["tables"][table][place]
        amounts = [_amount(row.get(key, 0)) for key in ("pain", "bleed", "trauma", "dies_in")]
        return Die([(-1, 0, 0, 0)]) if row.get("dead") else amounts[0].map(lambda *gains: gains, *amounts[1:])

    @cache
    def wound(table: str, tokens: int, damage: int | None) -> Any:
        """With no damage given, it is a d8's."""
        rows = sheet["tables"][table]
        totals = tokens @ d6 + (d8 if damage is None else damage)
        places = totals.map(
            lambda total: next((n for n, row in enumerate(rows) if total <= row["upto"]), len(rows) - 1)
        )
        return places.simplify().map(lambda place: effects(table, place)).simplify()

    def hit(body: Body, table: str, damage: int | None) -> Any:
        hp, pain, bleed, trauma, dies_in, out = body
        if hp and damage is None:
            return d8.map(lambda rolled: hit(body, table, rolled))
        if damage is not None and damage < hp:
            return (hp - damage, *body[1:])

        def suffer(gains: tuple[int, int, int, int]) -> Body:
            if gains[0] < 0:
                return DEAD
            count = min(dies_in, gains[3]) if dies_in and gains[3] else dies_in or gains[3]
            return (0, pain + 1 + gains[0], bleed + gains[1], trauma + gains[2], count, out)

        return wound(table, pain + bleed + trauma + 1, damage and damage - hp).map(suffer, star=False)

    @cache
    def attack(body: Body) -> Any:
        return body if body == DEAD else Die([hit(body, "edged", None), body], times=[11, 9])

    @cache
    def checks(body: Body) -> Any:
        hp, pain, bleed, trauma, dies_in, out = body
        if body == DEAD or dies_in == 1 or trauma >= hit_die:
            return DEAD
        awake, fallen = ((hp, pain, bleed, trauma, max(0, dies_in - 1), state) for state in (out, True))
        falls, lives = min(pain, hit_die), hit_die - trauma
        return Die([DEAD, fallen, awake], times=[trauma * hit_die, lives * falls, lives * (hit_die - falls)])

    @cache
    def bleeding(body: Body) -> Any:
        return hit(body, "bleeding", body[2]) if body[2] else body

    state, dead = Die([(sheet["creature"][0]["hp"], 0, 0, 0, 0, False)]), []
    for _ in range(10):
        for stage in (attack, checks, bleeding):
            state = state.map(stage, star=False)
        dead.append(float(state.probability(DEAD)))
    return dead


def _rounds(start: int, step: Callable[[int], Any], end: int, rounds: int) -> list[float]:
    state, ended, cached = Die([start]), [], cache(step)
    for _ in range(rounds):
        state = state.map(cached, star=False)
        ended.append(float(state.probability(end)))
    return ended


def save_or_die() -> list[float]:
    """8 HP and a save of 11. A d8 can never be massive damage."""

    def attack(hp: int) -> Any:
        struck = d8.map(lambda damage: hp - damage if damage < hp else (d20 >= 11).if_else(0, -1))
        return hp if hp < 0 else HITS.if_else(struck, hp)

    return _rounds(8, attack, -1, 10)


def usage() -> list[float]:
    """The chance that a d20 under 1-down-1-up is empty after each of 500 uses."""
    chain = [0, 4, 6, 8, 10, 12, 20, 20]

    def use(die: int) -> Any:
        place = chain.index(die)
        return die and Die([chain[place - 1], chain[place + 1], die], times=[1, 1, die - 2])

    return _rounds(20, use, 0, 500)


def doom() -> list[float]:
    """A pool of 8 with Cut 2: disaster, struggle, success."""
    kept = d6.pool(8)[-3].map(lambda face: (face > 3) + (face > 5))
    return [float(kept.probability(outcome)) for outcome in range(3)]
