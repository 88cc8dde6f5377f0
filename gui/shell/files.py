"""Choosing files: starting, opening, importing and exporting campaigns."""

import os
import re
from collections.abc import Callable
from itertools import count
from pathlib import Path

import platformdirs
from PySide6.QtWidgets import QFileDialog

from core.base.files import write_whole
from core.base.refusal import Refusal
from core.prep import bestiary
from core.prep.sample import new_campaign, sample_campaign
from core.storage.backups import Backup, restore_as, restore_over
from core.storage.database import Damaged
from core.storage.history import store
from core.storage.history.campaign import Campaign
from core.storage.history.store import SUFFIX
from core.storage.recap.recap import recap
from core.storage.recent import campaigns_folder, home, recent_campaigns, remember
from core.storage.session_file.replay import replay_file
from core.storage.session_file.write import export
from gui.shell.host import Host
from gui.shell.new_campaign import NewCampaignDialog
from gui.shell.safety.restore import RestoreDialog, of_bestiary

_CAMPAIGNS = [f"Campaigns (*{SUFFIX})", "All files (*)"]
_SESSIONS = ["Session files (*.toml)", "All files (*)"]


def _file_name(title: str) -> str:
    return re.sub(r'[\\/:*?"<>|\s]+', " ", title).strip(" .")[:60] or "Compline"


def _free_path(folder: Path, name: str) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    paths = (folder / f"{name}{f' {number}' * (number > 1)}{SUFFIX}" for number in count(1))
    return next(path for path in paths if not path.exists())


class FileCommands:
    def __init__(self, window: Host) -> None:
        self._window = window

    def open(self, path: Path) -> None:
        self._show(Campaign(path))

    def try_to_open(self, path: Path) -> None:
        self._guarded(self.open, path)

    def browse(self) -> None:
        self._choose("Open a campaign", _CAMPAIGNS, self.open)

    def start(self) -> None:
        NewCampaignDialog(self._window, self._begin).open()

    def _begin(self, title: str, game: str, elsewhere: bool) -> None:
        def make(path: Path) -> None:
            self._show(new_campaign(path, title, game))

        if elsewhere:
            self._choose_campaign(_file_name(title), make)
        else:
            self._guarded(lambda folder: make(_free_path(folder, _file_name(title))), campaigns_folder())

    def sample(self) -> None:
        """A file of its own each time, so that the sample is always fresh and nothing played on it is lost."""
        self._guarded(lambda folder: self._show(sample_campaign(_free_path(folder, "Sample"))), home())

    def bring_in(self) -> None:
        def name_it(source: Path) -> None:
            played = replay_file(source)  # a bad file is refused before anything is asked
            self._choose_campaign(
                source.stem, lambda path: self._show(Campaign.create(path, played.opening, played.steps, played.state))
            )

        self._choose("Import a session file", _SESSIONS, name_it)

    def export(self, session: int | None, as_recap: bool) -> None:
        if not (space := self._window.workspace):
            return
        space.finish_typing()
        what, kinds, suffix = ("recap", ["Markdown (*.md)"], "md") if as_recap else ("log", _SESSIONS, "toml")

        def write(path: Path) -> None:
            write_whole(path, (recap if as_recap else export)(space.context.campaign, session))
            self._window.notify(f"The {what} is exported to {path}", "plain")

        name = _file_name(space.title) + (f" session {session}" if session else "") + " recap" * as_recap
        self._choose(f"Export the {what}", kinds, write, f"{name}.{suffix}")

    def copy(self) -> None:
        if not (space := self._window.workspace):
            self._window.notify("no campaign is open.")
            return

        def move(path: Path) -> None:
            whole = space.context.campaign.carry_on_in(path)
            self._adopt(space.context.campaign)
            space.context.changed.emit()
            dropped = space.context.writer.held.try_again(space.context.state)
            rest = "" if whole else "The old file cannot all be read, so its log is only in the backups."
            self._window.notify(" ".join(filter(None, (f"You are now playing in {path}.", rest, dropped))), "plain")

        self._choose_campaign(f"{space.context.campaign.store.path.stem} (copy)", move)

    def restore(self) -> None:
        RestoreDialog(self._window, self._restore).open()

    def _restore(self, backup: Backup) -> None:
        def campaign(path: Path) -> None:
            restore_as(backup, store.KIND, path)
            self.open(path)

        def monsters(path: Path) -> None:
            self._window.with_new_views(lambda: restore_over(backup, bestiary.KIND, path))
            self._window.notify(f"The bestiary is as it was on {backup.made:%d %b %Y at %H:%M}.", "plain")

        if of_bestiary(backup):
            self._guarded(monsters, bestiary.bestiary_path())
        else:
            self._choose_campaign(f"{backup.of} ({backup.made:%Y-%m-%d})", campaign)

    def save(self, name: str, suffix: str, data: bytes) -> None:
        def write(path: Path) -> None:
            write_whole(path, data)
            self._window.notify(f"Saved as {path}", "plain")

        self._choose(
            f"Save as {suffix.upper()}", [f"{suffix.upper()} (*.{suffix})"], write, f"{_file_name(name)}.{suffix}"
        )

    def choose_several(self, title: str, kinds: list[str], then: Callable[[list[Path]], object]) -> None:
        dialog = self._dialog(title, kinds)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
        dialog.accepted.connect(lambda: then([Path(name) for name in dialog.selectedFiles()]))
        dialog.open()

    def _show(self, campaign: Campaign) -> None:
        self._window.show_campaign(campaign)
        self._adopt(campaign)

    def _adopt(self, campaign: Campaign) -> None:
        self._window.rescue.hide()
        self._window.file_guard.watch(campaign.store.db)
        remember(campaign.store.path)

    def _choose_campaign(self, name: str, then: Callable[[Path], object]) -> None:
        self._choose("Name the new campaign", _CAMPAIGNS, then, f"{name}{SUFFIX}", overwrites=False)

    def _dialog(self, title: str, kinds: list[str]) -> QFileDialog:
        folders = [path.parent for path in recent_campaigns() if path.parent != home().resolve()]
        folder = next(
            one
            for one in (*folders, platformdirs.user_documents_path(), Path.home(), Path())
            if os.path.isdir(one)  # noqa: PTH112 (never raises)
        )
        dialog = QFileDialog(self._window, title, str(folder))
        dialog.setNameFilters(kinds)
        dialog.finished.connect(dialog.deleteLater)
        return dialog

    def _choose(
        self, title: str, kinds: list[str], then: Callable[[Path], object], save_as: str = "", overwrites: bool = True
    ) -> None:
        dialog = self._dialog(title, kinds)
        if save_as:
            dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
            dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not overwrites)
            dialog.setDefaultSuffix(Path(save_as).suffix)
            dialog.selectFile(save_as)
        else:
            dialog.setFileMode(QFileDialog.FileMode.ExistingFile)

        def chosen() -> None:
            path = Path(dialog.selectedFiles()[0])
            # A name such as "St. Cuthbert" has a dot but no suffix.
            whole = overwrites or path.suffix == SUFFIX
            self._guarded(then, path if whole else path.with_name(path.name + SUFFIX))

        dialog.accepted.connect(chosen)
        dialog.open()

    def _guarded(self, act: Callable[[Path], object], path: Path) -> None:
        try:
            act(path)
        except Refusal as refusal:
            mend = " It is left as it is. File > Restore a backup may help." if isinstance(refusal, Damaged) else ""
            self._window.notify(f"{refusal}{mend}")
        except OSError as error:
            self._window.notify(f"{path}: {error.strerror}.")
