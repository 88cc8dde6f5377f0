"""Every part of a house rule, as fields."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QVBoxLayout

from core.analysis.lab.tables import DraftRow
from core.base.words import keyword
from core.systems.house.checking import FIXED, SETTABLE, Mistake
from core.systems.house.moment import Fired
from core.systems.house.rule import MOMENTS, HouseRule, RuleAction
from core.systems.house.wording import MEANINGS, said_name
from gui.systems.house.draft import RuleDraft, unused
from gui.systems.house.fields import LineRows, Remark, RuleField
from gui.systems.house.sections import ActionBox, Section, TableBox, TrackRow, expression_in
from gui.widgets import theme
from gui.widgets.fields import CheckBox, Field, Notes, TextField, labelled, on_change
from gui.widgets.layout import Box, clear, column, discard, row
from gui.widgets.text import Button, Elided, Label

S = TypeVar("S", bound=Section)
# Each key's label, what an empty field means, and a hint.
_STATES = {
    "down": ("Cannot act when", "never", "Attacks on them then always hit"),
    "failing": ("Is dying when", "never", "They may die with no foe near, so allies and healers go to them"),
    "floor": ("Hit points stop at", "0", "It may be below 0, such as -10 or -con"),
    "soak": ("Taken off each blow", "0", "Such as armour"),
    "penalty": (
        "Taken off AC, attacks and saves",
        "0",
        "Such as a track. A roll in your own lines must take it off itself",
    ),
}
_JOINING = {
    "and": "both hold",
    "or": "either holds",
    "not": "the opposite",
    "mod(": "the modifier of a score, as in mod(con)",
    "min(": "the least, as in min(3, level)",
    "max(": "the greatest, as in max(1, d4)",
    "dice(": "so many dice of a size, as in dice(level, 6)",
}
_DOING = {
    'die "': "they die, of what you write",
    "stop": "skip the lines below",
    'say "': "tell the table",
    'injure "': "write an injury on their sheet",
    'lose "': "they lose a part",
}
_NOTES = {"rulings": "Rulings, a line each", "left_to_the_gm": "Left to the GM, a line each"}


class RuleEditor(Box):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._loading = False
        self._words = {
            "title": TextField("Rule's title"),
            "about": TextField("In a sentence"),
            "source": TextField("Source"),
        }
        self._notes = {key: Notes(name, theme.px(84)) for key, name in _NOTES.items()}
        self._states = {
            key: (RuleField(name, self._names, empty), Remark()) for key, (name, empty, _) in _STATES.items()
        }
        self._always_hit = CheckBox("Attacks always hit")
        self._moments = {moment: self._lines(title, names) for moment, (title, names) in MOMENTS.items()}
        self._tracks: list[TrackRow] = []
        self._actions: list[ActionBox] = []
        self._tables: list[TableBox] = []
        self._lists: dict[type, QVBoxLayout] = {kind: column(gap=4) for kind in (TrackRow, ActionBox, TableBox)}
        grid = QGridLayout()
        for place, (key, (field, remark)) in enumerate(self._states.items()):
            field.setToolTip(_STATES[key][2])
            spot = (0, 3 * place, 1, 3) if place < 2 else (1, 2 * place - 4, 1, 2)
            grid.addLayout(column(labelled(field), remark, None, gap=1), *spot)
        fields: list[Field] = [*self._words.values(), *self._notes.values(), self._always_hit]
        for typed in (*fields, *(one for one, _ in self._states.values())):
            on_change(typed, self._edited)
        self.setLayout(
            column(
                row((labelled(self._words["title"]), 1), (labelled(self._words["about"]), 2)),
                self._heading(
                    "Tracks", "Add a track", self._new_track, "Counters on the card, such as wounds or failed saves"
                ),
                self._lists[TrackRow],
                grid,
                self._always_hit,
                *self._moments.values(),
                self._heading(
                    "Actions", "Add an action", self._new_action, "Buttons at the table, such as binding wounds"
                ),
                self._lists[ActionBox],
                self._heading("Tables", "Add a table", self._new_table, ""),
                self._lists[TableBox],
                Label("Credit and notes", "section"),
                labelled(self._words["source"]),
                row(*map(labelled, self._notes.values())),
                None,
                gap=8,
            )
        )

    @staticmethod
    def _heading(title: str, verb: str, add: Callable[[], object], about: str) -> Box:
        return Box(row(Label(title, "section"), Button(verb, add, "small"), (Elided(about, "small"), 1), gap=10))

    def _edited(self) -> None:
        if not self._loading:
            self.changed.emit()

    def _names(self, more: Sequence[str] = ()) -> dict[str, str]:
        tracks = {one.key(): "a track" for one in self._tracks if one.key()}
        return (
            {name: MEANINGS[name] for name in more}
            | tracks
            | {name: MEANINGS[name] for name in (*SETTABLE, *FIXED)}
            | _JOINING
        )

    def _table_lines(self) -> dict[str, str]:
        named = (one.key() for one in self._tables if one.key())
        return {name: f"table {name if name.isidentifier() else f'{chr(34)}{name}{chr(34)}'} at d20" for name in named}

    def _lines(self, title: str, more: Sequence[str]) -> LineRows:
        def words() -> dict[str, str]:
            return _DOING | dict.fromkeys(self._table_lines().values(), "roll on it") | self._names(more)

        def starts() -> dict[str, tuple[str, str]]:
            tracks = [one.key() for one in self._tracks if one.key()]
            found = {f"Roll on {said_name(name)}": ("hp <= 0", line) for name, line in self._table_lines().items()}
            found |= {f"Count up {said_name(name)}": ("hp <= 0", f"{name} += 1") for name in tracks}
            return found | {f"Clear {said_name(name)}": ("", f"{name} = 0") for name in tracks}

        lines = LineRows(title, partial(self._names, more), words, starts)
        lines.changed.connect(self._edited)
        return lines

    def _add(self, section: S, among: list[S]) -> S:
        def remove() -> None:
            among.remove(section)
            discard(section)
            self._edited()

        among.append(section)
        self._lists[type(section)].addWidget(section)
        section.show()
        section.changed.connect(self._edited)
        section.removed.connect(remove)
        self._edited()
        return section

    def _new_track(self, name: str = "", cap: int | str = 3) -> None:
        self._begin(self._add(TrackRow(name, cap, self._names), self._tracks).name)

    def _new_action(self, action: RuleAction | None = None) -> None:
        action = action or RuleAction(unused("Help", [one.get().name for one in self._actions]), "ally")
        self._begin(self._add(ActionBox(action, self._names, self._lines("It does", ("skill",))), self._actions).name)

    def _new_table(self, name: str = "", lines: list[DraftRow] | None = None) -> None:
        name = name or unused("my_table", [one.key() for one in self._tables])
        self._begin(self._add(TableBox(name, lines or [DraftRow("1+")]), self._tables).name)

    def _begin(self, field: TextField) -> None:
        if not self._loading:
            field.setFocus()
            field.selectAll()

    def offer_title(self) -> None:
        self._begin(self._words["title"])

    def put(self, draft: RuleDraft) -> None:
        rule, self._loading = draft.rule, True
        for key, field in self._words.items():
            field.put(getattr(rule, key))
        for key, notes in self._notes.items():
            notes.put("\n".join(getattr(rule, key)))
        for key, (field, _) in self._states.items():
            field.put(getattr(rule, key) or None)
        self._always_hit.put(rule.always_hit)
        for moment, lines in self._moments.items():
            lines.put(getattr(rule, moment))
        for layout in self._lists.values():
            clear(layout)
        self._tracks, self._actions, self._tables = [], [], []
        for name, cap in rule.tracks.items():
            self._new_track(name, cap)
        for action in rule.actions:
            self._new_action(action)
        for name, rows in draft.tables.items():
            self._new_table(name, rows)
        self._loading = False

    def get(self) -> RuleDraft:
        rule = HouseRule(
            tracks={one.key(): one.cap() for one in self._tracks[::-1] if one.key()},
            always_hit=self._always_hit.get(),
            actions=tuple(one.get() for one in self._actions),
        ).but(
            **{key: field.text().strip() for key, field in self._words.items()},
            **{
                key: tuple(filter(None, map(str.strip, notes.toPlainText().splitlines())))
                for key, notes in self._notes.items()
            },
            **{key: expression_in(field, 0) for key, (field, _) in self._states.items()},
            **{moment: lines.get() for moment, lines in self._moments.items()},
        )
        tables: dict[str, list[DraftRow]] = {}
        for box in self._tables:
            tables[unused(box.key() or "table", tables)] = box.grid.lines
        return RuleDraft(rule.but(tracks=dict(reversed(rule.tracks.items()))), tables)

    def mark(self, found: Sequence[Mistake]) -> None:
        def at(*place: object) -> list[Mistake]:
            return [one for one in found if one.place[: len(place)] == place]

        for key, (field, remark) in self._states.items():
            remark.show_mistakes(at(key), field)
        for moment, lines in self._moments.items():
            lines.mark(at(moment))
        for number, track in enumerate(self._tracks):
            twice = track.key() and track.key() in [one.key() for one in self._tracks[:number]]
            track.mark(
                [Mistake((), "a track above has this name, so this one is left out.", False)]
                if twice
                else at("tracks", track.key())
            )
        for number, action in enumerate(self._actions):
            action.mark(at("actions", number))
        for table in self._tables:
            table.mark([one for one in at("tables") if keyword(str(one.place[1])) == keyword(table.key())])

    def light(self, fired: Sequence[Fired]) -> None:
        """Point at the lines that have just fired on the dummy."""
        titled = [(MOMENTS[moment][0], lines) for moment, lines in self._moments.items()]
        for title, lines in titled + [(one.get().name, one.lines) for one in self._actions]:
            lines.light([one.line for one in fired if one.of == title])
