"""A list of things to tick."""

from collections.abc import Collection, Mapping
from time import monotonic
from typing import Generic, TypeVar

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from weregild.ui.widgets import paint

K = TypeVar("K")
_ON, _OFF = Qt.CheckState.Checked, Qt.CheckState.Unchecked
# After this many seconds, a letter starts another name.
_PAUSE = 1.5


class Ticks(QListWidget, Generic[K]):
    """A click anywhere on a line ticks it, as Space does. Typing a name goes to it."""

    flipped = Signal(object)

    def __init__(
        self, names: Mapping[K, str], ticked: Collection[K], about: Mapping[K, str] | None = None
    ) -> None:
        super().__init__()
        # Or the rows are laid out without the style sheet's padding, and move at the first tick.
        self.ensurePolished()
        self._keys: list[K] = []
        self._names: list[str] = []
        self._typed, self._typed_at = "", 0.0
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.offer(names, about)
        self.show_ticked(ticked)
        self.setCurrentRow(next((n for n, key in enumerate(self._keys) if key in ticked), 0))
        self.itemChanged.connect(self._changed)

    def offer(self, names: Mapping[K, str], about: Mapping[K, str] | None = None) -> None:
        if list(names) == self._keys:
            return
        self._keys, self._names = list(names), [name.casefold() for name in names.values()]
        self.clear()
        for key, name in names.items():
            item = QListWidgetItem(f"{name}  ·  {about[key]}" if about else name)
            item.setToolTip(paint.tooltip(item.text()))
            self.addItem(item)
        self.setCurrentRow(0)

    def fit(self, rows: int = 9) -> "Ticks[K]":
        self.setFixedHeight(min(self.count(), rows) * self.sizeHintForRow(0) + 4)
        return self

    @property
    def ticked(self) -> tuple[K, ...]:
        return tuple(key for n, key in enumerate(self._keys) if self.item(n).checkState() == _ON)

    def show_ticked(self, ticked: Collection[K]) -> None:
        with QSignalBlocker(self):
            for number, key in enumerate(self._keys):
                self.item(number).setCheckState(_ON if key in ticked else _OFF)

    def _changed(self, item: QListWidgetItem) -> None:
        self._typed = ""
        self.flipped.emit(self._keys[self.row(item)])

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        item = self.itemAt(event.position().toPoint())
        if item and event.button() == Qt.MouseButton.LeftButton:
            item.setCheckState(_OFF if item.checkState() == _ON else _ON)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A space in the middle of a name is part of it, where Qt's own search would tick."""
        before = self._typed * (monotonic() - self._typed_at < _PAUSE)
        self._typed, self._typed_at = before + event.text().casefold(), monotonic()
        found = [name for name in self._names if name.startswith(self._typed)]
        ticking = event.key() == Qt.Key.Key_Space and (before in self._names or not found)
        if ticking or not (event.text() and event.text().isprintable()):
            self._typed = ""
            super().keyPressEvent(event)
        elif found:
            self.setCurrentRow(self._names.index(self._typed if self._typed in found else found[0]))
