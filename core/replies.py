"""What the odds process sends back. It is apart from the questions so that the window can read it without NumPy."""

from core.forecast.tally import Tally, Tuned
from core.lab.findings import Findings
from core.odds.case import Survival
from core.odds.peril import PerilOdds
from core.odds.prospect import Outlook
from core.record import Record

Answer = Survival | PerilOdds | Outlook | Findings | Tally | Tuned


class Reply(Record, frozen=True):
    """The last reply to a question is `final`, and may have no answer of its own."""

    number: int
    answer: Answer | None = None
    problem: str = ""
    final: bool = False
