"""Drawing that rows, cards and buttons share."""

import re
from collections.abc import Callable, Hashable
from functools import lru_cache
from html import escape
from itertools import count
from math import ceil

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import (
    QFont,
    QFontMetrics,
    QPainter,
    QPen,
    QPixmap,
    QPixmapCache,
    QPolygonF,
    QStaticText,
)

from weregild.core.state.character import Health
from weregild.core.text import Span, Spans
from weregild.ui.keyboard import native
from weregild.ui.theme import colour, font, sized
from weregild.ui.theme import metrics as metrics

Drawing = Callable[[QPainter, QRect], None]
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
# The number of “Orc archer 12”, or the space before the next piece of a line.
_KEPT_END = re.compile(r"(?<=[^\W\d]) [0-9]+$| $")
_MORE = 0.78
_PICTURES = count()
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]")


def width_of(words: str, scale: float = 1, *, bold: bool = False) -> int:
    return _width_of(words, scale, bold, sized(100))


@lru_cache(maxsize=600)
def _width_of(words: str, scale: float, bold: bool, text_size: int) -> int:
    return metrics(scale, bold=bold).horizontalAdvance(words)


@lru_cache(maxsize=600)
def _picture_key(state: Hashable) -> str:
    return f"kept {next(_PICTURES)}"


def kept(painter: QPainter, rect: QRect, state: Hashable, draw: Drawing) -> None:
    """Draws on a card, or repeats what was drawn for the same state. Most keys change little."""
    ratio, card = painter.device().devicePixelRatio(), colour("card")
    key = _picture_key((state, rect.width(), rect.height(), ratio, card.rgb(), sized(100)))
    picture = QPixmap()
    if not QPixmapCache.find(key, picture):
        picture = QPixmap(ceil(rect.width() * ratio), ceil(rect.height() * ratio))
        picture.setDevicePixelRatio(ratio)
        picture.fill(card)
        with QPainter(picture) as own:
            draw(own, QRect(QPoint(), rect.size()))
        QPixmapCache.insert(key, picture)
    painter.drawPixmap(rect.topLeft(), picture)


def box(
    painter: QPainter, rect: QRect, fill: str | None, edge: str | None = None, radius: float = 6
) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if edge:
        painter.setPen(colour(edge))
    else:
        painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour(fill) if fill else Qt.BrushStyle.NoBrush)
    inset = 0.5 if edge else 0
    painter.drawRoundedRect(QRectF(rect).adjusted(inset, inset, -inset, -inset), radius, radius)


def shortened(measure: QFontMetrics, words: str, width: int) -> str:
    """Cuts with an ellipsis, but keeps the end that tells one foe from the next."""
    if measure.horizontalAdvance(words) <= width:
        return words
    end = "".join(_KEPT_END.findall(words))
    room = width - measure.horizontalAdvance(end)
    if room <= 0:
        return measure.elidedText(words, Qt.TextElideMode.ElideRight, width + 1)
    return measure.elidedText(words.removesuffix(end), Qt.TextElideMode.ElideRight, room) + end


