"""Draws the players' screen to fit any size, and any number of combatants."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from math import ceil

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QTextDocument

from weregild.core.text import Spans
from weregild.reports.players_screen import ScreenContent, Tile
from weregild.ui.theme import colour, font
from weregild.ui.widgets import paint
from weregild.ui.widgets.picture import draw_picture
from weregild.ui.widgets.track import draw_track

# Everything is laid out on a screen at least this big, and then scaled to the real one.
_SCREEN = QSize(1280, 720)
_MARGIN, _HEAD, _FOOT, _GAP = 32, 116, 112, 8
# A tile is laid out at this height and at least this width, and then scaled in the same way.
_TILE = QSize(440, 100)
_LARGEST_TILE = 1.15
_CHIP_SIZES = (23, 20, 17, 15)
_MORE_ROOM = 104
_TRACK = 104
MOST_TILES = 60
_MOODS = {"Unhurt": "good", "Hurt": "warn"}


def draw(painter: QPainter, size: QSize, shown: ScreenContent) -> None:
    scale = min(size.width() / _SCREEN.width(), size.height() / _SCREEN.height())
    with _scaled(painter, QRectF(0, 0, size.width(), size.height()), scale) as screen:
        area = screen.adjusted(_MARGIN, _MARGIN // 2, -_MARGIN, -_MARGIN // 2)
        if not shown.heading:
            _text(painter, area, "Weregild", "muted", _font(64, serif=True), paint.CENTRE)
            return
        tiles = _nearest_the_action(shown.tiles)
        _head(painter, QRect(area.topLeft(), QSize(area.width(), _HEAD)), shown, len(tiles))
        foot = _FOOT if shown.above else 0
        track = QRect(area.left(), area.top() + _HEAD, area.width(), _TRACK * bool(shown.track))
        draw_track(painter, track, shown.track)
        _tiles(painter, area.adjusted(0, _HEAD + track.height() + _GAP, 0, -foot), tiles)
        _result(painter, area.adjusted(0, area.height() - foot + _GAP, 0, 0), shown.result)


@contextmanager
def _scaled(painter: QPainter, rect: QRectF, scale: float) -> Iterator[QRect]:
    painter.save()
    painter.translate(rect.topLeft())
    painter.scale(scale, scale)
    yield QRect(0, 0, round(rect.width() / scale), round(rect.height() / scale))
    painter.restore()


def _font(pixels: int, *, bold: bool = False, serif: bool = False) -> QFont:
    made = QFont(font(bold=bold, serif=serif))
    made.setPixelSize(pixels)
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return made


def _text(
    painter: QPainter,
    rect: QRect,
    words: str,
    tone: str,
    face: QFont,
    align: Qt.AlignmentFlag = paint.LEFT,
) -> int:
    measure = QFontMetrics(face)
    words = paint.shortened(measure, words, rect.width())
    painter.setFont(face)
    painter.setPen(colour(tone))
    painter.drawText(rect, align | Qt.TextFlag.TextDontClip, words)
    return measure.horizontalAdvance(words)


def _nearest_the_action(tiles: Sequence[Tile]) -> Sequence[Tile]:
    """More than a screenful could not be read, so a host is shown a screenful at a time."""
    acting = next((number for number, tile in enumerate(tiles) if tile.acting), 0)
    first = max(0, min(acting - acting % MOST_TILES, len(tiles) - MOST_TILES))
    return tiles[first : first + MOST_TILES]


def _head(painter: QPainter, rect: QRect, shown: ScreenContent, fitted: int) -> None:
    upper = QRect(rect.left(), rect.top(), rect.width(), 38)
    lower = rect.adjusted(0, upper.height(), 0, 0)
    if more := len(shown.tiles) - fitted:
        _text(painter, upper, f"{more} more are not shown", "muted", _font(24), paint.RIGHT)
    _text(painter, upper.adjusted(0, 0, -340, 0), shown.above, "accent", _font(28))
    right = lower.adjusted(lower.width() * 2 // 3, 14, 0, 0)
    used = _text(painter, right, shown.coming, "muted", _font(34), paint.RIGHT)
    left = lower.adjusted(0, 0, -used - 30, 0)
    _text(painter, left, shown.heading, "strong", _font(62, serif=True))


def _tiles(painter: QPainter, rect: QRect, tiles: Sequence[Tile]) -> None:
    least = _TILE.width() + _TILE.height() * any(tile.portrait for tile in tiles)

    def scale_with(columns: int) -> float:
        across = rect.width() / columns / least
        down = rect.height() / ceil(len(tiles) / columns) / _TILE.height()
        return min(across, down, _LARGEST_TILE)

    if not tiles:
        return
    # An order is easiest to follow down few columns, so another must earn its place.
    columns = max(range(1, len(tiles) + 1), key=lambda count: scale_with(count) * 0.9**count)
    rows, scale = ceil(len(tiles) / columns), scale_with(columns)
    gap = _GAP * scale
    width, height = (rect.width() + gap) / columns, _TILE.height() * scale
    for number, tile in enumerate(tiles):
        column, row = divmod(number, rows)
        place = QRectF(rect.left() + column * width, rect.top() + row * height, width, height)
        with _scaled(painter, place.adjusted(0, 0, -gap, -gap), scale) as area:
            _tile(painter, area, tile)


def _tile(painter: QPainter, rect: QRect, tile: Tile) -> None:
    paint.box(painter, rect, None if tile.out else "card", "line" if tile.out else None, 12)
    if tile.acting:
        paint.box(painter, rect, "accent", radius=12)
        paint.box(painter, rect.adjusted(14, 3, -3, -3), "acting", radius=9)
    inner = rect.adjusted(66, 4, -20, -6)
    if tile.portrait:
        side = rect.height() - 16
        painter.setOpacity(0.4 if tile.out else 1)
        draw_picture(painter, QRect(inner.left() - 6, 8, side, side), tile.portrait)
        painter.setOpacity(1)
        inner.setLeft(inner.left() + side + 8)
    upper = QRect(inner.left(), inner.top(), inner.width(), 46)
    lower = inner.adjusted(0, upper.height(), 0, 0)
    with _scaled(painter, QRectF(26, rect.height() / 2, 1, 1), 2.2):
        paint.side_mark(painter, 0, 0, tile.side, dim=tile.out)
    health = tile.health
    counted = health is not None and not health.caption
    mood = _MOODS.get(health.words.capitalize() if health else tile.words, "harm")
    tone = "muted" if tile.out else "plain" if counted else mood
    right = (upper if counted else inner).adjusted(inner.width() // 2, 0, 0, 0)
    used = _text(painter, right, tile.words, tone, _font(30), paint.RIGHT)
    if health and counted:
        used = max(used, min(inner.width() // 4, 220))
        paint.bar(painter, QRect(inner.right() - used, lower.top() + 8, used, 16), health)
    tone = "muted" if tile.out or tile.spent else "strong"
    name = (upper if tile.chips else inner).adjusted(0, 0, -used - 16, 0)
    _text(painter, name, tile.name, tone, _font(38, bold=tile.acting))
    _chips(painter, lower.adjusted(0, 2, -used - 16, -2), tile.chips)


def _chip_size(chips: Spans, room: int) -> int | None:
    def width(pixels: int) -> int:
        measure = QFontMetrics(_font(pixels))
        return sum(measure.horizontalAdvance(chip.text) + 32 for chip in chips)

    return next((pixels for pixels in _CHIP_SIZES if width(pixels) <= room), None)


def _chips(painter: QPainter, rect: QRect, chips: Spans) -> None:
    """Draws them smaller if then all fit. Otherwise it draws as many as do, and counts the rest."""
    fitting = _chip_size(chips, rect.width())
    face = _font(fitting or _CHIP_SIZES[-2])
    measure, left = QFontMetrics(face), rect.left()
    for number, chip in enumerate(chips):
        room = (
            rect.width()
            if fitting
            else rect.right() - left - _MORE_ROOM * (number < len(chips) - 1)
        )
        words, tone = chip.text, chip.tone
        if number and measure.horizontalAdvance(words) + 26 > room:
            # Not “+4”, which beside a stance would read as a modifier.
            rest = QRect(left, rect.top(), rect.right() - left, rect.height())
            _text(painter, rest, f"and {len(chips) - number} more", "muted", _font(_CHIP_SIZES[-1]))
            return
        width = min(room, measure.horizontalAdvance(words) + 26)
        pill = QRect(left, rect.top(), width, rect.height())
        fill = "muted_fill" if tone == "plain" else f"{tone}_fill"
        paint.box(painter, pill, fill, radius=rect.height() / 2)
        _text(painter, pill.adjusted(10, 0, -10, 0), words, tone, face, paint.CENTRE)
        left += width + 6


def _result(painter: QPainter, rect: QRect, result: Spans) -> None:
    if not result:
        return
    document = QTextDocument()
    document.setDocumentMargin(0)
    document.setHtml(paint.markup(result))
    document.setTextWidth(rect.width())
    for pixels in (34, 30, 24, 18):
        document.setDefaultFont(_font(pixels))
        if document.size().height() <= rect.height():
            break
    painter.fillRect(rect.left(), rect.top() - 2, rect.width(), 2, colour("line"))
    spare = max(0, rect.height() - document.size().height()) / 2
    with _scaled(painter, QRectF(rect).adjusted(0, spare + 4, 0, 4), 1) as area:
        document.drawContents(painter, QRectF(area))
