"""The order of battle as a list, with a row for each turn."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QListView, QWidget

from weregild.core.numbers import minus
from weregild.core.state.scene import Scene
from weregild.core.views.card_text import card_text
from weregild.ui.board.field import CombatantList, Field, Looks, Row
from weregild.ui.theme import colour, sized
from weregild.ui.widgets import paint
from weregild.ui.widgets.basics import column

_KEY, _SCORE, _NAME, _HEALTH, _ARMS, _CHIPS = range(6)
R = TypeVar("R", bound=Row)


class ColumnList(CombatantList[R]):
    # Each column's share of the width.
    shares: tuple[float, ...]
    health_column: int
    steady = True

    def cells(self, rect: QRect) -> list[QRect]:
        width = rect.width() - 14
        # The narrowest columns hold a key or a score, and keep room for it in a small window.
        least = paint.width_of("0") * 9 // 2
        widths = [max(least, share * width) for share in self.shares]
        widths[-1] = max(least, width - sum(widths[:-1]))
        lefts = (rect.left() + 12 + round(left) for left in accumulate(widths, initial=0.0))
        return [
            QRect(left, rect.top(), round(wide) - 8, rect.height())
            for left, wide in zip(lefts, widths, strict=False)
        ]

    def health_bar(self, rect: QRect) -> QRect:
        return self.cells(rect)[self.health_column]

    def paint_row(self, painter: QPainter, rect: QRect, row: R, current: bool) -> None:
        paint.kept(painter, rect, (row, current), partial(self._paint, row=row, current=current))

    def _paint(self, painter: QPainter, rect: QRect, row: R, current: bool) -> None:
        painter.fillRect(rect.left(), rect.top(), rect.width(), 1, colour("line"))
        if row.acting or current or row.among:
            painter.fillRect(rect, colour("acting" if row.acting else "selected"))
        if row.acting:
            painter.fillRect(rect.left(), rect.top(), 3, rect.height(), colour("accent"))
        if row.pointed or row.among or (current and not row.acting):
            edge = "accent" if row.pointed else "info" if row.among else "edge"
            paint.box(painter, rect, None, edge, 4)
        if row.among:
            paint.tick(painter, rect.adjusted(sized(28), 0, 0, 0), True)
        self.paint_cells(painter, self.cells(rect), row)

    def paint_cells(self, painter: QPainter, cells: list[QRect], row: R) -> None:
        raise NotImplementedError


class Header(QWidget):
    def __init__(
        self, titles: Sequence[str], rows: QListView, cells: Callable[[QRect], list[QRect]]
    ) -> None:
        super().__init__()
        self._titles, self._rows, self._cells = titles, rows, cells
        self.setFixedHeight(paint.metrics().height() + 6)
        # Queued, as is the showing of the scroll bar, which moves the columns.
        rows.verticalScrollBar().rangeChanged.connect(
            self.update, Qt.ConnectionType.QueuedConnection
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        cells = self._cells(QRect(0, 0, self._rows.viewport().width(), self.height()))
        with QPainter(self) as painter:
            for cell, words in zip(cells, self._titles, strict=True):
                paint.text(
                    painter, cell.adjusted(0, 0, 8, 0), words.upper(), "muted", scale=0.8, bold=True
                )


class ListField(Field, Generic[R]):
    def __init__(self, rows: type[ColumnList[R]], titles: Sequence[str]) -> None:
        super().__init__()
        self.list = rows("Order of battle", self)
        self.list.setUniformItemSizes(True)
        self.setLayout(
            column(Header(titles, self.list, self.list.cells), self.list, gap=0, margin=6)
        )
        self.setFocusProxy(self.list)

    def reading_order(self) -> list[str]:
        return list(dict.fromkeys(row.look.who for row in self.list.rows))


class Turns(ColumnList[R]):
    shares: tuple[float, ...] = (0.045, 0.05, 0.185, 0.16, 0.21, 0.35)
    health_column = _HEALTH

    def row_height(self, row: R) -> int:
        return paint.metrics().height() + 14

    def paint_cells(self, painter: QPainter, cells: list[QRect], row: R) -> None:
        look, dim = row.look, not row.look.present
        paint.text(painter, cells[_KEY], look.key, "muted")
        score = minus(row.turn.score) if row.turn and row.turn.score is not None else "–"
        spent = row.turn is None or row.turn.done
        paint.text(painter, cells[_SCORE], score, "muted" if spent else "strong", bold=not spent)
        middle = cells[_NAME].center().y() + 1
        paint.side_mark(painter, cells[_NAME].left(), middle, look.side, dim=dim)
        name = cells[_NAME].adjusted(18, 0, 0, 0)
        used = paint.text(painter, name, look.name, "muted" if dim else "plain", bold=row.acting)
        if row.turn and row.turn.note:
            paint.text(painter, name.adjusted(used + 6, 0, 0, 0), row.turn.note, "muted")
        paint.health(painter, cells[_HEALTH].adjusted(0, 0, -14, 0), look.health, dim=dim)
        paint.spans(painter, cells[_ARMS], look.arms, dim=dim)
        paint.chips(painter, cells[_CHIPS].adjusted(0, 0, 8, 0), look.chips)


def turn_rows(scene: Scene, looks: Looks, pointed: str | None) -> list[Row]:
    acting = scene.encounter.turn if scene.running else None
    rows = []
    for character, turn in scene.order():
        look = looks.of(scene, character)
        if turn and (arms := card_text(scene.game).arms_on(scene, character, turn)):
            look = replace(look, arms=arms)
        rows.append(Row(look, turn, turn is not None and turn is acting, character.id == pointed))
    return rows


class OrderField(ListField[Row]):
    def __init__(self, score: str, health: str, arms: str) -> None:
        super().__init__(Turns, ("Key", score, "Name", health, arms, "Condition"))
        self._looks = Looks()

    def show_scene(self, scene: Scene[Any], selection: Sequence[str], pointed: str | None) -> None:
        self.list.show_rows(turn_rows(scene, self._looks, pointed), selection)
