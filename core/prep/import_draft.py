"""An import under way: what was pasted or opened, what was found in it, and the GM's corrections."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from core.base.files import read_text
from core.base.refusal import Refusal
from core.prep.monster import Monster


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
        return self.as_read.but(**self.corrections)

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

    def read(self) -> list[str]:
        """Find the monsters afresh. Gives all that could not be read."""
        from core.prep.importers.monsters import read_monsters  # slow to load, and most evenings never need it

        before, self.found, problems = self.found, {}, []
        pasted: dict[Path, str | Refusal] = {Path(): self.pasted} if self.pasted.strip() else {}
        for path, text in (pasted | self.files).items():
            where = f"{path.name}: " if path.name else ""
            try:
                if isinstance(text, Refusal):
                    raise text
                found = read_monsters(text, self.ac, path.name)
            except Refusal as refusal:
                problems.append(f"{where}{refusal}")
                continue
            problems += [where + problem for problem in found.problems]
            for entry in found.entries:
                old = before.get(key := f"{path}\n{entry.monster.name}") or Candidate(entry.monster, ())
                self.found[key] = Candidate(entry.monster, entry.assumed, old.corrections, old.ticked)
        return problems
