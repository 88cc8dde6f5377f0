"""How much work a question may take. It is counted and not timed, so that a busy machine gives the same answers."""

from core.dice.outcomes import TooBig

# Each unit is about a microsecond on a laptop.
BUDGET = 3_000_000
# One run of a plain rule.
RUN = 35
_SLICE = 3000


class WorkBudget:
    def __init__(self, budget: float = BUDGET) -> None:
        self._budget = budget
        self.spent = 0.0

    def spend(self, work: float) -> bool:
        """True when it is time to pause, and let a newer question in."""
        self.spent += work
        if self.spent > self._budget:
            raise TooBig
        return self.spent % _SLICE < work
