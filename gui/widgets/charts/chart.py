"""A figure in the window: its title, legend, plot and notes, a read-out under the pointer, and a way to save it."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle, islice
from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, QEvent, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy

from core.odds.figure import Figure
from gui.widgets import theme
from gui.widgets.charts.legend import Legend
from gui.widgets.layout import Box, column, discard, row
from gui.widgets.painted import CENTRE
from gui.widgets.text import Button, Elided, Label, add_item, menu_of, sentence, tip

if TYPE_CHECKING:
    from gui.widgets.charts.plot import Plot

_PICTURE = (1000, 560)
# Offers to save a file: its name, its suffix and its bytes.
SaveFile = Callable[[str, str, bytes], object]


class Chart(Box):
    def __init__(self, save: SaveFile, name: str, roomy: bool = True) -> None:
        """Without room, the lower axis is named at the end of the read-out."""
        super().__init__()
        self.setAccessibleName(name)
        self._save_file = save
        # What is current. A figure that is being replaced is only a ghost on the plot.
        self.figure: Figure | None = None
        self.plot: Plot | None = None
        self.title = Elided(name, "heading")
        self.legend, self.readout = Legend(), Label(role="small", wrap=True)
        self.axis_note, self.assumes = Label(role="small"), Label(role="small", wrap=True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._roomy, self._colours = roomy, list[str]()
        self._hovered: float | None = None
        self._save = Button("Save…" if roomy else "⤓", role="small", hint="Save this chart as a picture or as numbers")
        self._save.setAccessibleName("Save the chart")
        self._save.setEnabled(False)
        menu_of(self._save, self._list_formats)
        self.head = row((self.title, 1), self._save, gap=4)
        self._nothing = Label(tone="muted", wrap=True)
        self._nothing.setAlignment(CENTRE)
        self._area = column(self._nothing)
        holder = Box(self._area)
        holder.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        holder.setMinimumHeight(70)
        self.keys = row((self.legend, 1))
        self.setLayout(
            column(self.head, self.keys, (holder, 1), row((self.readout, 1), self.axis_note), self.assumes, gap=1)
        )
        self.legend.toggled.connect(self._draw)
        self._load_soon = QTimer(self, singleShot=True, interval=0)
        self._load_soon.timeout.connect(self._load)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.plot is None:
            self._load_soon.start()  # the window is shown first

    def _load(self) -> None:
        from gui.widgets.charts.plot import Plot

        if self.plot is None:
            self.plot = Plot(self._roomy)
            self.plot.hovered.connect(self._hover)
            self._area.addWidget(self.plot)
            self.plot.setVisible(self._nothing.isHidden())
            self._draw()

    def show_figure(self, figure: Figure, colours: Sequence[str] = ()) -> None:
        if figure == self.figure:
            return
        self.figure, self._colours = figure, list(islice(cycle(colours or theme.series()), len(figure.series)))
        self.title.setText(figure.title)
        self.legend.show_figure(figure, self._colours)
        self.legend.show()
        self.axis_note.setText(figure.method if self._roomy else f"{figure.across} · {figure.method}")
        self.say_assumed(figure.assumes)
        self.setAccessibleDescription(". ".join([figure.summary, *(one.label for one in figure.series)]))
        self._save.setEnabled(True)
        self._nothing.hide()
        self._draw()

    def show_answer(self, problem: str, figure: Figure | None) -> None:
        """With neither, it is still being worked out."""
        if problem:
            self.show_nothing(problem)
        elif figure:
            self.show_figure(figure)
        else:
            self.show_waiting()

    def say_assumed(self, assumes: str) -> None:
        self.assumes.setText(assumes)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """In a small chart the plot comes first, and what is assumed waits in a tooltip. A warning always shows."""
        assumes = self.assumes.text()
        cramped = not self._roomy and self.height() < theme.px(215) and not assumes.startswith("⚠")
        self.assumes.setVisible(bool(assumes) and not cramped)
        for part in (self.readout, self.axis_note):
            part.setToolTip(tip(assumes * cramped))

    def show_waiting(self) -> None:
        self._forget("working it out…")
        if self.plot:
            self.plot.fade()
        # Its figures are out of date too, but it keeps its room.
        policy = self.legend.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.legend.setSizePolicy(policy)
        self.legend.setVisible(not self.legend.has_notes)

    def show_nothing(self, why: str) -> None:
        self._forget("")
        self.legend.show_figure(None, ())
        self.say_assumed("")
        self._nothing.setText(sentence(why))
        self._nothing.show()
        if self.plot:
            self.plot.hide()

    def _forget(self, note: str) -> None:
        self.figure = None
        self.setAccessibleDescription(note)
        self.readout.setText(note)
        self.axis_note.setText("")
        self._save.setEnabled(False)

    def _draw(self) -> None:
        if self.plot and self.figure:
            self.plot.show()
            self.plot.draw(self.figure, self.legend.hidden, self._colours)
        self._read_out()

    def _hover(self, x: float | None) -> None:
        self._hovered = x
        self._read_out()

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._hover(self.figure.xs[0] if self.figure else None)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._hover(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Left.value: -1, Qt.Key.Key_Right.value: 1}.get(event.key())
        if step and (figure := self.figure):
            self._hover(figure.xs[(figure.nearest(self._hovered or 0) + step) % len(figure.xs)])
        else:
            super().keyPressEvent(event)

    def _read_out(self) -> None:
        figure, x = self.figure, self._hovered
        if figure:
            self.readout.setText(figure.summary if x is None else figure.read(x))
            self.axis_note.setVisible(x is None)
        if self.plot:
            self.plot.point_at(figure.xs[figure.nearest(x)] if figure and x is not None else None)

    def _list_formats(self, menu: QMenu) -> None:
        if figure := self.figure:
            save = partial(self._save_file, figure.title)
            add_item(menu, "Picture (PNG)…", lambda: save("png", self._picture(figure)))
            add_item(menu, "Numbers (CSV)…", lambda: save("csv", figure.as_csv()))

    def _picture(self, figure: Figure) -> bytes:
        """Drawn afresh at a size fit for sharing, however small it is in the window."""
        large = Chart(self._save_file, figure.title)
        large._save.hide()
        large.legend.hidden = set(self.legend.hidden)
        frame = Box(column(large, margin=18), "picture")
        frame.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        frame.setFixedSize(*_PICTURE)
        large._nothing.hide()
        large._load()
        frame.show()
        large.show_figure(figure, self._colours)
        frame.grab()  # lays it out
        data = png(frame.grab())
        discard(frame)
        return data


def png(picture: QPixmap) -> bytes:
    buffer = QBuffer()
    picture.save(buffer, "PNG")
    return bytes(buffer.data().data())
