"""The odds process. Each line on standard input lists all that is wanted now; replies go out a line each.

It ends when its input closes, so it cannot outlive the window.
"""

import os
import sys
import threading
from collections.abc import Iterator
from queue import SimpleQueue

import msgspec

from core.odds.questions import Question, Reply
from core.refusal import Refusal

Wanted = list[tuple[int, Question]]


def replies(number: int, question: Question) -> Iterator[Reply | None]:
    try:
        for answer in question.answers():
            yield Reply(number, answer) if answer else None
    except Refusal as refusal:
        yield Reply(number, problem=str(refusal), final=True)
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
    jobs: dict[int, Iterator[Reply | None]] = {}
    answered: set[int] = set()
    while True:
        while not jobs or not requests.empty():
            wanted = msgspec.json.decode(requests.get(), type=Wanted)
            jobs = {number: jobs.get(number) or replies(number, question) for number, question in wanted}
            answered &= set(jobs)
        # Everything gets a first answer before anything is sharpened.
        number = min(jobs, key=answered.__contains__)
        if reply := next(jobs[number]):
            answered.add(number)
            sys.stdout.buffer.write(msgspec.json.encode(reply) + b"\n")
            sys.stdout.buffer.flush()
            if reply.final:
                del jobs[number]


if __name__ == "__main__":
    main()
