"""The monsters that every campaign shares: Compline's own, under whatever the GM has added, changed or removed."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Literal

import resources
from core.base.matching import squashed
from core.base.refusal import Refusal
from core.base.validation import exactly
from core.base.words import counted, fold
from core.campaign.state import KnownFoe
from core.prep.monster import Monster
from core.rules.hit_dice import HitDice
from core.storage.database import Database, FileKind, create
from core.storage.recent import home
from core.storage.shelf import SCHEMA, SEALED, Shelf, new_key

KIND = FileKind("bestiary", b"Cmpb", 2, SCHEMA, SEALED)
_VAST = 400
# How a monster that is being imported stands to one of its name.
ImportMatch = Literal["new", "same", "shipped", "differs"]


def bestiary_path() -> Path:
    return home() / "Monsters.bestiary"


@cache
def shipped() -> dict[str, Monster]:
    """By their first names, which must never change: a GM's edits are stored under them."""
    return {fold(one.name): one for one in exactly(resources.load("bestiary")["monster"], tuple[Monster, ...])}


def _alike(one: Monster, other: Monster) -> bool:
    return one == other or (one.source != other.source and one.but(source=other.source) == other)


class Bestiary(Shelf[Monster]):
    def __init__(self, path: Path | None = None) -> None:
        path = path or bestiary_path()
        if not path.exists():
            with suppress(OSError):  # if it matters, the next line says so
                path.parent.mkdir(parents=True, exist_ok=True)
            create(path, KIND)
        super().__init__(Database(path, KIND), Monster, shipped())

    def keys_by_name(self) -> dict[str, str]:
        return {monster.folded_name: key for key, monster in self.items.items()}

    def search(self, text: str) -> list[str]:
        """Every word must be somewhere in the entry; "hd3" and "hd2-4" go by Hit Dice. Names come first."""
        found, typed, words = list(self.items.items()), squashed(text), list(map(squashed, text.split()))
        for word, plain in zip(text.lower().split(), words, strict=True):
            if dice := re.fullmatch(r"hd:?([0-9]{1,2})(?:-([0-9]{1,2}))?", word):
                span = range(int(dice[1]), int(dice[2] or dice[1]) + 1)
                found = [pair for pair in found if HitDice.read(pair[1].hd).count in span]
            else:
                found = [pair for pair in found if plain in pair[1].all_words or word in pair[1].name]

        def rank(pair: tuple[str, Monster]) -> tuple[bool, bool, bool, str]:
            spaced = pair[1].name_words
            whole = spaced.replace(" ", "")
            begins = whole.startswith(typed) or f" {typed}" in spaced
            return whole != typed, not begins, not (begins or all(word in whole for word in words)), spaced

        return [key for key, _ in sorted(found, key=rank)]

    def put(self, key: str, monster: Monster, label: str, typing: bool = False) -> None:
        if self.keys_by_name().get(fold(monster.name), key) != key:
            raise Refusal(f"the bestiary already has a {monster.name}. Give this one another name.")
        self.change(label, {key: monster}, typing)

    def unused_name(self, name: str) -> str:
        taken = self.keys_by_name()
        names = (name, *(f"{name[:110]} ({number})" for number in range(2, len(taken) + 3)))
        return next(one for one in names if fold(one) not in taken)

    def standings(self, monsters: Iterable[Monster]) -> list[ImportMatch]:
        keys, items = self.keys_by_name(), self.items

        def standing(monster: Monster) -> ImportMatch:
            if (key := keys.get(monster.folded_name)) is None:
                return "new"
            if _alike(items[key], monster):
                return "same"
            return "shipped" if items[key] == self.shipped.get(key) else "differs"

        return [standing(monster) for monster in monsters]

    def bring_in(self, monsters: list[Monster]) -> list[str]:
        """Each replaces any of its name. Gives their keys."""
        keys, changes = self.keys_by_name(), dict[str, Monster]()
        for monster in monsters:
            key = keys.setdefault(fold(monster.name), new_key())
            if not _alike(changes.setdefault(key, monster), monster):
                raise Refusal(f"two of these are called {monster.name}. Rename one, or untick it.")
        self.change(f"Import {counted(len(changes), 'monster')}", changes)
        return list(changes)

    def known_foes(self, typed: str) -> dict[str, KnownFoe]:
        """Of a vast bestiary, only Compline's own and those that `typed` finds first."""
        items = self.items
        keys = items if len(items) < _VAST else [*self.search(typed)[:50], *(self.shipped.keys() & items.keys())]
        groups = (items[key].group() for key in keys)
        return {one.creature.name: KnownFoe(one.creature, one.roll_hp) for one in groups}


class ShippedOnly(Bestiary):
    """To be read and not changed, when the GM's own file cannot be opened."""

    def __init__(self) -> None:
        self.shipped = self._items = shipped()

    @property
    def items(self) -> dict[str, Monster]:
        return self._items
