"""Watching over the open campaign: that no other window has it, that no other copy takes its place, and its backups."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

from PySide6.QtCore import QFileSystemWatcher, QLockFile, QObject, QTimer, Signal

from core.base.refusal import Refusal, unless_refused
from core.prep import bestiary
from core.storage.backups import back_up, folder_for, is_backed_up
from core.storage.database import Damaged, Unwritable
from core.storage.history.campaign import Campaign
from core.storage.history.parting import News, back_up_on_closing, look_over, reconcile
from core.storage.recent import home, remember


class FileGuard(QObject):
    # The campaign can take no changes, and why.
    stalled = Signal(str)
    warned = Signal(str)
    # With the News.
    parted = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._campaign: Campaign | None = None
        self._lock: QLockFile | None = None
        self._damage: Damaged | None = None
        self._copier = ThreadPoolExecutor(1)
        self._copies: list[Future[News | None]] = []
        self._soon = QTimer(self, singleShot=True, interval=300)  # once the window is painted
        self._soon.timeout.connect(self._back_up)
        self._poll = QTimer(self, interval=100)
        self._poll.timeout.connect(self._hear)
        self._settled = QTimer(self, singleShot=True, interval=700)  # a copy takes a moment to write
        self._settled.timeout.connect(self.look_again)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(lambda: self._settled.start())

    @property
    def found_damage(self) -> bool:
        return self._damage is not None

    def watch(self, campaign: Campaign) -> None:
        self._let_go()
        self._campaign, db = campaign, campaign.store.db
        db.guard = self._guard
        self._watcher.addPath(str(db.path))
        remember(db.path)
        # Not beside the campaign, whose folder may be read-only or synced elsewhere.
        with suppress(OSError):
            (home() / "Locks").mkdir(parents=True, exist_ok=True)
        self._lock = QLockFile(str(home() / "Locks" / f"{folder_for(db.path).name}.lock"))
        self._lock.setStaleLockTime(0)  # a lock is stale only when its process has gone
        shut_out = self._shut_out()
        try:
            db.check_writable()
        except Unwritable as refusal:
            self.stalled.emit(str(refusal))
        if not shut_out:
            self._soon.start()

    def look_again(self) -> bool:
        """Whether another copy has taken the file's place. If so, both are safe, and the GM has been told."""
        if not (campaign := self._campaign):
            return False
        path = campaign.store.path
        if not campaign.store.db.is_in_place():
            self._finish()
        try:
            news = reconcile(campaign)
        except Refusal as refusal:
            self.stalled.emit(f"{path} has been replaced by another copy, and this window's cannot be saved. {refusal}")
            return False
        if not self._watcher.files() and path.exists():  # it lets go of a file that is replaced
            self._watcher.addPath(str(path))
        if news:
            self.watch(campaign)
            self.parted.emit(news)
        return news is not None

    def _shut_out(self) -> bool:
        lock = self._lock
        return bool(
            lock and not (lock.isLocked() or lock.tryLock(0)) and lock.error() == lock.LockError.LockFailedError
        )

    def _guard(self) -> None:
        if self._soon.isActive():  # a change can be made again only on a copy from before it
            self._finish()
        if self._damage:
            raise self._damage
        if self._campaign and self._shut_out():
            raise Unwritable(self._campaign.store.path, " is open in another window, so this one can only show it.")

    def _back_up(self) -> None:
        """In a thread, since years of play take a moment to copy."""
        self._soon.stop()
        if self._campaign:
            self._copies.append(self._copier.submit(look_over, self._campaign.store.path))
        if bestiary.bestiary_path().exists():
            self._copies.append(self._copier.submit(back_up, bestiary.bestiary_path(), bestiary.KIND))
        self._poll.start()

    def _hear(self) -> None:
        while self._copies and self._copies[0].done():
            try:
                if news := self._copies.pop(0).result():
                    self.parted.emit(news)
            except Refusal as refusal:
                if isinstance(refusal, Damaged) and self._campaign and refusal.path == self._campaign.store.path:
                    self._damage = refusal
                    self.stalled.emit(str(refusal))
                else:
                    self.warned.emit(f"no backup was made. {refusal}")
        if not self._copies:
            self._poll.stop()

    def release(self) -> None:
        self._finish()
        if (campaign := self._campaign) and self._lock and self._lock.isLocked():
            if unless_refused(lambda: reconcile(campaign)):
                remember(campaign.store.path)
            unless_refused(lambda: back_up_on_closing(campaign))
            with suppress(Refusal):
                if not is_backed_up(bestiary.bestiary_path()):
                    back_up(bestiary.bestiary_path(), bestiary.KIND)
        self._let_go()

    def _finish(self) -> None:
        if self._soon.isActive():
            self._back_up()
        for copy in self._copies:
            copy.exception()  # waits for it

    def _let_go(self) -> None:
        self._soon.stop()
        self._settled.stop()
        self._finish()
        if watched := self._watcher.files():
            self._watcher.removePaths(watched)
        if self._lock:
            self._lock.unlock()
        self._campaign = self._lock = self._damage = None
        self._copies = []
