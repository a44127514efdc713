"""A list model over plain rows, which repaints only the rows that changed."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from PySide6.QtCore import (
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QSize,
    QStringListModel,
    Qt,
)
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QListView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from weregild.ui.widgets import paint

R = TypeVar("R")
Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_SPOKEN = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)


class RowModel(QStringListModel, Generic[R]):
    """A row's `str` is what a screen reader says, and is its tooltip unless it has a `tip`.

    Its strings are blank. They let Qt count the rows, which it does a hundred times for a key.
    """

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.rows: list[R] = []

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role in _SPOKEN and index.isValid():
            return str(self.rows[index.row()])
        if role == Qt.ItemDataRole.ToolTipRole and index.isValid():
            return getattr(row := self.rows[index.row()], "tip", None) or paint.tooltip(str(row))
        return None

    def show_rows(self, rows: Sequence[R]) -> None:
        if len(rows) != len(self.rows):
            self.rows = list(rows)
            self.setStringList([""] * len(rows))
            return
        for number, row in enumerate(rows):
            if row != self.rows[number]:
                self.rows[number] = row
                self.dataChanged.emit(self.index(number), self.index(number))


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: "RowView[Any]") -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        current = index == self._view.currentIndex()
        self._view.paint_row(painter, option.rect, self._view.rows[index.row()], current)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(40, self._view.row_height(self._view.rows[index.row()]))


class RowView(QListView, Generic[R]):
    # Whether a row that changes keeps its height, or the view sees to that itself.
    steady = False

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.source = RowModel[R](self)
        self.setModel(self.source)
        self.setItemDelegate(_Delegate(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.verticalScrollBar().setSingleStep(15)

    @property
    def rows(self) -> list[R]:
        return self.source.rows

    @property
    def current(self) -> R | None:
        index = self.currentIndex()
        return self.rows[index.row()] if index.isValid() else None

    def select(self, number: int | None) -> None:
        index = ROOT if number is None else self.source.index(number)
        if index != self.currentIndex():
            self.setCurrentIndex(index)

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        # For any change, QListView measures and repaints every row.
        (QAbstractItemView if self.steady else QListView).dataChanged(self, first, last, roles)

    def row_height(self, row: R) -> int:
        raise NotImplementedError

    def paint_row(self, painter: QPainter, rect: QRect, row: R, current: bool) -> None:
        raise NotImplementedError
