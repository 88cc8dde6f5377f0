"""A creature's tracks, as beads."""

from collections.abc import Iterator

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen, QResizeEvent

from core.base.words import capital
from core.rules.rulebook import Rulebook
from core.systems.house.creature import HouseCreature
from core.systems.house.wording import said_name
from gui.widgets import theme
from gui.widgets.painted import LEFT, Painted, paint_bead, write

# A track with a higher cap is shown as a number.
_MOST_BEADS = 6
# Its name, its count, its cap and its colour.
Track = tuple[str, int, int, str]


def tracks_of(body: HouseCreature, book: Rulebook) -> list[Track]:
    """Those that have something on them. For one who is dying, the short ones show how much room is left too."""
    colours = (theme.BEADS["bleed"], theme.BEADS["pain"], theme.BEADS["trauma"], theme.BEADS["generic"])
    found = [
        (capital(said_name(name)), body.tracks.get(name, 0), cap, colours[place % len(colours)])
        for place, (name, cap) in enumerate(body.caps(book).items())
    ]
    return [one for one in found if one[1] or (1 < one[2] <= 3 and body.is_failing())]


def _words(track: Track) -> str:
    name, count, cap, _ = track
    return name if cap <= _MOST_BEADS else f"{name} {count}" + f"/{cap}" * (cap < 100)


def _placed(tracks: list[Track], width: float, size: int) -> Iterator[tuple[Track, QRectF, float]]:
    """Each with its box, and the width of its words."""
    metrics, x, y = QFontMetrics(theme.font(round(size * 0.8))), 0.0, 0.0
    for track in tracks:
        words = metrics.horizontalAdvance(_words(track)) + 5
        whole = words + (size + 1) * track[2] * (track[2] <= _MOST_BEADS)
        if x and x + whole > width:
            x, y = 0, y + size + 3
        yield track, QRectF(x, y, whole, size), words
        x += whole + size * 0.7


def paint_tracks(painter: QPainter, box: QRectF, tracks: list[Track], size: int) -> None:
    for track, place, words in _placed(tracks, box.width(), size):
        (_, count, cap, colour), place = track, place.translated(box.topLeft())
        write(painter, place, _words(track), theme.TEXT if count else theme.MUTED, round(size * 0.8), align=LEFT)
        for number in range(cap * (cap <= _MOST_BEADS)):
            bead = QRectF(place.x() + words + number * (size + 1), place.y(), size, size)
            if number < count:
                paint_bead(painter, bead, colour, "")
            else:
                painter.setPen(QPen(QColor(theme.FAINT), 1))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawEllipse(bead.adjusted(1.5, 1.5, -1.5, -1.5))


def height_of(tracks: list[Track], width: float, size: int) -> int:
    return round(max((box.bottom() for _, box, _ in _placed(tracks, width, size)), default=size))


class TrackBeads(Painted):
    def __init__(self) -> None:
        super().__init__()
        self._tracks: list[Track] = []
        self.setAccessibleName("Tracks")
        self.setFixedHeight(theme.px(14))

    def show_tracks(self, tracks: list[Track]) -> None:
        self._tracks = tracks
        self.setAccessibleDescription(", ".join(f"{name} {count} of {cap}" for name, count, cap, _ in tracks))
        self._fit()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        self.setFixedHeight(height_of(self._tracks, self.width(), theme.px(14)))

    def paint(self, painter: QPainter) -> None:
        paint_tracks(painter, QRectF(self.rect()), self._tracks, theme.px(14))
