"""An import under way: what was pasted or opened, what was found in it, and the GM's corrections."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from core.base.files import read_text
from core.base.refusal import Refusal
from core.prep.monster import Monster
from core.prep.reader import MonsterText, Reading


@dataclass
class Candidate:
    as_read: Monster
    assumed: tuple[str, ...]
    # By key, so that the rest still follows the text when it is read again.
    corrections: dict[str, object] = field(default_factory=dict)
    # None until the GM has had a say.
    ticked: bool | None = None

    @property
    def monster(self) -> Monster:
        return self.as_read.but(**self.corrections) if self.corrections else self.as_read

    def correct(self, monster: Monster) -> None:
        values = ((key, getattr(monster, key)) for key in Monster.__struct_fields__)
        self.corrections = {key: value for key, value in values if value != getattr(self.as_read, key)}


class ImportDraft:
    def __init__(self) -> None:
        self.ac: Literal["ascending", "descending"] | None = None
        self.clear()

    def clear(self) -> None:
        self.pasted = ""
        self.files: dict[Path, str | Refusal] = {}
        self.found: dict[str, Candidate] = {}

    def take_files(self, paths: Iterable[Path]) -> None:
        for path in paths:
            try:
                self.files[path] = read_text(path)
            except Refusal as refusal:
                self.files[path] = refusal

    def sources(self) -> list[MonsterText]:
        pasted = (
            [MonsterText("", "", self.pasted.encode(errors="replace").decode(), self.ac)] if self.pasted.strip() else []
        )
        files = ((path, text) for path, text in self.files.items() if isinstance(text, str))
        return pasted + [
            MonsterText(ascii(str(path)), path.name.encode(errors="replace").decode(), text, self.ac)
            for path, text in files
        ]

    def take(self, readings: Iterable[Reading]) -> list[str]:
        """These are the monsters now. Gives all that could not be read."""
        before, self.found = self.found, {}
        problems = [f"{path.name}: {why}" for path, why in self.files.items() if isinstance(why, Refusal)]
        for reading in readings:
            problems += reading.problems
            for monster, assumed in reading.monsters:
                old = before.get(key := f"{reading.path}\n{monster.name}")
                self.found[key] = Candidate(
                    monster, assumed, old.corrections if old else {}, old.ticked if old else None
                )
        return problems
