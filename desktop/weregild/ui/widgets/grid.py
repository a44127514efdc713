"""A table that is edited in place, as tall as its rows."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from typing import Any, Literal, NamedTuple

from PySide6.QtCore import QAbstractItemModel, QAbstractTableModel, QEvent, QModelIndex, Qt
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QFont, QFontMetrics, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QMenu,
    QScrollArea,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from weregild.core.text import Span, Spans, plain
from weregild.ui.keyboard import as_meant, for_numbers, menu_label
from weregild.ui.theme import colour, small_points
from weregild.ui.widgets import paint
from weregild.ui.widgets.basics import ENTER
from weregild.ui.widgets.fields import Complaint, mark_refused, number_or_none
from weregild.ui.widgets.held import suppress_held
from weregild.ui.widgets.lists import ROOT, Index
from weregild.ui.widgets.unfinished import Kept

_Hint = QAbstractItemDelegate.EndEditHint
_TABS = (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)


class Column(NamedTuple):
    title: str
    field: str
    kind: Literal["text", "number", "choice", "tick", "fixed"] = "text"
    # In widths of a digit; none takes up the slack.
    width: int = 0
    choices: tuple[str, ...] = ()

    @property
    def typed(self) -> bool:
        return self.kind not in ("fixed", "tick")


class Cell(NamedTuple):
    value: Any
    shown: Spans


def cell(value: Any, *after: Span) -> Cell:
    if isinstance(value, bool):
        return Cell(value, (Span("yes" if value else "no"),))
    return Cell(value, (Span("–", "muted") if value is None else Span(str(value)), *after))


def _identity(index: Index) -> str:
    """Changes with the cell's value, which then outranks whatever was refused there."""
    return f"{index.row()}/{index.column()}/{index.data(Qt.ItemDataRole.EditRole)}"


class _Model(QAbstractTableModel):
    def __init__(self, grid: "Grid") -> None:
        super().__init__(grid)
        self.columns = grid.columns
        self.rows: list[tuple[Cell, ...]] = []

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        named = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self.columns[section].title.upper() if named else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        return flags | Qt.ItemFlag.ItemIsEditable if self.columns[index.column()].typed else flags

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if not index.isValid():
            return None
        value, shown = self.rows[index.row()][index.column()]
        if role == Qt.ItemDataRole.DisplayRole:
            return plain(shown)
        if role == Qt.ItemDataRole.EditRole:
            return "" if value is None else str(value)
        if role == Qt.ItemDataRole.ToolTipRole:
            whole = plain(shown) if len(plain(shown)) > 18 else ""  # It may have been cut short.
            return paint.tooltip(*dict.fromkeys((whole, *(span.tip for span in shown))))
        return None


class _Delegate(QStyledItemDelegate):
    def __init__(self, grid: "Grid") -> None:
        super().__init__(grid)
        self._grid = grid

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rect = option.rect
        painter.fillRect(rect.left(), rect.top(), rect.width(), 1, colour("line"))
        grid = self._grid
        if grid.marks_row and index.row() == grid.currentIndex().row():
            painter.fillRect(rect, colour("selected"))
        if grid.hasFocus() and index == grid.currentIndex():
            paint.box(painter, rect, "selected", "accent", 4)
        value, shown = grid.source.rows[index.row()][index.column()]
        if (refused := grid.refused_in(index)) is not None:
            shown = (Span(f"! {refused}", "harm"),)
        if isinstance(value, bool):
            paint.tick(painter, rect.adjusted(7, 0, 0, 0), value)
        else:
            paint.spans(painter, rect.adjusted(7, 0, -1, 0), shown)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        column = self._grid.columns[index.column()]
        if not (choices := column.choices):
            return for_numbers(QLineEdit(parent)) if column.kind == "number" else QLineEdit(parent)
        editor = QComboBox(parent)
        editor.addItems(choices)
        editor.activated.connect(self._chosen)
        return editor

    def _chosen(self) -> None:
        editor = self.sender()
        self.commitData.emit(editor)
        self.closeEditor.emit(editor, _Hint.NoHint)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        super().setEditorData(editor, index)
        refused = self._grid.refused_in(index)
        if refused is not None and isinstance(editor, QLineEdit):
            editor.setText(refused)
            editor.selectAll()
            mark_refused(editor, True)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        text = editor.property("currentText" if isinstance(editor, QComboBox) else "text")
        if text != index.data(Qt.ItemDataRole.EditRole) or editor.property("refused"):
            number = self._grid.columns[index.column()].kind == "number"
            saved = self._grid.save(index, number_or_none(text) if number else text)
            mark_refused(editor, not saved)
            self._grid.keep_refused(index, None if saved else text)


