"""Bringing monsters in: paste, drop or open, then correct the preview before anything is added."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent

from core.base.words import counted
from core.prep.bestiary import Bestiary, ImportMatch
from core.prep.import_draft import ImportDraft
from core.prep.monster import Monster
from core.prep.reader import Reading
from gui.session.context import ViewContext
from gui.views.prep.monster_editor import MonsterEditor
from gui.views.prep.reading import reading
from gui.widgets import theme
from gui.widgets.chores import Chores
from gui.widgets.fields import Dropdown, Notes, labelled, on_change
from gui.widgets.layout import Box, Scroll, column, row
from gui.widgets.listing import ListedRow, Listing
from gui.widgets.text import Button, Elided, Label, sentence

_KINDS = ["Monsters (*.txt *.md *.csv *.tsv *.json *.db *.yaml *.yml)", "All files (*)"]
_AC = {None: "As its dialect suggests", "ascending": "Ascending", "descending": "Descending"}
# What is said of each standing in the list and in full, its tone, and whether it is ticked at first.
_STANDINGS: dict[ImportMatch, tuple[str, str, str, bool]] = {
    "new": ("new", "", "good", True),
    "shipped": ("replaces", "It takes the place of Compline's own of this name. Rename it to have both.", "hurt", True),
    "same": ("have it", "The bestiary has this one already.", "muted", False),
    "differs": ("differs", "Yours of this name is different. Tick this to replace it, or rename it.", "hurt", False),
}


class ImportPage(Box):
    def __init__(
        self, context: ViewContext, bestiary: Bestiary, draft: ImportDraft, added: Callable[[str], object]
    ) -> None:
        super().__init__()
        self._context, self.shelf, self._added = context, bestiary, added
        self._draft = draft
        self._ticked: dict[str, bool] = {}
        self._standings: dict[str, ImportMatch] = {}
        self.paste = Notes("Stat blocks")
        self.paste.setMaximumHeight(10_000)
        self.paste.setAcceptDrops(False)  # so that a dropped file is read, and not just its name
        self.paste.setPlaceholderText(
            "Paste here, or drop files on the window.\n\nStat blocks amid prose, Key: value lines, Markdown tables, "
            "a spreadsheet, Foundry actors or Obsidian notes."
        )
        self._soon = QTimer(self, singleShot=True, interval=200)
        self._soon.timeout.connect(self._read)
        self.paste.textChanged.connect(self._soon.start)
        self._ac, self._named = Dropdown("An AC with no second figure is", _AC), Elided(role="small")
        on_change(self._ac, self._read)
        self._problems = Notes("Could not be read", theme.px(130))
        self._problems.setReadOnly(True)
        self._unread = labelled(self._problems)
        browse = Button(
            "Open files…", lambda: context.shell.open_asked.emit("Import monsters", _KINDS, self.take_files), "small"
        )
        head = row(Label("Import", "heading"), browse, Button("Clear", self._clear, "small"), (self._named, 1))
        self.chores = Chores()
        left = column(head, (self.paste, 1), self.chores, labelled(self._ac), self._unread, margin=(12, 8))
        self._list = Listing("Monsters found", {"Name": 0, "HD": 54, "AC": 42, "": 84})
        self._list.moved.connect(self._show_monster)
        self._list.rows.ticked.connect(self._tick)
        self._add = Button("", self._bring_in, "main")
        self._add.setAccessibleName("Add to the bestiary")
        ticks = (Button(word, partial(self._tick_all, word == "All"), "small") for word in ("All", "None"))
        middle = column(
            row(Label("Found", "heading"), Label("* something was assumed", "small"), None, *ticks),
            (self._list, 1),
            self._add,
            margin=(12, 8),
        )
        self._assumed, self._editor = Label(tone="hurt", wrap=True), MonsterEditor(context, self._corrected)
        self._assumed.setAccessibleName("Assumed")
        right = column(
            Label("Check and correct", "heading"),
            (Scroll(column(self._assumed, self._editor, None)), 1),
            margin=(12, 8),
        )
        panels = [Box(one, "panel") for one in (left, middle, right)]
        panels[1].setFixedWidth(theme.px(350))
        self.setLayout(row((panels[0], 4), panels[1], (panels[2], 7), gap=8))
        self.paste.put(draft.pasted)
        self._ac.put(draft.ac)
        self._read()

    def hideEvent(self, event: QHideEvent) -> None:
        self._draft.pasted = self.paste.toPlainText()

    def showEvent(self, event: QShowEvent) -> None:
        self._list_found()
        self.paste.setFocus()

    def refresh(self, select: str | None = None) -> None:
        self._list_found()

    def take_files(self, paths: Sequence[Path]) -> None:
        self._draft.take_files(paths)
        self._read()

    def _clear(self) -> None:
        self._draft.clear()
        self._list_found()
        self.paste.clear()
        self._read()

    def _read(self) -> None:
        self._soon.stop()
        draft, files = self._draft, list(self._draft.files)
        draft.pasted, draft.ac = self.paste.toPlainText(), self._ac.get()
        self._named.setText(files[0].name if len(files) == 1 else counted(len(files), "file") if files else "")
        self.chores.cancel()
        self._add.setEnabled(False)
        self.chores.add("Reading", reading(draft.sources()), self._take)

    def _take(self, readings: list[Reading]) -> None:
        problems = self._draft.take(readings)
        self._problems.put("\n".join(map(sentence, problems)))
        self._unread.setVisible(bool(problems))
        self._list_found()

    def _list_found(self) -> None:
        found = self._draft.found
        self._standings = dict(zip(found, self.shelf.standings(one.monster for one in found.values()), strict=True))
        self._ticked = {
            key: _STANDINGS[self._standings[key]][3] if one.ticked is None else one.ticked for key, one in found.items()
        }
        self._list.fill_on_demand(found, self._row, self._list.key)
        self._show_monster()

    def _row(self, key: str) -> ListedRow:
        one, (word, _, tone, _) = self._draft.found[key], _STANDINGS[self._standings[key]]
        ac = self._context.state.rules.combat.as_said(one.monster.ac)
        return ListedRow(
            (one.monster.name, one.monster.hd, str(ac), word + " *" * bool(one.assumed)), self._ticked[key], tone
        )

    def _tick(self, key: str, on: bool) -> None:
        self._draft.found[key].ticked = self._ticked[key] = on
        self._show_monster()

    def _tick_all(self, on: bool) -> None:
        for one in self._draft.found.values():
            one.ticked = on
        self._list_found()

    def _show_monster(self) -> None:
        key, count = self._list.key or "", sum(self._ticked.values())
        one = self._draft.found.get(key)
        self._editor.show_monster(one.monster if one else None)
        notes = (_STANDINGS[self._standings[key]][1], *one.assumed) if one else ()
        self._assumed.setText("\n".join(filter(None, notes)))
        self._assumed.setVisible(any(notes))
        self._add.say(f"Add {count} to the bestiary")
        self._add.setEnabled(count > 0 and not self.chores.under_way)

    def _corrected(self, monster: Monster, field: str) -> None:
        self._draft.found[self._list.key or ""].correct(monster)
        self._list_found()

    def _bring_in(self) -> None:
        if self._soon.isActive():
            self._read()
        if self.chores.under_way:
            return
        monsters, keys = [self._draft.found[key].monster for key, on in self._ticked.items() if on], list[str]()
        self._context.prep.change(lambda: keys.extend(self.shelf.bring_in(monsters)))
        if keys:
            for one in self._draft.found.values():
                one.ticked = None
            self._added(keys[0])
