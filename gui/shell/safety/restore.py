"""Choosing a backup to bring back."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from core.prep.bestiary import bestiary_path
from core.storage.backups import Backup, backups
from core.storage.recent import home
from gui.widgets import theme
from gui.widgets.layout import column, discard, row
from gui.widgets.listing import Listing
from gui.widgets.text import Button, Label


def of_bestiary(backup: Backup) -> bool:
    return backup.path.suffix == bestiary_path().suffix


class RestoreDialog(QDialog):
    def __init__(self, parent: QWidget, restore: Callable[[Backup], object], of: Path | None) -> None:
        """The newest backup `of` that file is picked to begin with."""
        super().__init__(parent)
        self.setWindowTitle("Restore a backup")
        self._restore, self._backups, rows = restore, {str(one.path): one for one in backups()}, {}
        for key, one in self._backups.items():
            with suppress(OSError):
                size = f"{one.path.stat().st_size / 1000:,.0f} kB"
                rows[key] = [
                    "The bestiary" if of_bestiary(one) else one.of,
                    one.whence,
                    f"{one.made:%a %d %b %Y, %H:%M:%S}",
                    size,
                ]
        self._list = Listing("Backups", {"Of": 200, "From": 0, "Made on": 210, "Size": 100})
        likely = [*(backups(of) if of else ()), *(one for one in self._backups.values() if not of_bestiary(one))]
        self._list.fill(rows, str(likely[0].path) if likely else None)
        self._list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self._list.activated.connect(self._choose)
        about = (
            "A campaign comes back as a new file, and replaces nothing. The bestiary is replaced, and the present one "
            f"is kept. Backups are in {home() / 'Backups'}."
            if rows
            else "There are none yet. One is made whenever a campaign that has changed is opened or closed."
        )
        restore_it = Button("Restore…", self._choose, "main")
        restore_it.setEnabled(bool(rows))
        buttons = row(restore_it, Button("Cancel", self.reject), None)
        self.setLayout(
            column(Label("Backups", "heading"), (self._list, 1), Label(about, "small", wrap=True), buttons, margin=14)
        )
        self.resize(theme.px(820), 440)
        self.finished.connect(lambda: discard(self))

    def _choose(self) -> None:
        if key := self._list.key:
            self.accept()
            self._restore(self._backups[key])
