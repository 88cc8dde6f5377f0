"""The first-run page."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QShowEvent

import resources
from core.storage.recent import recent_campaigns
from gui.widgets import theme
from gui.widgets.layout import Box, clear, column, row
from gui.widgets.text import Button, Elided, Label


class Welcome(Box):
    def __init__(
        self, ways_in: Mapping[str, tuple[str, Callable[[], object]]], open_file: Callable[[Path], object]
    ) -> None:
        super().__init__()
        self._open_file = open_file
        icon = Label()
        icon.setPixmap(QIcon(str(resources.FOLDER / "icon.svg")).pixmap(84, 84))
        tagline = Label("Wounds, Doom and dwindling torches, for old-school games.", tone="muted")
        ways = column(gap=8)
        for index, (name, (about, press)) in enumerate(ways_in.items()):
            button = Button(name, press, "" if index else "main")
            button.setFixedSize(theme.px(190), theme.px(36))
            ways.addLayout(row(button, (Label(about, tone="muted", wrap=True), 1), gap=14))
        self._recent = column(gap=4)
        page = Box(
            column(
                row(icon, column(Label("Compline", "banner"), tagline, None, gap=0), None, gap=16),
                ways,
                column(Label("Recent campaigns", "heading"), self._recent),
                gap=22,
                margin=30,
            ),
            "panel",
        )
        page.setFixedWidth(theme.px(660))
        self.setLayout(column(None, row(None, page, None), None))

    def showEvent(self, event: QShowEvent) -> None:
        clear(self._recent)
        paths = recent_campaigns()[: 6 if theme.px(100) <= 100 else 3]
        for path in paths:
            button = Button("", partial(self._open_file, path))
            button.say(path.stem, 165)
            button.setFixedWidth(theme.px(190))
            self._recent.addWidget(Box(row(button, (Elided(str(path.parent), "small"), 1), gap=14)))
        if not paths:
            note = "None yet. Every step is saved as you take it, so there is no Save button."
            self._recent.addWidget(Label(note, tone="muted"), alignment=Qt.AlignmentFlag.AlignLeft)
