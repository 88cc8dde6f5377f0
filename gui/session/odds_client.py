"""The window's line to the odds worker. Answers are kept by question, so none can be shown for the wrong one."""

import sys
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING

import msgspec
from PySide6.QtCore import QObject, QProcess, QProcessEnvironment, QTimer, Signal

from core.analysis.replies import Answer, Reply

if TYPE_CHECKING:
    from core.analysis.worker import Question

# The askers who are served before the rest, in this order.
_FIRST = ("blow", "command", "fight", "chart", "blow price", "command price", "form price")
_KEPT = 500
_MOST_RESTARTS = 3
# Milliseconds before a worker that keeps stopping is tried again. It doubles each time.
_FIRST_REST, _LONGEST_REST = 2000, 60_000


@dataclass
class OddsRequest:
    number: int
    written: bytes
    answer: Answer | None = None
    problem: str = ""
    final: bool = False


class OddsClient(QObject):
    answered = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._asked: dict[bytes, OddsRequest] = {}
        self._wanted: dict[str, list[OddsRequest]] = {}
        self._sent: dict[int, OddsRequest] = {}
        self._numbers = count()
        self._failures = 0
        self._closed = False
        self.process = QProcess(self)
        self.process.setProcessChannelMode(QProcess.ProcessChannelMode.ForwardedErrorChannel)
        self.process.readyReadStandardOutput.connect(self._read)
        self.process.finished.connect(self._died)
        self.process.errorOccurred.connect(self._failed)
        # The arrays are small, and a second thread would only take the window's core.
        environment = QProcessEnvironment.systemEnvironment()
        environment.insert("OPENBLAS_NUM_THREADS", "1")
        self.process.setProcessEnvironment(environment)
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._send)
        self._head_start = QTimer(self, singleShot=True, interval=900)
        self._head_start.timeout.connect(self._send)
        self._given_up: list[OddsRequest] = []
        self._rest = QTimer(self, singleShot=True, interval=_FIRST_REST)
        self._rest.timeout.connect(self._try_again)

    def ask(self, asker: str, questions: Iterable["Question"]) -> list[OddsRequest]:
        """Replace all that `asker` wanted before. What is returned fills in as answers come."""
        wanted = []
        for question in questions:
            key = msgspec.json.encode(question)
            asked = self._asked.pop(key) if key in self._asked else OddsRequest(next(self._numbers), key)
            self._asked[key] = asked  # to the end, as the most recently used
            wanted.append(asked)
        while len(self._asked) > _KEPT:
            del self._asked[next(iter(self._asked))]
        self._wanted[asker] = wanted
        if not self._soon.isActive():
            self._soon.start()
        return wanted

    def give_a_head_start(self) -> None:
        """For while the window is being made. At first it does only the cards and charts, and leaves the prices."""
        self._start()
        self._head_start.start()

    def _start(self) -> None:
        if self.process.state() == QProcess.ProcessState.NotRunning:
            self.process.start(sys.executable, ["-P", "-m", "core.analysis.worker"])

    @property
    def settled(self) -> bool:
        return not self._open()

    def has_settled(self, *askers: str) -> bool:
        return all(asked.final for asker in askers for asked in self._wanted.get(asker, ()))

    @property
    def all_answered(self) -> bool:
        return all(asked.answer for asked in self._open().values())

    def close(self) -> None:
        self._closed = True
        if self.process.state() != QProcess.ProcessState.NotRunning:
            self.process.kill()
            self.process.waitForFinished()

    def _open(self, only: Collection[str] | None = None) -> dict[int, OddsRequest]:
        askers = sorted(
            (one for one in self._wanted if not only or one in only),
            key=lambda asker: _FIRST.index(asker) if asker in _FIRST else len(_FIRST),
        )
        return {one.number: one for asker in askers for one in self._wanted[asker] if not one.final}

    def _send(self) -> None:
        wanted = self._open(_FIRST[:4] if self._head_start.isActive() else None)
        if self._closed or list(wanted) == list(self._sent):
            return
        for asked in wanted.values():
            if asked.number not in self._sent:
                asked.number = next(self._numbers)  # so that the tail of an earlier run is not taken for this one's
        wanted = {asked.number: asked for asked in wanted.values()}
        request = [(key, None if key in self._sent else msgspec.Raw(one.written)) for key, one in wanted.items()]
        self._sent = wanted
        self._start()
        if self.process.isWritable():
            self.process.write(msgspec.json.encode(request) + b"\n")

    def _read(self) -> None:
        while self.process.canReadLine():
            reply = msgspec.json.decode(self.process.readLine().data(), type=Reply)
            if asked := self._sent.get(reply.number):
                asked.answer, asked.problem, asked.final = reply.answer or asked.answer, reply.problem, reply.final
                if reply.final:
                    self._failures = 0
                    del self._sent[reply.number]
        self.answered.emit()

    def _failed(self, error: QProcess.ProcessError) -> None:
        if error == QProcess.ProcessError.FailedToStart:
            self._died()

    def _died(self) -> None:
        if self._closed:
            return
        self._failures += 1
        if self._failures > _MOST_RESTARTS:
            for asked in self._sent.values():
                asked.problem, asked.final = (
                    "the odds could not be worked out: their process keeps stopping. Compline will try again.",
                    True,
                )
            self._given_up += self._sent.values()
            self._failures = 0
            self._rest.start()
            self.answered.emit()
        self._sent = {}
        self._soon.start()

    def _try_again(self) -> None:
        for asked in self._given_up:
            asked.final = False
        self._given_up = []
        self._rest.setInterval(min(_LONGEST_REST, 2 * self._rest.interval()))
        self._soon.start()
