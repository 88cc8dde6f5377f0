"""The odds process. Each line on standard input lists all that is wanted now; replies go out a line each.

It ends when its input closes, so it cannot outlive the window.
"""

import gc
import os
import sys
import threading
from collections.abc import Iterator
from importlib import import_module
from queue import SimpleQueue

import msgspec

from core.faults import record_fault
from core.forecast.questions import Forecast, Tuning
from core.lab.doom import DoomStudy
from core.lab.harm import AddonStudy, SystemStudy
from core.lab.save_or_die import SaveStudy
from core.lab.tables import TableStudy
from core.odds.case import Survival
from core.odds.prospect import Outlook, Prospect
from core.odds.questions import PerilQuestion, SurvivalQuestion
from core.refusal import Refusal
from core.replies import Reply

Question = (
    SurvivalQuestion
    | PerilQuestion
    | Prospect
    | SystemStudy
    | AddonStudy
    | TableStudy
    | SaveStudy
    | DoomStudy
    | Forecast
    | Tuning
)
# A question is written out only the first time, and is null while it is still wanted.
Wanted = list[tuple[int, msgspec.Raw]]


def replies(number: int, written: bytes, read: "msgspec.json.Decoder[Question]") -> Iterator[Reply | None]:
    try:
        for answer in read.decode(written).answers():
            exact = isinstance(answer, Survival) and not answer.trials  # so there is no better one to wait for
            yield Reply(number, answer, final=exact) if answer else None
            if exact:
                return
    except (Refusal, msgspec.ValidationError) as refusal:
        yield Reply(number, problem=str(refusal), final=True)
    except Exception as fault:  # one bad question must not take the others with it
        yield Reply(number, problem=record_fault(fault), final=True)
    else:
        yield Reply(number, final=True)


def _listen(requests: SimpleQueue[bytes]) -> None:
    for line in sys.stdin.buffer:
        requests.put(line)
    os._exit(0)


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(10)  # the window comes first
    requests: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    read: msgspec.json.Decoder[Question] = msgspec.json.Decoder(Question)
    import_module("core.odds.beads")  # now, and not in the middle of a fight
    gc.freeze()
    jobs: dict[int, Iterator[Reply | None]] = {}
    answered: set[int] = set()
    while True:
        while not jobs or not requests.empty():
            jobs = {
                number: jobs.get(number) or replies(number, bytes(written), read)
                for number, written in msgspec.json.decode(requests.get(), type=Wanted)
                if number in jobs or bytes(written) != b"null"
            }
            answered &= set(jobs)
        # Everything gets a first answer before anything is sharpened.
        number = min(jobs, key=answered.__contains__)
        if reply := next(jobs[number]):
            # A prospect's first answer is only half of it.
            if not isinstance(reply.answer, Outlook) or reply.answer.soon:
                answered.add(number)
            sys.stdout.buffer.write(msgspec.json.encode(reply) + b"\n")
            sys.stdout.buffer.flush()
            if reply.final:
                del jobs[number]


if __name__ == "__main__":
    main()
