"""The working of one step: its dice, its row and its effects."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QWidget

from core.dice.notation import dice_text
from core.rules.play import Result
from core.storage.history.step import Step
from gui.widgets import theme
from gui.widgets.layout import Box, clear, column, row
from gui.widgets.painted import Beads, Painted, fill, paint_die, write
from gui.widgets.text import Button, Label, set_tone

_MOST_ROLLS_IN_A_LINE = 3
# At a time, since each is slow to make.
_MOST_LINES = 25
_MOST_DICE, _PER_LINE = 30, 7
# Widths.
_DIE, _TAG = 27, 86


def results_of(step: Step) -> tuple[Result, ...]:
    """An imported step has only its sentence."""
    return step.results or (Result(step.text or step.label),)


class Handful(NamedTuple):
    """A result's dice, ready to paint. Heroic dice are light and Perilous ones dark."""

    # Each is its sides, its face and whether it is dark.
    dice: list[tuple[int, int, bool]]
    # For a typed total, which has no faces.
    tags: list[str]
    # The places of those that the Cut drops.
    cut: list[int]

    @classmethod
    def of(cls, result: Result) -> "Handful":
        dice, tags = list[tuple[int, int, bool]](), []
        for roll in result.rolls:
            faces = (abs(roll.total),) if len(roll.dice) == 1 else roll.faces
            if faces and len(faces) <= _MOST_DICE:
                dice += [(abs(sides), face, roll.dark) for sides, face in zip(roll.dice, faces, strict=True)]
            else:
                tags.append(f"{dice_text(roll.dice)}: {roll.total}")
        return cls(dice, tags, sorted(range(len(dice)), key=lambda index: -dice[index][1])[: result.cut])

    def size(self) -> QSize:
        return QSize(
            _DIE * min(len(self.dice), _PER_LINE) + _TAG * len(self.tags),
            _DIE * max(1, -(-len(self.dice) // _PER_LINE)),
        )

    def said(self) -> str:
        return ", ".join([*(f"{'dark ' * dark}d{sides} shows {face}" for sides, face, dark in self.dice), *self.tags])

    def paint(self, painter: QPainter) -> None:
        for index, (sides, face, dark) in enumerate(self.dice):
            line, place = divmod(index, _PER_LINE)
            box = QRectF(place * _DIE + 1, line * _DIE + 1, _DIE - 2, _DIE - 2)
            colours = (theme.BLACK, theme.RED, theme.IVORY) if dark else (theme.IVORY, theme.FAINT, theme.INK)
            paint_die(painter, box, sides, str(face), *colours)
            if index in self.cut:
                painter.setPen(QPen(QColor(theme.RED), 2))
                painter.drawLine(QLineF(box.bottomLeft(), box.topRight()))
        for index, tag in enumerate(self.tags):
            box = QRectF(self.size().width() - _TAG * (len(self.tags) - index) + 2, 3, _TAG - 2, _DIE - 6)
            fill(painter, box, theme.IVORY, 4)
            write(painter, box, tag, theme.INK, 12, True)


class ThrownDice(Painted):
    def __init__(self, result: Result) -> None:
        super().__init__()
        self._handful = Handful.of(result)
        self.setFixedSize(self._handful.size())
        self.setAccessibleName(self._handful.said())

    def paint(self, painter: QPainter) -> None:
        self._handful.paint(painter)


class Working(Box):
    def __init__(self) -> None:
        super().__init__(role="card")
        self.setAccessibleName("Last result")
        self._lines = column(gap=4, margin=(12, 9))
        self.setLayout(self._lines)

    def show_results(self, results: Sequence[Result], most: int = _MOST_LINES) -> None:
        clear(self._lines)
        tones = {result.tone for result in results}
        set_tone(self, "grave" if "grave" in tones else "hurt" if any(result.row for result in results) else "")
        # Short effects with no dice of their own share a line.
        lines: list[list[Result]] = []
        for result in results:
            first = lines[-1][0] if lines else None
            # One attack among many is a line to itself, dice and all.
            if (
                first
                and not (result.row or result.opens or first.row)
                and (first.opens or not (result.rolls or first.rolls))
                and sum(len(one.rolls) for one in (*lines[-1], result)) <= _MOST_ROLLS_IN_A_LINE
            ):
                lines[-1].append(result)
            else:
                lines.append([result])
        for together in lines[:most]:
            self._lines.addWidget(_line(together))
            if together[0].row:
                self._lines.addWidget(Label(together[0].row, "aloud", wrap=True))
        if len(lines) > most:
            more = Button(
                f"{len(lines) - most} more lines…", lambda: self.show_results(results, most + _MOST_LINES), "small"
            )
            self._lines.addWidget(Box(row(more, None)))


def _line(results: list[Result]) -> QWidget:
    tone = max((result.tone for result in results), key=("plain", "hurt", "good", "grave").index)
    text = Label(" ".join(result.text for result in results), tone=tone if tone != "hurt" else "plain", wrap=True)
    line = row((text, 1))
    if beads := [bead for result in results for bead in result.beads if bead[1]]:
        line.insertWidget(0, Beads(beads))
    rolled = [result for result in results if result.rolls]
    for result in rolled:
        line.addWidget(ThrownDice(result))
    if len(rolled) == 1 and rolled[0].sum:
        line.addWidget(Label(rolled[0].sum, "name"))
    return Box(line)
