"""The working of one step: its dice, its row and its effects."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QWidget

from core.dice.notation import dice_text
from core.rules.play import Result
from core.storage.history.step import Step
from gui.widgets import theme
from gui.widgets.layout import Box, clear, column, row
from gui.widgets.painted import Beads, Painted, fill, paint_die, write
from gui.widgets.text import Label, set_tone

_MOST_ROLLS_IN_A_LINE = 3


def results_of(step: Step) -> tuple[Result, ...]:
    """An imported step has only its sentence."""
    return step.results or (Result(step.text or step.label),)


class ThrownDice(Painted):
    """Heroic dice are light and Perilous ones dark. Those that the Cut drops are struck through."""

    SIZE = 27
    PER_LINE = 7
    MOST = 30

    def __init__(self, result: Result) -> None:
        super().__init__()
        # Each is its sides, its face and whether it is dark; a typed total has no faces, and is a tag instead.
        self._dice: list[tuple[int, int, bool]] = []
        self._tags: list[str] = []
        for roll in result.rolls:
            faces = (abs(roll.total),) if len(roll.dice) == 1 else roll.faces
            if faces and len(faces) <= self.MOST:
                self._dice += [(abs(sides), face, roll.dark) for sides, face in zip(roll.dice, faces, strict=True)]
            else:
                self._tags.append(f"{dice_text(roll.dice)}: {roll.total}")
        self._cut = sorted(range(len(self._dice)), key=lambda index: -self._dice[index][1])[: result.cut]
        lines = max(1, -(-len(self._dice) // self.PER_LINE))
        self.setFixedSize(self.SIZE * min(len(self._dice), self.PER_LINE) + 86 * len(self._tags), self.SIZE * lines)
        said = [f"{'dark ' * dark}d{sides} shows {face}" for sides, face, dark in self._dice]
        self.setAccessibleName(", ".join(said + self._tags))

    def paint(self, painter: QPainter) -> None:
        for index, (sides, face, dark) in enumerate(self._dice):
            line, place = divmod(index, self.PER_LINE)
            box = QRectF(place * self.SIZE + 1, line * self.SIZE + 1, self.SIZE - 2, self.SIZE - 2)
            colours = (theme.BLACK, theme.RED, theme.IVORY) if dark else (theme.IVORY, theme.FAINT, theme.INK)
            paint_die(painter, box, sides, str(face), *colours)
            if index in self._cut:
                painter.setPen(QPen(QColor(theme.RED), 2))
                painter.drawLine(QLineF(box.bottomLeft(), box.topRight()))
        for index, tag in enumerate(self._tags):
            box = QRectF(self.width() - 86 * (len(self._tags) - index) + 2, 3, 84, self.SIZE - 6)
            fill(painter, box, theme.IVORY, 4)
            write(painter, box, tag, theme.INK, 12, True)


class Working(Box):
    def __init__(self) -> None:
        super().__init__(role="card")
        self.setAccessibleName("Last result")
        self._lines = column(gap=4, margin=(12, 9))
        self.setLayout(self._lines)

    def show_results(self, results: Sequence[Result]) -> None:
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
        for together in lines:
            self._lines.addWidget(_line(together))
            if together[0].row:
                self._lines.addWidget(Label(together[0].row, "aloud", wrap=True))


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
