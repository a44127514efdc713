"""A row of hexes, for a road or a tally."""

from functools import partial
from math import ceil

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from weregild.core.episodes.kind import Hex
from weregild.ui.theme import colour, font, sized
from weregild.ui.widgets import paint

_CORNERS = ((0.5, 0), (1, 0.25), (1, 0.75), (0.5, 1), (0, 0.75), (0, 0.25))
_MOST_ABREAST = 30


def draw_track(painter: QPainter, rect: QRect, hexes: tuple[Hex, ...]) -> None:
    """Each is numbered underneath. A long track takes several rows."""
    if not hexes:
        return
    rows = ceil(len(hexes) / _MOST_ABREAST)
    abreast, height = ceil(len(hexes) / rows), rect.height() / rows
    pitch, tall = min(rect.width() / abreast, height * 0.9), height * 0.68
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    outline = QPolygonF([QPointF(x * (pitch - 4), y * tall) for x, y in _CORNERS])
    signs, numbers = _face(min(tall, pitch) * 0.4), _face((height - tall) * 0.62)
    for number, one in enumerate(hexes):
        row, place = divmod(number, abreast)
        box = QRectF(rect.left() + place * pitch, rect.top() + row * height, pitch - 4, tall)
        painter.setPen(colour(one.tone) if one.reached and not one.here else Qt.PenStyle.NoPen)
        painter.setBrush(colour("accent" if one.here else f"{one.tone}_fill"))
        painter.drawPolygon(outline.translated(box.topLeft()))
        if one.sign:
            ink = "on_accent" if one.here else "strong" if one.reached else "muted"
            _write(painter, box, one.sign, ink, signs)
        below = QRectF(box.left(), box.bottom(), box.width(), height - tall)
        _write(painter, below, str(number + 1), "muted", numbers)


def _face(pixels: float) -> QFont:
    face = QFont(font())
    face.setPixelSize(max(6, round(pixels)))
    return face


def _write(painter: QPainter, box: QRectF, words: str, tone: str, face: QFont) -> None:
    painter.setFont(face)
    painter.setPen(colour(tone))
    painter.drawText(box, paint.CENTRE, words)


class Track(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.hexes: tuple[Hex, ...] = ()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_hexes(self, hexes: tuple[Hex, ...]) -> None:
        if hexes != self.hexes:
            if len(hexes) != len(self.hexes):
                self.updateGeometry()
            self.hexes = hexes
            tips = (f"{number}: {one.tip}" for number, one in enumerate(hexes, 1) if one.tip)
            self.setToolTip(paint.tooltip(*tips))
            self.update()

    def sizeHint(self) -> QSize:
        rows = ceil(len(self.hexes) / _MOST_ABREAST)
        return QSize(sized(200), sized(62 if rows < 2 else 44 * rows))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint.kept(painter, self.rect(), self.hexes, partial(draw_track, hexes=self.hexes))
