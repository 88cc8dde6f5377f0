"""What follows from a monster's Hit Dice."""

import re
from functools import lru_cache

from core.base.record import Record
from core.base.refusal import Refusal


class HitDice(Record, frozen=True):
    # 0 is half a Hit Die.
    count: int
    plus: int = 0

    @classmethod
    @lru_cache(maxsize=256)
    def read(cls, typed: str) -> "HitDice":
        text = re.sub(r"[\s*]", "", typed).replace("–", "-").replace("−", "-")
        if text in ("1/2", "½", "0.5"):
            return cls(0)
        if not (found := re.fullmatch(r"([1-9][0-9]?)([+-][0-9]{1,3})?", text)):
            raise Refusal(f"“{typed[:40]}” is not a number of Hit Dice. Try 2, 3+1 or 1/2.")
        return cls(int(found[1]), int(found[2] or 0))

    @property
    def hit_points(self) -> str:
        return (f"{self.count}d8" if self.count else "1d4") + (f"{self.plus:+d}" if self.plus else "")

    @property
    def attack_bonus(self) -> int:
        count = self.count + (self.plus > 0)
        return max(0, count - 1) if count <= 7 else min(14, 3 + count // 2)
