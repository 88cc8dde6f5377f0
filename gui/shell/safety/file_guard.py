"""Watching over the open campaign: that no other window has it, and that it is backed up."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from core.base.refusal import Refusal
from core.prep import bestiary
from core.storage.backups import back_up, back_up_open, folder_for, is_backed_up
from core.storage.database import Damaged, Database, Unwritable
from core.storage.recent import home


class FileGuard(QObject):
    # The campaign can take no changes, and why.
    stalled = Signal(str)
    warned = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._db: Database | None = None
        self._lock: QLockFile | None = None
        self._damage: Damaged | None = None
        self._copier = ThreadPoolExecutor(1)
        self._copies: list[Future[None]] = []
        self._soon = QTimer(self, singleShot=True, interval=300)  # once the window is painted
        self._soon.timeout.connect(self._back_up)
        self._poll = QTimer(self, interval=100)
        self._poll.timeout.connect(self._hear)

    def watch(self, db: Database) -> None:
        self._let_go()
        self._db, db.guard = db, self._guard
        # Not beside the campaign, whose folder may be read-only or synced elsewhere.
        with suppress(OSError):
            (home() / "Locks").mkdir(parents=True, exist_ok=True)
        self._lock = QLockFile(str(home() / "Locks" / f"{folder_for(db.path).name}.lock"))
        self._lock.setStaleLockTime(0)  # a lock is stale only when its process has gone
        try:
            db.check_writable()
        except Unwritable as refusal:
            self.stalled.emit(str(refusal))
        if self._lock.error() != QLockFile.LockError.LockFailedError:
            self._soon.start()

    def _guard(self) -> None:
        if self._damage:
            raise self._damage
        lock = self._lock
        if (
            self._db
            and lock
            and not (lock.isLocked() or lock.tryLock(0))
            and lock.error() == lock.LockError.LockFailedError
        ):
            raise Unwritable(self._db.path, " is open in another window, so this one can only show it.")

    def _back_up(self) -> None:
        """In a thread, since years of play take a moment to copy."""
        files = [(self._db.path, self._db.kind)] if self._db else []
        files += [(bestiary.bestiary_path(), bestiary.KIND)] if bestiary.bestiary_path().exists() else []
        self._copies += [self._copier.submit(back_up, *file) for file in files]
        self._poll.start()

    def _hear(self) -> None:
        while self._copies and self._copies[0].done():
            try:
                self._copies.pop(0).result()
            except Refusal as refusal:
                if isinstance(refusal, Damaged) and self._db and refusal.path == self._db.path:
                    self._damage = refusal
                    self.stalled.emit(str(refusal))
                else:
                    self.warned.emit(f"no backup was made. {refusal}")
        if not self._copies:
            self._poll.stop()

    def release(self) -> None:
        """The evening's play is backed up too, even if its file has been deleted meanwhile."""
        self._finish()
        if (db := self._db) and not self._damage and self._lock and self._lock.isLocked():
            with suppress(Refusal):
                if db.vanished or not is_backed_up(db.path):
                    back_up_open(db)
            with suppress(Refusal):
                if not is_backed_up(bestiary.bestiary_path()):
                    back_up(bestiary.bestiary_path(), bestiary.KIND)
        self._let_go()

    def _finish(self) -> None:
        self._soon.stop()
        for copy in self._copies:
            copy.exception()  # waits for it

    def _let_go(self) -> None:
        self._finish()
        if self._lock:
            self._lock.unlock()
        self._db = self._lock = self._damage = None
        self._copies = []
