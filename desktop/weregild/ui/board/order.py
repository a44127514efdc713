"""The order of battle as a list, with a row for each turn."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from weregild.core.numbers import minus
from weregild.core.scene import Scene
from weregild.ui.board.field import CombatantList, Field, Looks, Row
from weregild.ui.theme import colour
from weregild.ui.widgets import paint
from weregild.ui.widgets.basics import column

_SHARES = (0.045, 0.05, 0.18, 0.165, 0.2, 0.36)
_KEY, _SCORE, _NAME, _HEALTH, _ARMS, _CHIPS = range(6)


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


class _List(CombatantList[Row]):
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

    def health_bar(self, rect: QRect) -> QRect:
        return _cells(rect)[_HEALTH]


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
        self.list = _List("Order of battle", self)
        self.list.setUniformItemSizes(True)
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
        self.list.show_rows(rows, selected)

    def reading_order(self) -> list[str]:
        return list(dict.fromkeys(row.look.who for row in self.list.rows))
