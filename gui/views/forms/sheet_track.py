"""The Doom section of a sheet."""

from contextlib import suppress

from core.base.record import Count, Name, Year
from core.base.refusal import Refusal
from core.rules.doom_track import HOURS, PoolDice
from gui.components.form import add_line
from gui.widgets.fields import CheckBox, Dropdown, Field, Mistyped, Rows, TextField
from gui.widgets.layout import Box, column
from gui.widgets.text import Label


class TrackSection(Box):
    def __init__(self, year: int | None) -> None:
        super().__init__()
        self._year = year
        self._chosen = False
        self._tracked = CheckBox("Carries a Doom track")
        # Age is only another way to type the year of birth.
        self._age, self._born = TextField("Age", Count), TextField("Year of birth", Year)
        self._age.setEnabled(year is not None)
        hour = Dropdown("Hour", {None: "Lowest for their age"} | dict(enumerate(HOURS, 1)))
        pool = TextField("Usual pool", PoolDice, example="3")
        motifs = Rows(
            "Add a Motif",
            lambda: {
                "name": (TextField("Motif", Name, example="gear, a friend, a scar"), 4),
                "fame": (TextField("Fame", Count, example="0"), 1),
                "doubt": (TextField("Doubt", Count, example="0"), 1),
            },
        )
        self.fields: dict[str, Field] = {
            "tracked": self._tracked,
            "born": self._born,
            "doom": hour,
            "pool": pool,
            "motifs": motifs,
        }
        lines = column(gap=7)
        add_line(lines, self._age, self._born, (hour, 2), pool)
        note = f"It is now {year}." if year is not None else "Age needs the year, set in the Rules lab."
        lines.addWidget(Label(f"{note} With no age, the lowest hour is Prime.", "small"))
        lines.addWidget(motifs)
        details = Box(lines)
        details.hide()
        self.setLayout(column(Label("Doom", "section"), self._tracked, details, gap=7))
        self._tracked.toggled.connect(details.setVisible)
        self._born.textChanged.connect(self._show_age)
        self._age.textEdited.connect(self._born_from_age)

    def require(self, needed: bool) -> None:
        """Passing through Doom in the list of systems must not leave a track behind."""
        if needed and self._tracked.isEnabled():
            self._chosen = self._tracked.get()
        if needed or not self._tracked.isEnabled():
            self._tracked.put(needed or self._chosen)
        self._tracked.setVisible(not needed)
        self._tracked.setEnabled(not needed)

    def check(self) -> None:
        if self._born.isModified() and self._year is not None and (self._born.get() or self._year) > self._year:
            raise Mistyped(self._born, f"{self._born.get()} is still to come. The campaign's year is {self._year}.")
        if self._age.isModified():
            self._age.get()

    def _show_age(self) -> None:
        with suppress(Refusal):
            if not self._age.hasFocus():
                self._age.put(None if self._year is None or self._born.get() is None else self._year - self._born.get())

    def _born_from_age(self) -> None:
        with suppress(Refusal):
            self._born.put(None if self._age.get() is None else (self._year or 0) - self._age.get())
