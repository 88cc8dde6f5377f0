"""Choosing files: starting, opening, importing and exporting campaigns."""

import os
import re
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

import platformdirs
from PySide6.QtWidgets import QFileDialog

from core.base.files import write_whole
from core.base.progress import Work
from core.base.refusal import Refusal
from core.prep import bestiary
from core.prep.sample import new_campaign, sample_campaign
from core.storage.backups import Backup, latest_backup, restore_as, restore_over
from core.storage.database import Damaged, Database
from core.storage.history import store
from core.storage.history.campaign import Campaign
from core.storage.history.salvage import salvage
from core.storage.recap.recap import recapping
from core.storage.recent import SUFFIX, campaigns_folder, free_path, home, recent_campaigns
from core.storage.session_file.replay import replay_file
from core.storage.session_file.write import exporting
from core.systems.registry import PortableRule
from gui.shell.host import Host
from gui.shell.new_campaign import NewCampaignDialog
from gui.shell.safety.restore import RestoreDialog, of_bestiary

_CAMPAIGNS = [f"Campaigns (*{SUFFIX})", "All files (*)"]
_SESSIONS = ["Session files (*.toml)", "All files (*)"]


def _file_name(title: str) -> str:
    return re.sub(r'[\\/:*?"<>|\s]+', " ", title).strip(" .")[:60] or "Compline"


class FileCommands:
    def __init__(self, window: Host) -> None:
        self._window = window

    def open(self, path: Path) -> None:
        self._show(Campaign(path))

    def try_to_open(self, path: Path) -> None:
        self._guarded(self.open, path)

    def switch_to(self, path: Path) -> None:
        """For a file that is dropped on the window, or opened from the desktop."""
        if self._window.may_leave():
            self.try_to_open(path)

    def browse(self) -> None:
        self._choose("Open a campaign", _CAMPAIGNS, self.open)

    def start(self) -> None:
        NewCampaignDialog(self._window, self._begin).open()

    def _begin(self, title: str, game: str, own: PortableRule | None, elsewhere: bool) -> None:
        def make(path: Path) -> None:
            self._show(new_campaign(path, title, game, own))

        if elsewhere:
            self._choose_campaign(_file_name(title), make)
        else:
            self._guarded(lambda folder: make(free_path(folder, _file_name(title))), campaigns_folder())

    def sample(self) -> None:
        """A file of its own each time, so that the sample is always fresh and nothing played on it is lost."""
        self._guarded(lambda folder: self._show(sample_campaign(free_path(folder, "Sample"))), home())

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

        def work(path: Path) -> Work[None]:
            try:
                write_whole(path, (yield from (recapping if as_recap else exporting)(space.context.campaign, session)))
            except Refusal as refusal:
                space.context.writer.turn_down(refusal)
            else:
                self._window.notify(f"The {what} is exported to {path}", "plain")

        def write(path: Path) -> None:
            self._window.chores.add(f"Exporting the {what}", work(path))

        name = _file_name(space.title) + (f" session {session}" if session else "") + " recap" * as_recap
        self._choose(f"Export the {what}", kinds, write, f"{name}.{suffix}")

    def copy(self) -> None:
        if not (space := self._window.workspace):
            self._window.notify("no campaign is open.")
            return

        def move(path: Path) -> None:
            lost = space.context.campaign.carry_on_in(path)
            self._adopt(space.context.campaign)
            space.context.changed.emit()
            dropped = space.context.writer.held.try_again(space.context.state)
            self._window.notify(" ".join(filter(None, (f"You are now playing in {path}.", lost, dropped))), "plain")

        self._choose_campaign(f"{space.context.campaign.store.path.stem} (copy)", move)

    def restore(self, of: Path | None = None) -> None:
        space = self._window.workspace
        RestoreDialog(self._window, self._restore, of or (space.context.campaign.store.path if space else None)).open()

    def _offer_repair(self, broken: Path, damage: Refusal) -> None:
        def mend(path: Path) -> None:
            with closing(Database(broken, store.KIND)) as db:
                lost = salvage(db, path)
            self.open(path)
            self._window.notify(f"You are now playing in {path}. {lost}", "plain")

        ways: dict[str, Callable[[], object]] = {}
        if latest_backup(broken):
            ways["Backups…"] = partial(self.restore, broken)
        if isinstance(damage, Damaged):
            ways["Save what can be read…"] = partial(self._choose_campaign, f"{broken.stem} (saved)", mend)
        self._window.rescue.explain(f"{damage} It is left as it is.", ways | {"Hide": self._window.rescue.hide})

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
        self._window.file_guard.watch(campaign)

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
            if act == self.open and (isinstance(refusal, Damaged) or (os.path.isfile(path) and latest_backup(path))):  # noqa: PTH113
                self._offer_repair(path, refusal)
            else:
                self._window.notify(str(refusal))
        except OSError as error:
            self._window.notify(f"{path}: {error.strerror}.")