class Grid(QTableView):
    # For a grid with buttons that act on its current row.
    marks_row = False
    # For a list whose current row picks what the next one shows.
    tab_leaves = False

    def __init__(
        self,
        name: str,
        columns: Sequence[Column],
        complaint: Complaint,
        edit: Callable[[int, str, Any], object],
        remove: Callable[[int], object] | None,
        more: Callable[[int], Sequence[tuple[str, Callable[[], object]]]] = lambda _: (),
    ) -> None:
        """`edit` gets the row, the field and the value; `more` adds to a row's menu."""
        super().__init__()
        self.setAccessibleName(name)
        self.columns, self._complaint = columns, complaint
        self._edit, self._remove, self._more = suppress_held(edit), remove, more
        self._kept: Kept | None = None
        self.source = _Model(self)
        self.setModel(self.source)
        self.setItemDelegate(_Delegate(self))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        triggers = QTableView.EditTrigger
        self.setEditTriggers(triggers.AnyKeyPressed | triggers.EditKeyPressed)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.clicked.connect(self._activate)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(paint.metrics().height() + 11)
        header = self.horizontalHeader()
        header.setDefaultAlignment(paint.LEFT)
        header.setHighlightSections(False)
        header.setSectionsClickable(False)
        small = QFont(self.font())
        small.setPointSize(small_points())  # As the style sheet has it.
        small.setBold(True)
        heading = QFontMetrics(small)
        self._headings = [heading.horizontalAdvance(c.title.upper()) + 16 for c in columns]
        for number, column in enumerate(columns):
            modes = QHeaderView.ResizeMode
            header.setSectionResizeMode(number, modes.Fixed if column.width else modes.Stretch)
            if column.width:
                cells = column.width * paint.width_of("0") + 12
                header.resizeSection(number, max(cells, self._headings[number]))

    def show_rows(self, rows: Sequence[tuple[Cell, ...]]) -> None:
        model = self.source
        if len(rows) != len(model.rows):
            model.beginResetModel()
            model.rows = list(rows)
            model.endResetModel()
        for number, cells in enumerate(rows):
            for place, (old, new) in enumerate(zip(model.rows[number], cells, strict=True)):
                if old != new:
                    model.rows[number] = cells
                    model.dataChanged.emit(model.index(number, place), model.index(number, place))
        height = len(rows) * self.verticalHeader().defaultSectionSize()
        self.setFixedHeight(height + self.horizontalHeader().sizeHint().height() + 2)

    def go_to(self, number: int, field: str) -> None:
        place = next(n for n, column in enumerate(self.columns) if column.field == field)
        self.setFocus()
        self.setCurrentIndex(self.source.index(number, place))

    def save(self, index: Index, value: Any) -> bool:
        field = self.columns[index.column()].field
        return self._complaint.attempt(lambda: self._edit(index.row(), field, value))

    def keep_in(self, kept: Kept) -> None:
        """Has the last refused value stay in its cell, until it is mended or Esc."""
        if kept != self._kept:
            self._kept = kept
            self.viewport().update()
            if refused := kept.get():
                self._complaint.say(refused[-1])

    def keep_refused(self, index: Index, text: str | None) -> None:
        if self._kept and text is not None:
            self._kept.put(_identity(index), text, self._complaint.reason(None))
        elif self._kept:
            self._kept.forget()

    def refused_in(self, index: Index) -> str | None:
        refused = self._kept.get() if self._kept else ()
        return refused[1] if refused and refused[0] == _identity(index) else None

    def _activate(self, index: QModelIndex) -> None:
        kind = self.columns[index.column()].kind
        if kind == "tick":
            self.save(index, not self.source.rows[index.row()][index.column()].value)
        elif kind != "fixed" and self.state() != QTableView.State.EditingState:
            self.edit(index)

    @property
    def _typed_columns(self) -> list[int]:
        return [n for n, c in enumerate(self.columns) if c.typed and not self.isColumnHidden(n)]

    def _tab(self, *, forward: bool) -> bool:
        """Goes to the next cell that takes typing, or out of the table if there is none."""
        here = self.currentIndex().row(), self.currentIndex().column()
        cells = product(range(len(self.source.rows)), self._typed_columns)
        beyond = [at for at in cells if (at > here if forward else at < here)]
        if self.tab_leaves or not beyond:
            self.focusNextPrevChild(forward)
            return False
        self.setCurrentIndex(self.source.index(*beyond[0 if forward else -1]))
        return True

    def event(self, event: QEvent) -> bool:
        pressed = event.type() == QEvent.Type.KeyPress
        if not (pressed and isinstance(event, QKeyEvent) and event.key() in _TABS):
            return super().event(event)
        held, shift = event.modifiers(), Qt.KeyboardModifier.ShiftModifier
        forward = event.key() == Qt.Key.Key_Tab and not held & shift
        # A list of single figures is one stop until it is typed in, since a sheet has many.
        if held & ~shift or len(self._typed_columns) < 2:
            self.focusNextPrevChild(forward)
        else:
            self._tab(forward=forward)
        return True

    def closeEditor(self, editor: QWidget, hint: _Hint) -> None:
        if hint == _Hint.RevertModelCache:
            self._complaint.say("")
            self.keep_refused(self.currentIndex(), None)
        elif editor.property("refused") and editor.hasFocus():
            return
        if hint in (_Hint.EditNextItem, _Hint.EditPreviousItem):
            super().closeEditor(editor, _Hint.NoHint)
            if self._tab(forward=hint == _Hint.EditNextItem):
                self._activate(self.currentIndex())
            return
        super().closeEditor(editor, hint)
        below = self.currentIndex().siblingAtRow(self.currentIndex().row() + 1)
        # In a list of single figures, Enter goes down as it does in a spreadsheet.
        single = len(self.columns) == 2 or self.columns[0].kind == "fixed"
        if hint == _Hint.SubmitModelCache and single and below.isValid():
            self.setCurrentIndex(below)

    def currentChanged(self, current: Index, previous: Index) -> None:
        """The grid does not scroll, so whatever holds it must."""
        super().currentChanged(current, previous)
        self.viewport().update()
        area = self.parentWidget()
        while area and not isinstance(area, QScrollArea):
            area = area.parentWidget()
        if (
            isinstance(area, QScrollArea)
            and (inner := area.widget())
            and current.isValid()
            and self.hasFocus()
        ):
            point = self.viewport().mapTo(inner, self.visualRect(current).center())
            area.ensureVisible(point.x(), point.y(), 0, 20)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if not self.currentIndex().isValid() and self.source.rows:
            first = next((n for n, c in enumerate(self.columns) if c.kind != "fixed"), 0)
            self.setCurrentIndex(self.source.index(0, first))
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        editing = self.state() == QTableView.State.EditingState
        if editing or not index.isValid():
            super().keyPressEvent(event)
        elif event.key() in (*ENTER, Qt.Key.Key_Space):
            self._activate(index)
        elif as_meant(event).key() == Qt.Key.Key_Delete and self._remove:
            self._complaint.attempt(partial(self._remove, index.row()))
        else:
            if as_meant(event).text().isdigit() and not self.columns[index.column()].typed:
                self._go_to_figure(index)
            super().keyPressEvent(event)

    def _go_to_figure(self, index: QModelIndex) -> None:
        """A figure typed on a row's name is meant for the row's first figure."""
        figures = (n for n in self._typed_columns if self.columns[n].kind == "number")
        self.setCurrentIndex(index.siblingAtColumn(next(figures, index.column())))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        point = self.visualRect(self.currentIndex()).center() if by_key else event.pos()
        number = self.indexAt(point).row()
        if number < 0:
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        actions = [(menu_label(label), action) for label, action in self._more(number)]
        if self._remove:
            actions.append((menu_label("Remove", "Del"), partial(self._remove, number)))
        for label, action in actions:
            menu.addAction(label, partial(self._complaint.attempt, action))
        menu.popup(self.viewport().mapToGlobal(point))
