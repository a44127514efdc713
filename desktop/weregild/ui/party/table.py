"""The party's table: a row for each, with health, the game's figures, chances and condition."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from weregild.core.state.character import Health
from weregild.core.text import Spans, plain
from weregild.ui.theme import colour
from weregild.ui.widgets import paint
from weregild.ui.widgets.lists import RowView

_SMALL = 0.8
# In widths of a digit.
_TICK, _NAME, _HEALTH, _LEAST_FOR_CHIPS = 7, (10, 20), 19, 24
_HEALTH_WITH_NO_BAR = 10


class Heading(NamedTuple):
    title: str
    # For a skill, which a click rolls in secret.
    skill: bool = False


@dataclass(frozen=True)
class PartyRow:
    who: str
    key: str
    name: str
    ticked: bool
    health: Health
    # One for each heading.
    cells: tuple[Spans, ...]
    chips: Spans
    selected: bool
    # The one that Enter would pick, or whose dice are being typed.
    pointed: bool

    @property
    def tip(self) -> str:
        tips = (span.tip for cell in self.cells for span in cell)
        shown = [f"{chip.text}: {chip.tip}" if chip.tip else chip.text for chip in self.chips]
        return paint.tooltip(self.name, *tips, *shown)

    def __str__(self) -> str:
        parts = (self.name, "ticked" * self.ticked, str(self.health), *map(plain, self.cells))
        return ", ".join(filter(None, (*parts, *(chip.text for chip in self.chips))))


class PartyTable(RowView[PartyRow]):
    # Who was clicked, whether on the health bar, and with which keys held.
    picked = Signal(str, bool, Qt.KeyboardModifier)
    ticked = Signal(str)
    opened = Signal(str)
    rolled = Signal(str)
    menu_wanted = Signal(str, QPoint)
    steady = True

    def __init__(self, health_title: str) -> None:
        super().__init__("The party")
        self.headings: tuple[Heading, ...] = ()
        self._widths: list[int] = []
        self.header = _Header(self, health_title)

    def show_rows(self, headings: Sequence[Heading], rows: Sequence[PartyRow]) -> None:
        digit, (least, most) = paint.width_of("0"), _NAME
        name = max((paint.width_of(row.name, bold=True) + 16 for row in rows), default=0)
        widths = [digit * _TICK, max(digit * least, min(name, digit * most)), digit * _HEALTH]
        for number, heading in enumerate(headings):
            cells = (paint.width_of(plain(row.cells[number])) for row in rows)
            title = paint.width_of(heading.title.upper(), _SMALL, bold=True)
            # A skill keeps room for its result, so that no roll moves the columns.
            room = digit * 7 * heading.skill
            widths.append(min(digit * 32, max(title, room, *cells)) + 16)
        before = self._shape
        self.source.show_rows(rows)
        self.headings, self._widths = tuple(headings), widths
        if self._shape != before:
            self.scheduleDelayedItemsLayout()
            self.header.update()
            self.viewport().update()

    @property
    def _shape(self) -> object:
        """All that the columns' widths and the rows' heights follow from."""
        return self.headings, self._widths, [row.chips for row in self.rows]

    def columns(self, rect: QRect) -> list[QRect]:
        """Tick, name, health, each heading, and then what is left for the condition."""
        room = self.width() - 12
        widths = list(self._widths)
        if widths[2:]:  # The health bar gives way before any figure does.
            over = max(0, sum(widths) - room)
            widths[2] = max(widths[2] - over, paint.width_of("0") * _HEALTH_WITH_NO_BAR)
        squeeze = min(1, room / max(1, sum(widths)))
        left, places = rect.left(), []
        for width in (int(width * squeeze) for width in widths):
            places.append(QRect(left, rect.top(), width, self._line))
            left += width
        return [*places, QRect(left, rect.top(), max(0, room - left), self._line)]

    @property
    def _line(self) -> int:
        return paint.metrics().height() + 13

    def _chips_place(self, row: PartyRow, rect: QRect) -> QRect:
        """Beside the figures, or under them where there is too little room."""
        places = self.columns(rect)
        if places[-1].width() >= paint.width_of("0") * _LEAST_FOR_CHIPS or not row.chips:
            return places[-1].adjusted(0, 2, 0, 0)
        left = places[1].left()
        return QRect(left, rect.top() + self._line - 4, self.width() - 12 - left, self._line)

    def row_height(self, row: PartyRow) -> int:
        place = self._chips_place(row, QRect())
        return max(
            self._line, place.top() + paint.wrapped_chips_height(row.chips, place.width()) + 2
        )

    def paint_row(self, painter: QPainter, rect: QRect, row: PartyRow, current: bool) -> None:
        paint.kept(painter, rect, (row, self.width(), *self._widths), partial(self._paint, row))

    def _paint(self, row: PartyRow, painter: QPainter, rect: QRect) -> None:
        painter.fillRect(rect.left(), rect.top(), rect.width(), 1, colour("line"))
        if row.selected or row.pointed:
            fill = "acting" if row.pointed else "selected"
            paint.box(painter, rect, fill, "accent" if row.pointed else "outline", 4)
        tick, name, health, *cells, _ = self.columns(rect)
        paint.tick(painter, tick.adjusted(8, 0, 0, 0), row.ticked)
        paint.text(painter, tick.adjusted(0, 0, -10, 0), row.key, "muted", align=paint.RIGHT)
        tone = "strong" if row.ticked else "muted"
        paint.text(painter, name.adjusted(0, 0, -6, 0), row.name, tone, bold=True)
        paint.health(painter, health.adjusted(0, 0, -12, 0), row.health, dim=not row.ticked)
        for place, cell in zip(cells, row.cells, strict=True):
            paint.spans(painter, place, cell, dim=not row.ticked)
        paint.wrapped_chips(painter, self._chips_place(row, rect), row.chips)

    def column_at(self, x: int) -> int:
        return sum(place.right() < x for place in self.columns(QRect()))

    def skill_at(self, x: int) -> str:
        number = self.column_at(x) - 3
        found = self.headings[number] if 0 <= number < len(self.headings) else None
        return found.title if found and found.skill else ""

    def _row_at(self, point: QPoint) -> PartyRow | None:
        index = self.indexAt(point)
        return self.rows[index.row()] if index.isValid() else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if event.button() == Qt.MouseButton.LeftButton and (row := self._row_at(point)):
            if (number := self.column_at(point.x())) == 0:
                self.ticked.emit(row.who)
            else:
                self.picked.emit(row.who, number == 2, event.modifiers())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pass  # Dragging would move Qt's idea of the selection away from the page's.

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if row := self._row_at(point):
            (self.opened if self.column_at(point.x()) else self.ticked).emit(row.who)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        point = self.visualRect(self.currentIndex()).center() if by_key else event.pos()
        if row := self._row_at(point):
            self.menu_wanted.emit(row.who, self.viewport().mapToGlobal(point))


class _Header(QWidget):
    def __init__(self, table: PartyTable, health_title: str) -> None:
        super().__init__()
        self._table, self._health_title = table, health_title
        self.setFixedHeight(paint.metrics().height() + 6)
        self.setToolTip(paint.tooltip("Click a skill to roll it in secret, or press Alt+1, 2…"))

    def paintEvent(self, event: QPaintEvent) -> None:
        table = self._table
        places = table.columns(self.rect())
        headings = [Heading(title) for title in ("  Key", "Name", self._health_title)]
        headings += table.headings
        headings += [Heading("Condition")] * (
            places[-1].width() >= paint.width_of("0") * _LEAST_FOR_CHIPS
        )
        with QPainter(self) as painter:
            for place, (title, skill) in zip(places, headings, strict=False):
                area = QRect(place.left(), 0, place.width() - 4, self.height())
                tone = "accent" if skill else "muted"
                paint.text(painter, area, title.upper(), tone, scale=_SMALL, bold=True)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if skill := self._table.skill_at(event.position().toPoint().x()):
            self._table.rolled.emit(skill)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        pass  # One roll was meant.
