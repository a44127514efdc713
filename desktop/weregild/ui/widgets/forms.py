"""A small dialog of labelled fields, and a searchable list to pick from."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from PySide6.QtCore import QModelIndex, QRect, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLayout, QLineEdit, QWidget

from weregild.core.text import folded_name
from weregild.ui.keyboard import for_numbers
from weregild.ui.theme import font, sized
from weregild.ui.widgets import paint
from weregild.ui.widgets.basics import ENTER, Button, Label, column, row, title
from weregild.ui.widgets.fields import Complaint, number_or_none
from weregild.ui.widgets.lists import RowView
from weregild.ui.widgets.overlay import Overlay
from weregild.ui.widgets.ticks import Ticks

# What was filled in, by each field's name.
Values = dict[str, Any]
_MOST_ROWS = 10


class Ask(NamedTuple):
    """A field of a form: a tick box for a bool, a list if it has choices, and otherwise a line.

    Choices with a tuple for their value are ticked, as many as apply.
    """

    name: str
    label: str
    value: Any = ""
    hint: str = ""
    choices: Mapping[Any, str] | None = None
    number: bool = False


class Form(Overlay):
    bars_undo = True

    def __init__(
        self,
        host: QWidget,
        heading: str,
        asks: Sequence[Ask],
        verb: str,
        submit: Callable[[Values], object],
        above: QLayout | None = None,
        abreast: int = 1,
    ) -> None:
        abreast = 2 if len(asks) > _MOST_ROWS else abreast
        super().__init__(host, heading, 560 if abreast == 1 else 900)
        self._asks, self._submit = {ask.name: ask for ask in asks}, submit
        self.fields = {ask.name: _field(ask) for ask in asks}
        self.complaint = Complaint()
        grids = [QFormLayout(horizontalSpacing=14, verticalSpacing=8) for _ in range(abreast)]
        for number, ask in enumerate(asks):
            grid = grids[number * abreast // len(asks)]
            grid.setLabelAlignment(paint.LEFT)
            field = self.fields[ask.name]
            label = Label("" if isinstance(field, QCheckBox) else ask.label, "muted")
            label.setMinimumHeight(min(sized(32), field.sizeHint().height()))
            grid.addRow(label, field)
        buttons = row(
            None,
            Button("Cancel", self.dismiss, "Esc"),
            Button(verb, self.submit, "Enter", "primary"),
        )
        content = column(
            title(heading),
            above or 0,
            row(*grids, gap=24),
            self.complaint,
            buttons,
            gap=12,
            margin=22,
        )
        # One heading may serve several things, such as the rows of a table.
        self.keep(f"form/{heading}/{[ask.value for ask in asks]}").follow(*self.fields.values())
        first = next(iter(self.fields.values()))
        self.open(content, first)
        if isinstance(first, QLineEdit):
            first.selectAll()

    def value(self, name: str) -> object:
        return _value(self._asks[name], self.fields[name])

    def fill(self, name: str, value: object) -> None:
        field = self.fields[name]
        if isinstance(field, QCheckBox):
            field.setChecked(bool(value))
        elif isinstance(field, QComboBox):
            field.setCurrentIndex(list(self._asks[name].choices or ()).index(value))
        elif isinstance(field, QLineEdit):
            field.setText("" if value is None else str(value))

    def submit(self) -> None:
        values = {name: self.value(name) for name in self._asks}
        if self.complaint.attempt(lambda: self._submit(values)):
            self.dismiss()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.submit()
        else:
            super().keyPressEvent(event)


def _field(ask: Ask) -> QWidget:
    field: QWidget
    if isinstance(ask.value, bool):
        field = QCheckBox(ask.label.replace("&", "&&"))
        field.setChecked(ask.value)
    elif ask.choices and isinstance(ask.value, tuple) and ask.value not in ask.choices:
        field = Ticks(ask.choices, ask.value).fit()
    elif ask.choices:
        field = QComboBox()
        field.addItems(list(ask.choices.values()))
        field.setCurrentIndex(list(ask.choices).index(ask.value))
    else:
        field = QLineEdit("" if ask.value is None else str(ask.value), placeholderText=ask.hint)
        if ask.number:
            for_numbers(field)
    field.setAccessibleName(ask.label)
    return field


def _value(ask: Ask, field: QWidget) -> object:
    if isinstance(field, QCheckBox):
        return field.isChecked()
    if isinstance(field, Ticks):
        return field.ticked
    if isinstance(field, QComboBox):
        return list(ask.choices or ())[field.currentIndex()]
    assert isinstance(field, QLineEdit)
    return number_or_none(field.text()) if ask.number else field.text()


@dataclass(frozen=True)
class Pick:
    label: str
    hint: str
    run: Callable[[], object]

    def __str__(self) -> str:
        return self.label


def closeness(wanted: str, name: str) -> int | None:
    """Lower is closer: the very name, its start, the start of a word, then anywhere."""
    wanted, name = folded_name(wanted), folded_name(name)
    tests = (name == wanted, name.startswith(wanted), f" {wanted}" in name, wanted in name)
    return tests.index(True) if any(tests) else None


def matching(wanted: str, picks: Iterable[Pick]) -> list[Pick]:
    ranked = [(closeness(wanted, pick.label), pick) for pick in picks]
    return [pick for rank, pick in sorted(ranked, key=lambda p: p[0] or 0) if rank is not None]


class _PickList(RowView[Pick]):
    def row_height(self, row: Pick) -> int:
        return paint.metrics().height() + 14

    def paint_row(self, painter: QPainter, rect: QRect, row: Pick, current: bool) -> None:
        if current:
            paint.box(painter, rect, "acting", "accent")
        inner = rect.adjusted(10, 0, -10, 0)
        used = paint.text(painter, inner, row.label)
        paint.text(
            painter,
            inner.adjusted(used + 20, 0, 0, 0),
            row.hint,
            "muted",
            scale=0.9,
            align=paint.RIGHT,
        )


class Picker(Overlay):
    bars_undo = True
    closes_on_click = True

    def __init__(
        self,
        host: QWidget,
        hint: str,
        search: Callable[[str], Sequence[Pick]],
        view: RowView[Pick] | None = None,
    ) -> None:
        super().__init__(host, hint, 660, top=True)
        self._search = search
        self.field = QLineEdit(placeholderText=hint, maxLength=200)
        self.field.setAccessibleName(hint)
        self.field.setFont(font(1.15))
        self.list = view or _PickList("Matches")
        self.list.setUniformItemSizes(not view)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setFixedHeight(11 * (paint.metrics().height() + 14))
        self._foot = Label("", "muted", 0.9)
        self.field.textChanged.connect(self._refill)
        self.list.clicked.connect(self._take)
        self._refill("")
        self._content = column(self.field, self.list, self._foot, margin=14)
        self.open(self._content, self.field)

    def add_buttons(self, buttons: QLayout) -> None:
        self._content.addLayout(buttons)

    def _refill(self, text: str) -> None:
        picks = self._search(text.strip())
        self.list.source.show_rows(picks)
        self.list.scheduleDelayedItemsLayout()
        self.list.select(0 if picks else None)
        self._foot.setText(
            "↑ ↓ to move · Enter to take · Esc to close" if picks else "Nothing matches."
        )

    def _take(self, index: QModelIndex) -> None:
        if index.isValid():
            self.dismiss()
            self.list.rows[index.row()].run()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._take(self.list.currentIndex())
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.list.rows:
            step = 1 if event.key() == Qt.Key.Key_Down else -1
            self.list.select((self.list.currentIndex().row() + step) % len(self.list.rows))
        else:
            super().keyPressEvent(event)
