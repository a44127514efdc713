"""The order of battle as a list, with a row for each turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from weregild.core.fighter import Fighter, Health
from weregild.core.notices import chips
from weregild.core.numbers import minus
from weregild.core.records import Turn
from weregild.core.scene import Scene
from weregild.core.text import Spans, plain
from weregild.ui.board.field import Field
from weregild.ui.theme import colour
from weregild.ui.widgets import paint
from weregild.ui.widgets.basics import column
from weregild.ui.widgets.lists import RowView

_SHARES = (0.045, 0.05, 0.18, 0.165, 0.2, 0.36)
_KEY, _SCORE, _NAME, _HEALTH, _ARMS, _CHIPS = range(6)


@dataclass(frozen=True)
class Look:
    """How a combatant shows, wherever in the order it stands."""

    who: str
    key: str
    name: str
    side: str
    present: bool
    health: Health
    arms: Spans
    chips: Spans


@dataclass(frozen=True)
class Row:
    look: Look
    turn: Turn | None
    acting: bool
    pointed: bool

    @property
    def tip(self) -> str:
        look = self.look
        why = f"Turn: {self.turn.why}" if self.turn else ""
        shown = [f"{chip.text}: {chip.tip}" if chip.tip else chip.text for chip in look.chips]
        return paint.tooltip(look.name, why, *(span.tip for span in look.arms), *shown)

    def __str__(self) -> str:
        look = self.look
        health = f"{look.health.now} of {look.health.most}"
        parts = (look.name, "acting" * self.acting, health, plain(look.arms))
        return ", ".join(filter(None, (*parts, *(chip.text for chip in look.chips))))


class Looks:
    """Works a combatant's look out again only when one of its records has changed."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[tuple[Any, ...], Look]] = {}

    def of(self, scene: Scene[Any], fighter: Fighter) -> Look:
        records = (fighter.sheet, fighter.condition, fighter.place)
        known = self._known.get(fighter.id)
        if known is None or known[0] != records:
            place = fighter.place
            arms = () if fighter.condition.dead else scene.game.glance(scene, fighter).arms
            look = Look(
                fighter.id,
                place.key,
                fighter.name,
                place.side,
                fighter.present,
                fighter.health,
                arms,
                chips(scene, fighter),
            )
            known = self._known[fighter.id] = (records, look)
        return known[1]


def _cells(rect: QRect) -> list[QRect]:
    width = rect.width() - 14
    lefts = accumulate(_SHARES, initial=0.0)
    return [
        QRect(
            rect.left() + 12 + round(left * width),
            rect.top(),
            round(share * width) - 8,
            rect.height(),
        )
        for left, share in zip(lefts, _SHARES, strict=False)
    ]


class _List(RowView[Row]):
    def __init__(self, field: "OrderField") -> None:
        super().__init__("Order of battle")
        self._field = field
        self.setUniformItemSizes(True)

    def row_height(self, row: Row) -> int:
        return paint.metrics().height() + 14

    def paint_row(self, painter: QPainter, rect: QRect, row: Row, current: bool) -> None:
        look, dim = row.look, not row.look.present
        painter.fillRect(rect.left(), rect.top(), rect.width(), 1, colour("line"))
        if row.acting or current:
            painter.fillRect(rect, colour("acting" if row.acting else "selected"))
        if row.acting:
            painter.fillRect(rect.left(), rect.top(), 3, rect.height(), colour("accent"))
        if row.pointed or (current and not row.acting):
            paint.box(painter, rect, None, "accent" if row.pointed else "edge", 4)
        cells = _cells(rect)
        paint.text(painter, cells[_KEY], look.key, "muted")
        score = minus(row.turn.score) if row.turn and row.turn.score is not None else "–"
        spent = row.turn is None or row.turn.done
        paint.text(painter, cells[_SCORE], score, "muted" if spent else "strong", bold=not spent)
        paint.side_mark(painter, cells[_NAME].left(), rect.center().y() + 1, look.side, dim=dim)
        name = cells[_NAME].adjusted(18, 0, 0, 0)
        used = paint.text(painter, name, look.name, "muted" if dim else "plain", bold=row.acting)
        if row.turn and row.turn.note:
            paint.text(painter, name.adjusted(used + 6, 0, 0, 0), row.turn.note, "muted")
        paint.health(painter, cells[_HEALTH].adjusted(0, 0, -12, 0), look.health, dim=dim)
        paint.spans(painter, cells[_ARMS], look.arms, dim=dim)
        paint.chips(painter, cells[_CHIPS].adjusted(0, 0, 8, 0), look.chips)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()  # The board reads every key.

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        index = self.indexAt(point)
        if index.isValid() and event.button() == Qt.MouseButton.LeftButton:
            on_bar = _cells(self.visualRect(index))[_HEALTH].contains(point)
            self._field.clicked.emit(self.rows[index.row()].look.who, on_bar)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pass  # Dragging would move Qt's idea of the selection away from the board's.

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if index.isValid():
            self._field.opened.emit(self.rows[index.row()].look.who)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        index = self.indexAt(event.pos())
        if index.isValid():
            self._field.menu_wanted.emit(self.rows[index.row()].look.who, event.globalPos())


class _Header(QWidget):
    def __init__(self, titles: Sequence[str], rows: _List) -> None:
        super().__init__()
        self._titles, self._rows = titles, rows
        self.setFixedHeight(paint.metrics().height() + 6)
        rows.verticalScrollBar().rangeChanged.connect(self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        cells = _cells(QRect(0, 0, self._rows.viewport().width(), self.height()))
        with QPainter(self) as painter:
            for cell, words in zip(cells, self._titles, strict=True):
                paint.text(
                    painter, cell.adjusted(0, 0, 8, 0), words.upper(), "muted", scale=0.8, bold=True
                )


class OrderField(Field):
    def __init__(self, score: str, health: str, arms: str) -> None:
        super().__init__()
        self.list = _List(self)
        self._looks = Looks()
        header = _Header(("Key", score, "Name", health, arms, "Condition"), self.list)
        self.setLayout(column(header, self.list, gap=0, margin=6))
        self.setFocusProxy(self.list)

    def show_scene(self, scene: Scene[Any], selected: str | None, pointed: str | None) -> None:
        acting = scene.encounter.turn if scene.running else None
        rows = [
            Row(
                self._looks.of(scene, f), turn, turn is not None and turn is acting, f.id == pointed
            )
            for f, turn in scene.order()
        ]
        self.list.source.show_rows(rows)
        mine = [number for number, row in enumerate(rows) if row.look.who == selected]
        self.list.select(next((n for n in mine if rows[n].acting), mine[0] if mine else None))
        for number, row in enumerate(rows):
            if row.pointed:
                self.list.scrollTo(self.list.source.index(number))

    def reading_order(self) -> list[str]:
        return list(dict.fromkeys(row.look.who for row in self.list.rows))