def text(
    painter: QPainter,
    rect: QRect,
    words: str,
    tone: str = "plain",
    *,
    scale: float = 1,
    bold: bool = False,
    align: Qt.AlignmentFlag = LEFT,
) -> int:
    """Draws one line, cut short with an ellipsis if need be, and returns its width."""
    face = font(scale, bold=bold)
    laid, width, height = _laid_out(words, rect.width(), scale, bold, sized(100))
    spare = rect.width() - width
    left = rect.left() + (0 if align == LEFT else spare if align == RIGHT else spare // 2)
    painter.setFont(face)
    painter.setPen(colour(tone))
    painter.drawStaticText(left, rect.top() + (rect.height() - height) // 2, laid)
    return width


@lru_cache(maxsize=600)
def _laid_out(
    words: str, room: int, scale: float, bold: bool, text_size: int
) -> tuple[QStaticText, int, int]:
    """Most of what a key repaints is words that have not changed."""
    measure = metrics(scale, bold=bold)
    # An ellipsis would take nearly the room of a figure, and tell nothing.
    if measure.horizontalAdvance(words) > room and len(words) > 2:
        words = shortened(measure, words, room)
    laid = QStaticText(words)
    laid.setTextFormat(Qt.TextFormat.PlainText)
    laid.prepare(font=font(scale, bold=bold))
    return laid, measure.horizontalAdvance(words), round(laid.size().height())


def spans(painter: QPainter, rect: QRect, pieces: Spans, *, dim: bool = False) -> None:
    """Draws a line whose first piece gives way to the figures after it."""
    rest = sum(width_of(piece.text) for piece in pieces[1:])
    left = rect.left()
    for index, piece in enumerate(pieces):
        room = rect.right() - left - (0 if index else min(rest, rect.width() // 2))
        area = QRect(left, rect.top(), max(0, room), rect.height())
        tone = "muted" if dim else piece.tone
        left += text(painter, area, piece.text, tone, bold=piece.tone == "strong")


def chip_width(words: str) -> int:
    return width_of(words, 0.88) + 16


def chip(
    painter: QPainter,
    left: int,
    middle: int,
    words: str,
    tone: str,
    most: int = 999,
    *,
    secret: bool = False,
) -> int:
    """One that the players cannot see is hollow, with a broken edge."""
    lines, pitch = words.split("\n"), metrics(0.88).height() + 5
    height = pitch * len(lines)
    rect = QRect(left, middle - height // 2, min(most, max(map(chip_width, lines))), height)
    quiet = tone in ("muted", "plain", "strong")
    if secret:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(colour("muted" if quiet else tone), 1, Qt.PenStyle.DashLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 0.5, -0.5, -0.5), pitch / 2, pitch / 2)
    else:
        box(painter, rect, "muted_fill" if quiet else f"{tone}_fill", radius=pitch / 2)
    for number, line in enumerate(lines):
        place = QRect(left + 7, rect.top() + number * pitch, rect.width() - 14, pitch)
        text(painter, place, line, "plain" if quiet else tone, scale=0.88, align=CENTRE)
    return rect.width()


def more_width() -> int:
    """The room that `chips` keeps for counting those that do not fit."""
    return width_of("9 more", _MORE) + 3


def chips(painter: QPainter, rect: QRect, pieces: Spans) -> None:
    """Draws as many as fit on one line, and counts the rest."""
    left, middle = rect.left(), rect.center().y() + 1
    for index, piece in enumerate(pieces):
        all_fit = left + sum(chip_width(p.text) + 4 for p in pieces[index:]) - 4 <= rect.right()
        room = rect.right() - left - more_width() * (not all_fit and index < len(pieces) - 1)
        if index and chip_width(piece.text) > room:
            # Not “+2”, which would read as a modifier.
            area = QRect(left, rect.top(), more_width(), rect.height())
            text(painter, area, f"{len(pieces) - index} more", "muted", scale=_MORE)
            return
        left += chip(painter, left, middle, piece.text, piece.tone, room, secret=piece.secret) + 4


def _chip_places(pieces: Spans, width: int) -> list[tuple[int, int, list[str]]]:
    """Each one's left, first line and lines of text. One that is too wide takes several."""
    places, left, line = [], 0, 0
    for piece in pieces:
        parts: list[str] = []
        for word in piece.text.split(" "):
            if parts and chip_width(f"{parts[-1]} {word}") <= width:
                parts[-1] += f" {word}"
            else:
                parts.append(word)
        if left and left + chip_width(piece.text) > width:
            left, line = 0, line + 1
        places.append((left, line, parts))
        left, line = left + chip_width(piece.text) + 4, line + len(parts) - 1
    return places


def _chip_pitch() -> int:
    return metrics(0.88).height() + 9


def wrapped_chips_height(pieces: Spans, width: int) -> int:
    ends = (line + len(parts) for _, line, parts in _chip_places(pieces, width))
    return max(ends, default=0) * _chip_pitch()


def wrapped_chips(painter: QPainter, rect: QRect, pieces: Spans) -> None:
    for piece, (left, line, parts) in zip(pieces, _chip_places(pieces, rect.width()), strict=True):
        middle = rect.top() + (2 * line + len(parts)) * _chip_pitch() // 2
        words, most = "\n".join(parts), rect.width()
        chip(painter, rect.left() + left, middle, words, piece.tone, most, secret=piece.secret)


def health(painter: QPainter, rect: QRect, state: Health, *, dim: bool = False) -> None:
    """A bar with its figures beside it, or the caption that stands for them."""
    if state.caption:
        mood = {"unhurt": "good", "hurt": "warn"}.get(state.words, "harm")
        middle = rect.center().y() + 1
        chip(painter, rect.left(), middle, state.caption, "muted" if dim else mood, rect.width())
        return
    figures = f"{state.now} / {state.most}"
    room = max(width_of(figures), width_of("00 / 00")) + 8
    if rect.width() >= room + 16:
        track = QRect(rect.left(), rect.center().y() - 3, rect.width() - room, 8)
        bar(painter, track, state, dim=dim)
        rect = rect.adjusted(track.width() + 8, 0, 1, 0)
    elif width_of(figures) > rect.width():
        figures = str(state.now)
    text(painter, rect, figures, "muted" if dim else "plain")


def bar(painter: QPainter, rect: QRect, state: Health, *, dim: bool = False) -> None:
    radius = rect.height() / 2
    box(painter, rect, "muted_fill", radius=radius)
    if state.now:
        share = min(1, state.now / state.most)
        mood = "good" if share > 0.5 else "warn" if share > 0.25 else "harm"
        filled = QRect(rect.left(), rect.top(), max(6, round(rect.width() * share)), rect.height())
        box(painter, filled, "edge" if dim else f"{mood}_bar", radius=radius)


def side_mark(painter: QPainter, left: int, middle: int, side: str, *, dim: bool = False) -> None:
    """A disc for the party and a triangle for foes, so that colour is not the only sign."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour("edge" if dim else side))
    if side == "party":
        painter.drawEllipse(QPointF(left + 6, middle), 5, 5)
    else:
        corners = ((0, 5), (12, 5), (6, -6))
        painter.drawPolygon(QPolygonF([QPointF(left + x, middle + y) for x, y in corners]))


def tick(painter: QPainter, rect: QRect, on: bool) -> None:
    """A tick box at the left of the rectangle, as the style sheet draws a real one."""
    square = QRect(0, 0, sized(16), sized(16))
    square.moveCenter(rect.center())
    square.moveLeft(rect.left())
    box(painter, square, "accent" if on else "field", None if on else "outline", 4)
    if on:
        text(painter, square, "✓", "on_accent", scale=0.9, bold=True, align=CENTRE)


def markup(pieces: Spans) -> str:
    """HTML in which everybody's text stays text."""
    return "".join(
        f'<span style="color:{colour(piece.tone).name()};'
        f'font-weight:{QFont.Weight.Bold.value if piece.tone == "strong" else 400}">'
        f"{_fenced(escape(piece.text))}</span>"
        for piece in pieces
    )


def _fenced(words: str) -> str:
    """Keeps a name in Arabic or Hebrew from turning the rest of its sentence round."""
    return f"&lrm;{words}&lrm;" if _RIGHT_TO_LEFT.search(words) else words


def tooltip(*lines: str) -> str:
    kept = [escape(native(line)) for line in lines if line]
    return f"<p style='white-space:pre'>{'<br>'.join(kept)}</p>" if kept else ""


def chip_in_full(piece: Span) -> str:
    named = piece.text + " (secret)" * piece.secret
    return f"{named}: {piece.tip}" if piece.tip else named


def tips(pieces: Spans) -> list[str]:
    return [chip_in_full(piece) for piece in pieces if piece.tip or piece.secret]
