"""Having a text read for monsters, without a wait if it is long."""

import sys

import msgspec
from PySide6.QtCore import QProcess

from core.base.progress import UNKNOWN, Work
from core.prep.reader import MonsterText, Reading, readings

# Characters. So many take a twentieth of a second.
_SHORT = 12_000


def reading(sources: list[MonsterText]) -> Work[list[Reading]]:
    if sum(len(one.text) for one in sources) <= _SHORT:
        return [one for source in sources for one in readings(source)]
    process, read = QProcess(), list[Reading]()
    try:
        process.start(sys.executable, ["-P", "-m", "core.prep.reader"])
        process.write(msgspec.json.encode(sources))
        process.closeWriteChannel()
        while process.state() != QProcess.ProcessState.NotRunning or process.canReadLine():
            if process.canReadLine():
                read.append(msgspec.json.decode(process.readLine().data(), type=Reading))
                for monster, _ in read[-1].monsters:
                    _ = monster.folded_name  # worked out now, a few at a time, and kept
            else:
                process.waitForFinished(10)
            yield UNKNOWN
        failed = process.exitCode() or process.error() in (
            QProcess.ProcessError.FailedToStart,
            QProcess.ProcessError.Crashed,
        )
        return (
            [Reading("", problems=("the text could not be read, since the process that reads it stopped.",))]
            if failed
            else read
        )
    finally:
        if process.state() != QProcess.ProcessState.NotRunning:
            process.kill()
            process.waitForFinished()
