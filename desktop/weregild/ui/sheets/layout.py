"""The pieces that a sheet is laid out with, which give way to large text."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QVBoxLayout, QWidget

from weregild.core.commands.sheets import FieldPath
from weregild.core.state.records import Sheet
from weregild.core.text import plain
from weregild.ui.theme import font, sized
from weregild.ui.widgets import paint
from weregild.ui.widgets.basics import Card, Item, Label, column, heading, row
from weregild.ui.widgets.grid import Cell, Grid

# In digits. A longer text is cut short before the table is made wider for it.
_LONGEST_KEPT = 16


def part_at(sheet: Sheet, path: FieldPath) -> Any:
    """None where the sheet lacks that part."""
    found: Any = sheet
    for part in path:
        if isinstance(found, tuple):
            found = dict(enumerate(found))
        found = found.get(part) if isinstance(found, dict) else getattr(found, str(part), None)
    return found


def tile(name: str, value: QWidget, under: Label | None = None) -> Card:
    """One large figure in a card of its own."""
    name_label = heading(name)
    value.setFont(font(1.9))
    for part in (name_label, value, under):
        if part:
            part.setProperty("alignment", Qt.AlignmentFlag.AlignCenter)
    return Card(column(name_label, value, under or 0, gap=0, margin=7))


def captioned(name: str, value: Item, under: Item = 0) -> QVBoxLayout:
    return column(heading(name), value, under, None, gap=2)


class SheetGrid(Grid):
    """Short of room, its columns narrow as far as their headings and figures let them."""

    _usual: dict[int, int] | None = None

    def _needed(self, number: int) -> int:
        cells = (paint.width_of(plain(cells[number].shown)) for cells in self.source.rows)
        ticks = self.columns[number].kind == "tick"
        text = 0 if ticks else min(max(cells, default=0), paint.width_of("0" * _LONGEST_KEPT))
        return max(text + 10, self._headings[number])

    def _ranges(self) -> dict[int, tuple[int, int]]:
        """The least and the usual width of each column that does not stretch."""
        if self._usual is None:
            self._usual = {n: self.columnWidth(n) for n, c in enumerate(self.columns) if c.width}
        return {n: (min(usual, self._needed(n)), usual) for n, usual in self._usual.items()}

    def minimumSizeHint(self) -> QSize:
        return QSize(sum(least for least, _ in self._ranges().values()) + sized(70), 0)

    def _fit(self) -> None:
        ranges = self._ranges()
        names = sum(self._needed(n) for n in range(len(self.columns)) if n not in ranges)
        slack = sum(usual - least for least, usual in ranges.values())
        spare = self.width() - sum(least for least, _ in ranges.values()) - names - sized(4)
        share = min(1, max(0, spare) / max(1, slack))
        for number, (least, usual) in ranges.items():
            self.setColumnWidth(number, least + int((usual - least) * share))

    def show_rows(self, rows: Sequence[tuple[Cell, ...]]) -> None:
        changed = list(rows) != self.source.rows
        super().show_rows(rows)
        if changed:
            self.updateGeometry()
            self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)


class Abreast(QWidget):
    """Two parts side by side, or one above the other where there is no room for that."""

    def __init__(self, first: QWidget, second: QWidget, gap: int = 8) -> None:
        super().__init__()
        self._parts = (first, second)
        self._box = row(first, second, gap=gap)
        self.setLayout(self._box)

    def _least(self) -> list[int]:
        return [part.minimumWidth() or part.minimumSizeHint().width() for part in self._parts]

    def minimumSizeHint(self) -> QSize:
        return QSize(max(self._least()), self._box.minimumSize().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        fits = sum(self._least()) + self._box.spacing() <= self.width()
        ways = QBoxLayout.Direction
        self._box.setDirection(ways.LeftToRight if fits else ways.TopToBottom)
