"""Where each combatant goes in a line of the board, and how it is drawn."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QPainter

from weregild.core.text import Spans
from weregild.games.tor.ui.battle_lines import OUT, Line, Token
from weregild.ui.theme import colour, sized
from weregild.ui.widgets import paint

_SMALL, _NAME = 0.82, 0.95
_GAP, _PAD, _INSET = 5, 2, 13
_NARROWEST = 185
_MOST_ABREAST, _MOST_UNDER = 4, 3
_KEY, _WIDEST_BAR = 20, 125


class Grid(NamedTuple):
    """A column for the stance, then equal ones of which the first is the hero's."""

    width: int
    # The id of a line for each row of conditions that may go underneath its combatants.
    roomy: tuple[str, ...] = ()

    def fitted(self, lines: Sequence[Line], height: int) -> "Grid":
        """With as many such rows as there is room for. What must scroll anyway has them all."""
        grid = Grid(self.width)
        spare = height - sum(map(grid.height, lines))
        scrolls = spare < 0
        for under in range(_MOST_UNDER):
            for line in [one for one in lines if grid.roomy.count(one.id) == under]:
                roomier = Grid(self.width, (*grid.roomy, line.id))
                more = roomier.height(line) - grid.height(line)
                if more and (scrolls or more <= spare):
                    grid, spare = roomier, spare - more
        return grid

    @property
    def stance_width(self) -> int:
        return paint.width_of("−1d to be hit", _SMALL) + 20

    @property
    def columns(self) -> int:
        return max(2, min(_MOST_ABREAST, (self.width - self.stance_width) // sized(_NARROWEST)))

    @property
    def pitch(self) -> int:
        return (self.width - self.stance_width) // self.columns

    def places(self, line: Line) -> list[QRect]:
        """One for each of its tokens, from the line's top left corner."""
        return _places(self.width, line, self.roomy.count(line.id), sized(100))

    def _abreast(self, line: Line, most_under: int) -> list[QRect]:
        first, top = int(line.hero is not None), _PAD
        abreast, places = self.columns - first, []
        for start in range(0, max(first, len(line.others)), abreast):
            tokens, pitch = line.others[start : start + abreast], self.pitch
            if any(_crowded(token, pitch - _GAP) for token in tokens):
                pitch = min(2 * pitch, pitch * abreast // len(tokens))
            left = self.stance_width + first * self.pitch
            cells = [(token, left + n * pitch, pitch - _GAP) for n, token in enumerate(tokens)]
            if line.hero and not start:
                spreads = not tokens and _crowded(line.hero, self.pitch - _GAP)
                cells.insert(0, (line.hero, self.stance_width, self.pitch * (1 + spreads) - _GAP))
            crowded = [(token, width) for token, _, width in cells if _crowded(token, width)]
            wanted = (len(_chip_rows(t.look.chips, w - _INSET, most_under)) for t, w in crowded)
            tall = _text_height() * (2 + min(most_under, max(wanted, default=0))) + 2 * _PAD
            places += [QRect(x, top, width, tall) for _, x, width in cells]
            top += tall + _PAD
        return places

    def _flowing(self, line: Line) -> list[QRect]:
        places: list[QRect] = []
        left, top = self.stance_width, _PAD
        for token in line.others:
            width = min(paint.width_of(_fate(token), _SMALL) + sized(30), 2 * self.pitch)
            if places and left + width > self.width:
                left, top = self.stance_width, top + _text_height() + _PAD
            places.append(QRect(left, top, width, _text_height()))
            left += width + _GAP
        return places

    def height(self, line: Line) -> int:
        return (
            max((place.bottom() for place in self.places(line)), default=_text_height()) + _PAD + 1
        )


@lru_cache(maxsize=200)
def _places(width: int, line: Line, most_under: int, text_size: int) -> list[QRect]:
    """A key measures each line several times, and changes few."""
    grid = Grid(width)
    return grid._flowing(line) if line.place == OUT else grid._abreast(line, most_under)


def _chip_rows(chips: Spans, width: int, most: int) -> list[Spans]:
    """The last row has all that are left, whether or not they fit."""
    rows: list[Spans] = [()]
    for chip in chips:
        used = sum(paint.chip_width(one.text) + 4 for one in (*rows[-1], chip))
        if rows[-1] and used > width and len(rows) < most:
            rows.append(())
        rows[-1] += (chip,)
    return rows


def _text_height() -> int:
    return paint.metrics(0.88).height() + 5


def _fate(token: Token) -> str:
    return " · ".join((token.look.name, *(chip.text for chip in token.look.chips[:1])))


def _inner(place: QRect) -> QRect:
    return QRect(place.left() + 9, place.top() + _PAD, place.width() - _INSET, _text_height())


def _crowded(token: Token, width: int) -> bool:
    """Whether its conditions do not all fit beside its name."""
    chips = sum(paint.chip_width(chip.text) + 4 for chip in token.look.chips)
    name = paint.width_of(token.look.name, _NAME, bold=True)
    return bool(chips) and name + chips + sized(_KEY) * (1 + token.among) + 24 > width


def health_bar(place: QRect) -> QRect:
    bar = _inner(place).translated(0, _text_height())
    bar.setWidth(min(bar.width() - paint.width_of("Resolve 0", _SMALL) - 9, sized(_WIDEST_BAR)))
    return bar


def draw_line(painter: QPainter, rect: QRect, line: Line, grid: Grid, aim: str | None) -> None:
    """`aim` is the combatant or the place on which a drag would land."""
    painter.fillRect(rect.left(), rect.top(), rect.width(), 1, colour("line"))
    if line.hero and line.hero.acting:
        painter.fillRect(rect, colour("acting"))
    if aim == line.place:
        paint.box(painter, rect, None, "accent", 4)
    if line.about or not line.hero:
        _draw_place(painter, QRect(8, 0, grid.stance_width - 10, rect.height()), line)
    places = grid.places(line)
    for token, place in zip(line.tokens, places, strict=True):
        _draw_frame(painter, place, token, aimed=token.look.who == aim, bare=token is line.hero)
        (_draw_fallen if line.place == OUT else _draw_token)(painter, place, token)
    if not line.others:
        left = (places[0].right() + _GAP if places else grid.stance_width) + 9
        paint.text(painter, rect.adjusted(left, 0, 0, 0), line.remark, "muted", scale=0.88)


def _draw_place(painter: QPainter, rect: QRect, line: Line) -> None:
    small = paint.metrics(_SMALL).height() - 1
    about = line.about.replace("Ranged attacks", "Ranged").split(", ") if line.about else []
    top = rect.top() + (rect.height() - small * (1 + len(about))) // 2
    head = QRect(rect.left(), top, rect.width(), small)
    hero = line.hero is not None
    paint.text(painter, head, line.place, "plain" if hero else "muted", scale=_SMALL, bold=hero)
    for number, words in enumerate(about, 1):
        paint.text(painter, head.translated(0, number * small), words, "muted", scale=_SMALL)


def _draw_frame(painter: QPainter, place: QRect, token: Token, *, aimed: bool, bare: bool) -> None:
    chosen = token.current or token.among
    fill = "acting" if token.acting else "selected" if chosen else None if bare else "hover"
    edge = "accent" if aimed or token.pointed else "info" if token.among else None
    paint.box(painter, place, fill, edge or ("muted" if token.current else None), 5)
    if token.acting or (token.look.side == "foes" and token.look.present):
        stripe = colour("accent" if token.acting else "foes")
        painter.fillRect(place.left() + 1, place.top() + 3, 3, place.height() - 6, stripe)


def _draw_fallen(painter: QPainter, place: QRect, token: Token) -> None:
    paint.side_mark(painter, place.left() + 5, place.center().y() + 1, token.look.side, dim=True)
    paint.text(painter, place.adjusted(22, 0, 0, 0), _fate(token), "muted", scale=_SMALL)


def _draw_token(painter: QPainter, place: QRect, token: Token) -> None:
    look, top = token.look, _inner(place)
    spent = bool(token.turn and token.turn.done)
    corner = QRect(top.right() - sized(_KEY), top.top() + 1, sized(_KEY), top.height() - 2)
    if look.key:
        paint.box(painter, corner, "muted_fill", radius=4)
        paint.text(painter, corner, look.key, scale=_SMALL, bold=True, align=paint.CENTRE)
    room = QRect(top.topLeft(), QPoint(corner.left() - 3, top.bottom()))
    if token.among:
        paint.tick(painter, room, True)
        room.setLeft(room.left() + sized(_KEY))
    tone = "muted" if spent else "strong"
    used = paint.text(painter, room, look.name, tone, scale=_NAME, bold=not spent)
    second = top.translated(0, top.height())
    if not _crowded(token, place.width()):
        paint.chips(painter, room.adjusted(used + 6, 0, 0, 0), look.chips)
    elif under := place.height() // top.height() - 2:
        for number, chips in enumerate(_chip_rows(look.chips, top.width(), under), 1):
            paint.chips(painter, second.translated(0, number * top.height() - 1), chips)
    else:
        # The bar and the points give way to the conditions. The card has both.
        used = paint.text(painter, second, f"{look.health.now}/{look.health.most}", scale=_NAME)
        paint.chips(painter, second.adjusted(used + 6, -1, 2, -1), look.chips)
        return
    paint.health(painter, bar := health_bar(place), look.health)
    paint.text(
        painter, second.adjusted(bar.width() + 9, 0, 0, 0), token.points, "muted", scale=_SMALL
    )
